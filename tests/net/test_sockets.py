"""The commands, over real connections."""

import contextlib
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from blockgame.cli import main
from blockgame.config.problems import Invalid
from blockgame.net import limits, messages, online_rules
from blockgame.net.edge.hosting import OwnServer
from blockgame.net.links import Link, Server, read_server
from blockgame.play.playback import Playback
from blockgame.play.verify import rerun_match
from blockgame.storage.replay_file import load_replay
from tests.helpers import ROOT, bundled, write
from tests.net.processes import PATIENCE_SECONDS, health, last_json, wait_until
from tests.net.world import DUEL, hello, rules_text, verifies

SHORT_DUEL = [
    "modern",
    "duel",
    "--set",
    'triggers.jab={on="lock",if="seconds>1",send=9}',
    "--set",
    "attack.cancel=false",
]
BOT = ["--bot", 1, "--pace", 4, "--json"]
MEMORY_CAP = 300 * 2**20
only_on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's signals or limits")


def open_room(processes, *words):
    host = processes.blockgame("host", *words, *BOT, "--rounds", 1)
    return host, host.stdout.readline().strip()


def dial(server, code="TESTROOM", **options):
    return connect(str(Link(server, code)), proxy=None, max_size=None, **options)


def greet(connection, **fields):
    connection.send(messages.encode(hello(**fields)))
    answers = (messages.read_from_server(connection.recv(PATIENCE_SECONDS)) for _ in range(PATIENCE_SECONDS))
    return next(answer for answer in answers if not isinstance(answer, messages.Wait))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


def kinds_in_any_frame(replay):
    playback = Playback(replay)
    kinds = set()
    while not playback.finished:
        playback.step()
        for game in playback.round.games:
            kinds.update(block.kind for row in game.board.rows for block in row.values())
    return kinds


def test_a_host_a_guest_and_a_watcher_agree_on_the_match(processes):
    host, link = open_room(processes, *SHORT_DUEL, "--bind", "127.0.0.1", "--port", 0, "--replay", "host.replay")
    watcher = processes.blockgame("join", link, "--watch", "--json")
    server = Server("127.0.0.1", int(re.search(r":(\d+)/", link)[1]))
    wait_until(lambda: health(server)["connections"] == 2)
    guest = processes.blockgame("join", f" {link.lower()} ", *BOT, "--replay", "guest.replay")
    results = [last_json(process) for process in (host, guest, watcher)]
    assert [result.pop("seat") for result in results] == [0, 1, None]
    assert results[0] == results[1] == results[2]
    assert main(["replay", "guest.replay", "--verify"]) == 0


def test_gem_fighters_agree_on_their_match(processes):
    rules = ["fighter", "--set", "attack.cancel=false", "--set", 'attack.total="6 * cells"']  # so that it is short
    host, link = open_room(processes, *rules, "--bind", "127.0.0.1", "--port", 0)
    guest = processes.blockgame("join", link, *BOT, "--replay", "guest.replay")
    results = [last_json(process) for process in (host, guest)]
    assert [result.pop("seat") for result in results] == [0, 1]
    assert results[0] == results[1]
    replay = load_replay(Path("guest.replay"))
    _, faults = rerun_match(replay)
    assert faults == []
    # The server draws the seed, and on some seeds no timed gem is left at the end.
    assert "timed" in kinds_in_any_frame(replay)


def test_when_the_server_is_killed_each_player_is_told_and_keeps_the_replay(processes, tmp_path):
    process, server = processes.serve()
    host, link = open_room(processes, "modern", "--server", server, "--replay", "0.replay")
    guest = processes.blockgame("join", link, *BOT, "--replay", "1.replay")
    wait_until(lambda: health(server)["playing"])
    with connect(link, proxy=None) as watcher:
        greet(watcher, watch=True)
        while b"+hard_drop" not in watcher.recv(PATIENCE_SECONDS):
            pass
    process.kill()
    for number, player in enumerate([host, guest]):
        assert "the server is no longer running" in player.communicate(timeout=PATIENCE_SECONDS)[1]
        assert player.returncode == 1
        assert verifies(load_replay(tmp_path / f"{number}.replay"))


def test_a_link_to_nothing_says_what_to_check(capsys):
    assert main(["join", f"127.0.0.1:{free_port()}/TESTROOM", "--bot", "1"]) == 1
    assert "Check the port, and that the host still has the room open." in capsys.readouterr().err


def test_a_web_page_cannot_connect(processes):
    _, server = processes.serve()
    with pytest.raises(InvalidStatus, match="403"):
        dial(server, origin="https://example.org")


def test_too_large_a_message_ends_its_connection(processes):
    _, server = processes.serve()
    with dial(server) as connection, pytest.raises(ConnectionClosed, match="too big"):
        connection.send(b" " * (limits.CLIENT_MESSAGE_BYTES + 1))
        connection.recv(PATIENCE_SECONDS)


def test_the_password_may_come_from_the_environment(processes, monkeypatch):
    monkeypatch.setenv("BLOCKGAME_PASSWORD", "open")
    _, server = processes.serve()
    with dial(server) as connection:
        assert greet(connection, rules=rules_text(DUEL)).reason == "password"


@only_on_linux
def test_on_sigterm_everyone_is_told_and_the_server_ends(processes):
    process, server = processes.serve()
    with dial(server) as connection:
        greet(connection, rules=rules_text(DUEL))
        process.terminate()
        assert messages.read_from_server(list(connection)[-1]).reason == "closed"
    assert process.wait(PATIENCE_SECONDS) == 0


def test_a_server_imports_nothing_of_the_window():
    code = "import sys, blockgame.cli.serving; print({'arcade', 'pyglet', 'zeroconf'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def costliest_rules():
    """The largest board, at the highest frame rate, with as many triggers in every frame as a server takes."""
    base = 'extends = "modern"\nboard = { width = 40, height = 30 }\ntiming.fps = 240\ncounters.n.start = 0\n'
    trigger = '[triggers.t{}]\non = "frame"\nset.n = "' + " + ".join(["n % 7 * 3"] * 12) + '"\n'
    costliest = None
    for count in range(1, 200):
        path = write(f"costly-{count}.toml", base + "".join(map(trigger.format, range(count))))
        try:
            costliest = online_rules.text_of(bundled(str(path.resolve())))
        except Invalid:
            return costliest
    raise AssertionError("no limit was reached")


def never_read(server, stop, password=""):
    """It has the server send it large rules again and again. The library stops reading once a message is waiting."""
    rules = rules_text(DUEL) + "\n#" + "x" * (100 * limits.KIB)
    with contextlib.suppress(ConnectionClosed, OSError), dial(server, "DEAFROOM", max_queue=1, close_timeout=0) as deaf:
        deaf.send(messages.encode(hello(rules=rules, password=password)))
        while not stop.wait(0.05):
            deaf.send(messages.encode(messages.Rules(rules)))


def flood(server, stop):
    while not stop.is_set():
        with contextlib.suppress(ConnectionClosed, OSError), dial(server, "DEAFROOM", close_timeout=0) as flooder:
            flooder.send(messages.encode(hello(watch=True)))
            while not stop.is_set():
                flooder.send(messages.encode(messages.Chat("x" * limits.CHAT_CHARACTERS)))


def play_costly_rules(server, stop, rules):
    """Its bots never send a thing, so the server has to run all of their games."""
    with contextlib.suppress(ConnectionClosed), dial(server, "COSTLYROOM", max_queue=None) as host:
        for message in [hello(rules=rules), *[messages.AddBot(0)] * 99, messages.Start()]:
            host.send(messages.encode(message))
        while not stop.wait(1):
            host.send(messages.encode(messages.Ping(1)))


def test_a_client_that_never_reads_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "RULES_A_SECOND", 100)
    monkeypatch.setattr(limits, "BACKLOG_SECONDS", 0)
    own = OwnServer("127.0.0.1", 0)
    stop = threading.Event()
    deaf = threading.Thread(target=never_read, args=(own.for_itself, stop, own.password), daemon=True)
    deaf.start()
    try:
        wait_until(lambda: health(own.for_itself)["rooms"] == 1)
        wait_until(lambda: health(own.for_itself)["connections"] == 0)
    finally:
        stop.set()
        own.close()


@only_on_linux
def test_a_server_raises_its_limit_on_files_and_refuses_cleanly_past_it(processes):
    process = processes.run("prlimit", "--nofile=20:60", sys.executable, "-m", "blockgame", "serve", "--port", "0")
    server = read_server(process.stdout.readline().split()[-1])
    with contextlib.ExitStack() as stack:
        for number in range(30):
            greet(stack.enter_context(dial(server)), **({} if number else {"rules": rules_text(DUEL)}))
            wait_until(lambda count=number + 1: health(server)["connections"] == count)
        with dial(server) as late:
            assert messages.read_from_server(late.recv()).reason == "server_full"


@only_on_linux
def test_bad_neighbours_leave_a_match_undisturbed_under_a_cap_on_memory(processes):
    import resource

    process, server = processes.serve()
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    stop = threading.Event()
    neighbours = [(never_read, ()), (flood, ()), (play_costly_rules, (costliest_rules(),))]
    threads = [threading.Thread(target=work, args=(server, stop, *more), daemon=True) for work, more in neighbours]
    for thread in threads:
        thread.start()
    try:
        wait_until(lambda: health(server)["playing"])
        time.sleep(limits.BEHIND_SECONDS)  # the match then runs while the server has those games to play
        host, link = open_room(processes, *SHORT_DUEL, "--server", server)
        guest = processes.blockgame("join", link, *BOT)
        outputs = [player.communicate(timeout=PATIENCE_SECONDS) for player in (host, guest)]
    finally:
        stop.set()
    assert [player.returncode for player in (host, guest)] == [0, 0]
    assert [errors for _, errors in outputs] == ["", ""]
    process.kill()
    assert "Traceback" not in process.communicate()[1]


@pytest.mark.skipif(not shutil.which("haproxy"), reason="HAProxy is not installed")
def test_two_servers_share_the_rooms_behind_the_manuals_configuration(processes):
    servers = [processes.serve("--behind-proxy")[1] for _ in range(2)]
    front = Server("127.0.0.1", free_port())
    (config,) = re.findall(r"```haproxy\n(.*?)```", (ROOT / "docs/server.md").read_text(encoding="utf-8"), re.S)
    addresses = {"7701": servers[0].port, "7702": servers[1].port, "7654": front.port}
    config = re.sub(r"[\d.]*:(\d{4})\b", lambda found: f"127.0.0.1:{addresses[found[1]]}", config)
    processes.run("haproxy", "-f", write("haproxy.cfg", config))
    wait_until(lambda: answers(front))
    codes = [f"ROOM{number:04}" for number in range(limits.ROOMS_AN_ADDRESS)]
    with contextlib.ExitStack() as stack:
        for code in codes:
            greet(stack.enter_context(dial(front, code)), rules=rules_text(DUEL))
        answers_to_guests = [greet(stack.enter_context(dial(front, code))) for code in codes]
        rooms = [health(server)["rooms"] for server in servers]
    assert {type(answer) for answer in answers_to_guests} == {messages.Welcome}
    assert sum(rooms) == len(codes)
    assert min(rooms) > 0


def answers(server):
    with contextlib.suppress(OSError):
        return bool(health(server))
    return False
