"""What needs a window, or a process of its own: frames, start-up and memory."""

import json
import resource
import statistics
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from blockgame import paths

from .history import fill
from .report import alternate, row, time_row

_CHAINS = 3
_CELL_GAMES = (
    *("modern", "sweep", "fighter", "blast", "squares", "gem-hunt", "stillness", "modern zigzag"),
    *("icefall", "bakery", "hoard", "blight"),
)
"""The first has nothing special, and is there to compare with."""
_OWN_RULESETS = 500
_RECORDS = 10_000
_EMPTY_WINDOW = "import arcade; w = arcade.Window(880, 660, antialiasing=False); w.clear(); w.flip()"
_FIRST_MENU_FRAME = """
import arcade, blockgame.cli
arcade.run = lambda: arcade.get_window().draw(0)
blockgame.cli.main([])
"""
_RESIDENT = "; from benchmarks.resident import resident_mb; print(resident_mb())"


def run(*arguments: str) -> tuple[float, str]:
    """The CPU seconds that a Python process takes, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def in_window(*arguments: str) -> Any:
    return json.loads(run("-m", "benchmarks.window", *arguments)[1])


def _slowest_row(what: str, seconds: float, beside: str, most_ms: float) -> str:
    return row(what, f"{seconds * 1000:.1f} ms", beside, "", f"< {most_ms} ms", seconds * 1000 < most_ms)


def measure_frames() -> Iterator[str]:
    plain = in_window("plain-frames")
    yield time_row(
        "A 10×20 frame on the plain path, median", plain["median"], "arcade's example", plain["example"], 1.5
    )
    full = in_window("frames")
    yield _slowest_row("With all effects, 99th percentile", full["p99"], f"median: {full['median'] * 1000:.1f} ms", 5)
    yield _slowest_row("Worst frame of a clear at 100×200", in_window("clear"), "", 20)
    late = in_window("latency")
    yield row("Frames drawn until a press shows", str(late), "", "", "1", late == 1)


def measure_cell_frames() -> Iterator[str]:
    """The runs play the same game, so the lesser time of each frame leaves out most of the machine's noise."""
    for stack in _CELL_GAMES:
        times = list(map(min, in_window("game", *stack.split()), in_window("game", *stack.split())))
        beside = f"median: {statistics.median(times) * 1000:.1f} ms"
        yield _slowest_row(f"Worst frame of `{stack}`", max(times), beside, 8)


def measure_matches() -> Iterator[str]:
    duel = in_window("duel")
    beside = f"median: {duel['median'] * 1000:.1f} ms"
    yield _slowest_row("A frame of a duel while strength 5 thinks, 99th percentile", duel["p99"], beside, 8)
    bots = in_window("duel-of-bots")
    beside = f"median: {bots['median'] * 1000:.1f} ms"
    yield _slowest_row("A frame of a duel between two bots of strength 5, 99th percentile", bots["p99"], beside, 8)
    royale = in_window("royale")
    yield time_row("A frame of a royale with 98 bots, 99th percentile", royale["p99"], "a duel's", duel["p99"], 2)
    yield row("Those bots together", f"{royale['bot_cores']:.2f} cores", "", "", "< 1", royale["bot_cores"] < 1)


def measure_chains() -> Iterator[str]:
    for stack in ("blobs", "jewels", "capsules", "modern colour-match"):
        worst = max(in_window("chain", *stack.split()) for _ in range(_CHAINS))
        yield _slowest_row(f"Worst frame of a chain on a full 100×200 board of `{stack}`", worst, "", 20)


def measure_start() -> Iterator[str]:
    def seconds(*arguments: str) -> float:
        return run(*arguments)[0]

    paths.user_rulesets().mkdir(parents=True, exist_ok=True)
    for number in range(_OWN_RULESETS):
        (paths.user_rulesets() / f"mine-{number}.toml").write_text(f'name = "Mine {number}"\nextends = "modern"\n')
    fill(paths.home() / "records.sqlite", _RECORDS)
    menu, empty, check, importing = alternate(
        partial(seconds, "-c", _FIRST_MENU_FRAME),
        partial(seconds, "-c", _EMPTY_WINDOW),
        partial(seconds, "-m", "blockgame", "check", "modern"),
        partial(seconds, "-c", "import arcade"),
    )
    yield time_row(
        "Start to the first frame, with 10,000 records and 500 rulesets", menu, "an empty arcade window", empty, 1.5
    )
    yield time_row("`blockgame check modern`", check, "`import arcade`", importing, 2)


def measure_memory() -> Iterator[str]:
    empty = float(run("-c", _EMPTY_WINDOW + _RESIDENT)[1])
    sizes = in_window("memory")
    extra = sizes["hour"][-1] - empty
    yield row(
        "Memory in play",
        f"{sizes['hour'][-1]:.0f} MB",
        f"an empty window: {empty:.0f} MB",
        f"+{extra:.0f} MB",
        "≤ +80 MB",
        extra <= 80,
    )
    for name, what in (("hour", "From minute 6 to minute 60"), ("reloads", "From reload 100 to reload 1,000")):
        first, last = sizes[name][0], sizes[name][-1]
        yield row(
            what,
            f"{last:.1f} MB",
            f"before: {first:.1f} MB",
            f"{last - first:+.1f} MB",
            "flat (within 2 %)",
            last <= first * 1.02,
        )
