"""Rating a piece set, and the speed of the bot that plays its games."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from blockgame import paths
from blockgame.authoring.starter import PolyominoSet, starting_text

from .processes import in_window
from .report import alternate, rate_row, row

_ROOT = Path(__file__).parent.parent
_RELEASE = "9ce4d5f"
"""The commit of version 1.0.0."""
_BOT_PIECES = """
import sys, time, blockgame
from blockgame.bot.player import play_piece

rules = blockgame.load(sys.argv[1])

def seconds_and_pieces(seed):
    game = blockgame.Game(rules, seed)
    began = time.process_time()
    while game.placed < 40 and not game.over:
        play_piece(game)
    return time.process_time() - began, game.placed

best = [min(seconds_and_pieces(seed) for _ in range(3)) for seed in range(4)]
print(sum(pieces for _, pieces in best) / sum(seconds for seconds, _ in best))
"""


def _all_polyominoes(cells: int) -> str:
    path = paths.home() / f"all-{cells}.toml"
    path.write_text(starting_text(path.stem, pieces=PolyominoSet(cells)), encoding="utf-8")
    return str(path)


def _bot_pieces_a_second(source: Path, ruleset: str) -> float:
    """Python imports from the folder that it runs in first, so `source` decides which version plays."""
    return float(subprocess.check_output([sys.executable, "-c", _BOT_PIECES, ruleset], cwd=source))


def measure_bot_speed() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", _RELEASE], cwd=_ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
        sets = {"`modern`": "modern", "`pentomino`": "pentomino", "all hexominoes": _all_polyominoes(6)}
        for name, ruleset in sets.items():
            measures = (partial(_bot_pieces_a_second, source, ruleset) for source in (_ROOT, Path(release)))
            ours, before = alternate(*measures, rounds=5)
            yield rate_row(f"The bot's pieces a second with {name}", ours, "version 1.0.0", before, 1.5)


def _seconds_to_rate(ruleset: str, cores: int) -> float:
    command = [sys.executable, "-m", "blockgame", "rate", ruleset, f"--cores={cores}"]
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    began = time.perf_counter()
    subprocess.run(command, capture_output=True, check=True, preexec_fn=lambda: os.sched_setaffinity(0, allowed))
    return time.perf_counter() - began


def measure() -> Iterator[str]:
    two, one = alternate(*(partial(_seconds_to_rate, "pentomino", cores) for cores in (2, 1)), rounds=3)
    holds = two < 10 and one / two >= 1.7
    what = "`rate pentomino` on two cores"
    yield row(what, f"{two:.1f} s", f"on one: {one:.1f} s", f"{one / two:.2f}×", "< 10 s, ≥ 1.7×", holds)
    for name, ruleset in (("all 196 heptominoes", _all_polyominoes(7)), ("`blobs`", "blobs")):
        seconds = _seconds_to_rate(ruleset, 2)
        yield row(f"Rating {name}", f"{seconds:.1f} s", "", "", "< 60 s", seconds < 60)


def measure_page() -> Iterator[str]:
    page = in_window("rate-page")
    beside = f"all: {page['all']:.1f} s"
    yield row("The Rate page's first figures", f"{page['first']:.2f} s", beside, "", "< 2 s", page["first"] < 2)
    beside = f"the frame that opens the page: {page['opening'] * 1000:.1f} ms"
    yield row("Its worst frame", f"{page['frame'] * 1000:.1f} ms", beside, "", "< 16 ms", page["frame"] < 0.016)
