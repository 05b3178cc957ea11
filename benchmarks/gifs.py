"""How large a GIF of ten seconds is, and how long `blockgame replay --gif` takes to make it."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from .processes import run
from .report import row

_GAMES = {
    "a sprint at three pieces a second, with its scene": "bot modern sprint --strength 4 --pace 3",
    "`blobs`": "bot blobs --pieces 60 --pace 2",
    "a duel of strong bots": "versus modern duel --bots 5 4 --rounds 1",
}
_MOST_MB = 8
_MOST_SECONDS = 15


def measure() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        replay, gif = Path(folder, "game.replay"), Path(folder, "game.gif")
        for name, command in _GAMES.items():
            run("-m", "blockgame", *command.split(), "--seed", "3", "--replay", str(replay))
            began = time.perf_counter()
            run("-m", "blockgame", "replay", str(replay), "--gif", str(gif), "--from", "10", "--to", "20")
            seconds, size = time.perf_counter() - began, gif.stat().st_size / 1e6
            holds = size < _MOST_MB and seconds < _MOST_SECONDS
            target = f"< {_MOST_MB} MB, < {_MOST_SECONDS} s"
            yield row(f"A GIF of {name}", f"{size:.1f} MB in {seconds:.1f} s", "", "", target, holds)
