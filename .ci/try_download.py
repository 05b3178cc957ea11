"""Uses the Linux download as a player would: `python try_download.py ARCHIVE`, with a display and xdotool.

The Python that runs this has the wheel installed, and that copy must share the player's files with the download.
"""

import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from blockgame.storage import StorageError
from blockgame.storage.replay_file import load_replay

MOST_MEGABYTES = 60
PATIENCE_SECONDS = 600
POLL_SECONDS = 0.2
WHEEL = [str(Path(sys.executable).with_name("blockgame"))]
# Root may write anywhere, unless it gives up that right.
AS_A_PLAYER = [shutil.which("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
THREE_PIECES = 'name = "Three pieces"\nextends = "modern"\n\n[goal]\npieces = 3\n'


class Computer:
    """A player's, with a home folder of its own and no Python on the path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = folder / ".local/share/blockgame"
        """Where the game keeps the player's files, unless it is told otherwise."""
        self.programs = folder / "bin"
        self.programs.mkdir()
        self.environment = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}
        self.environment |= {"HOME": str(folder), "PATH": str(self.programs), "LANG": "C.UTF-8"}

    def unpack(self, archive: Path, name: str) -> list[str]:
        """Unpack the download into a read-only folder, and return the command that starts it."""
        place = self.folder / name
        shutil.unpack_archive(archive, place)
        assert [path.name for path in place.iterdir()] == ["blockgame"]
        subprocess.run(["chmod", "-R", "a-w", place], check=True)
        writing = subprocess.run([*AS_A_PLAYER, "touch", place / "blockgame/new"], capture_output=True)
        assert writing.returncode != 0, "the folder can be written to"
        return [*AS_A_PLAYER, str(place / "blockgame/blockgame")]

    def remove(self, name: str) -> None:
        subprocess.run(["chmod", "-R", "u+w", self.folder / name], check=True)
        shutil.rmtree(self.folder / name)

    @contextlib.contextmanager
    def running(self, *command: object) -> Iterator[subprocess.Popen[str]]:
        words = list(map(str, command))
        with subprocess.Popen(words, env=self.environment, cwd=self.folder, stdout=subprocess.PIPE, text=True) as game:
            try:
                yield game
            finally:
                game.kill()

    def output(self, *command: object) -> str:
        with self.running(*command) as game:
            return finish(game)

    def replays(self) -> set[Path]:
        return set(self.files.glob("replays/*.replay"))

    def tables_of_records(self) -> list[str]:
        """The table that each recorded game is in."""
        address = f"{(self.files / 'records.sqlite').as_uri()}?mode=ro"
        try:
            with contextlib.closing(sqlite3.connect(address, uri=True)) as records:
                return [table for (table,) in records.execute("SELECT fingerprint FROM games")]
        except sqlite3.OperationalError:  # the game is still making the file
            return []


def finish(game: subprocess.Popen[str]) -> str:
    output, _ = game.communicate(timeout=PATIENCE_SECONDS)
    assert game.returncode == 0, f"{game.args} ended with {game.returncode}: {output}"
    return output


def wait_until(is_done: Callable[[], object], game: subprocess.Popen[str], pressing: str | None = None) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        has_ended = game.poll() is not None
        if is_done():
            return
        assert not has_ended, f"{game.args} ended with {game.returncode}"
        assert time.monotonic() < deadline, f"{game.args} never got there"
        if pressing:
            press(pressing)
        time.sleep(POLL_SECONDS)


def press(key: str) -> None:
    """Press a key in the game's window, if that is there yet. With no window manager, keys go where the mouse is."""
    pointing = ["search", "--onlyvisible", "--name", "^blockgame$", "mousemove", "--window", "%1", "5", "5"]
    if subprocess.run(["xdotool", *pointing], capture_output=True).returncode == 0:
        subprocess.run(["xdotool", "key", key], check=True)


def play_three_pieces(computer: Computer, *command: object) -> Path:
    """Play until the game has its record, and return its replay."""
    before = computer.replays()
    with computer.running(*command) as game:
        wait_until(lambda: computer.replays() - before, game, pressing="space")
        wait_until(lambda: len(computer.tables_of_records()) > len(before), game)
    (replay,) = computer.replays() - before
    assert load_replay(replay).result.pieces == 3
    return replay


def try_dropped_files(computer: Computer, download: list[str]) -> None:
    ruleset = computer.folder / "three.toml"
    ruleset.write_text(THREE_PIECES)
    replay = play_three_pieces(computer, *download, ruleset)
    assert "verified" in computer.output(*WHEEL, "replay", "--verify", replay)
    with computer.running(*download, replay) as game:
        wait_until(lambda: game.poll() == 0, game, pressing="Escape")


def try_sharing_files_with_the_wheel(computer: Computer, download: list[str]) -> None:
    """Each copy installs a ruleset for the other, and they add to one table of records."""
    computer.output(*download, "install", "three.toml")
    play_three_pieces(computer, *WHEEL, "play", "three")
    (computer.folder / "wide.toml").write_text('extends = "three"\n\n[board]\nwidth = 12\n')
    computer.output(*WHEEL, "install", "wide.toml")
    assert "ok" in computer.output(*download, "check", "wide")
    (computer.files / "settings.toml").write_text("[handling]\ndas_ms = 123\n")
    for copy in (download, WHEEL):
        replay = play_three_pieces(computer, *copy, "play", "three")
        assert load_replay(replay).seats[0].handling.das_ms == 123
    assert len(set(computer.tables_of_records())) == 1


def try_after_replacing_the_folder(computer: Computer, download: list[str]) -> None:
    before = computer.tables_of_records()
    replay = play_three_pieces(computer, *download, "play", "three")
    assert load_replay(replay).seats[0].handling.das_ms == 123
    assert computer.tables_of_records() == [*before, before[0]]


def try_a_match(computer: Computer, download: list[str]) -> None:
    before = computer.replays()
    with computer.running(*download, "versus", "modern", "--strength=5", "--pace=10", "--rounds=1", "--seed=1") as game:
        wait_until(lambda: has_a_worker(game), game)
        wait_until(lambda: any(map(has_bot_cleared, computer.replays() - before)), game)


def has_bot_cleared(replay: Path) -> bool:
    """A match's replay is written while it is played, and the bot has the second seat."""
    try:
        return load_replay(replay).rounds[0].seats[1].result.lines > 0
    except StorageError:  # it is only just being written
        return False


def has_a_worker(game: subprocess.Popen[str]) -> bool:
    workers = ["pgrep", f"--parent={game.pid}", "--full", "blockgame/blockgame --multiprocessing-fork"]
    return subprocess.run(workers, capture_output=True).returncode == 0


def try_a_rating(computer: Computer, download: list[str]) -> None:
    """Its workers are copies of the download, and load the bundled sets for the scale."""
    report = computer.output(*download, "rate", "pentomino", "--games=3", "--set=board.height=6")
    assert "tetrominoes" in report


def try_an_outside_bot(computer: Computer, download: list[str]) -> None:
    """The bot gets none of the download's libraries, and ends when the game is killed."""
    noted = computer.folder / "bot.txt"
    bot = computer.programs / "bot"
    bot.write_text(f'#!/bin/sh\necho "$$ ${{LD_LIBRARY_PATH-none}}" > "{noted}"\nexec {shutil.which("sleep")} 3600\n')
    bot.chmod(0o755)
    with computer.running(*download, "bot", "modern", "--engine", bot) as game:
        wait_until(lambda: noted.exists() and noted.read_text(), game)
    pid, libraries = noted.read_text().split(maxsplit=1)
    assert libraries == "none\n"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout[:1] not in (b"", b"Z"):
        assert time.monotonic() < deadline, "the bot has outlived the game"
        time.sleep(POLL_SECONDS)


def try_a_room(computer: Computer, download: list[str]) -> None:
    """The download hosts, and the wheel joins."""
    room = ["--bind=127.0.0.1", "--port=0", "--players=2", "--rounds=1"]
    with computer.running(*download, "host", "modern", *room, "--bot=3", "--pace=6", "--json") as host:
        link = host.stdout.readline().strip()
        guests_view = computer.output(*WHEEL, "join", link, "--bot=1", "--pace=6", "--json")
        hosts_view = finish(host)
    checksums = [json.loads(view.splitlines()[-1])["checksums"] for view in (hosts_view, guests_view)]
    assert len(checksums[0]) == 2
    assert checksums[0] == checksums[1]


def try_without_opengl(computer: Computer, download: list[str]) -> None:
    """A double click, where the driver is too old. A script stands in for the desktop's dialog."""
    shown = computer.folder / "dialog.txt"
    dialog = computer.programs / "zenity"
    dialog.write_text(f'#!/bin/sh\necho "$@" > "{shown}"\n')
    dialog.chmod(0o755)
    old_driver = computer.environment | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    done = subprocess.run(download, env=old_driver, capture_output=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 1
    assert "update your graphics driver" in shown.read_text()
    assert "as the download" in (computer.files / "blockgame.log").read_text()


def main() -> None:
    archive = Path(sys.argv[1]).absolute()
    assert archive.stat().st_size < MOST_MEGABYTES * 10**6
    with tempfile.TemporaryDirectory() as folder:
        computer = Computer(Path(folder))
        download = computer.unpack(archive, "old 版本")
        assert str(computer.files) in computer.output(*download, "doctor")
        try_dropped_files(computer, download)
        try_sharing_files_with_the_wheel(computer, download)
        computer.remove("old 版本")
        download = computer.unpack(archive, "my 方块 games")
        try_after_replacing_the_folder(computer, download)
        try_a_match(computer, download)
        try_a_rating(computer, download)
        try_an_outside_bot(computer, download)
        try_a_room(computer, download)
        try_without_opengl(computer, download)
    print("the download plays")


if __name__ == "__main__":
    main()
