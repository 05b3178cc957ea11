"""What needs a window, or a process of its own: frames, start-up and memory."""

import json
import resource
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from .report import alternate, row, time_row

_FRAME = 1 / 60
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


def in_window(name: str) -> Any:
    return json.loads(run("-m", "benchmarks.window", name)[1])


def measure_frames() -> Iterator[str]:
    times = in_window("frames")
    yield time_row("A 10×20 frame, median", times["median"], "arcade's example", times["example"], 2.5)
    yield time_row("The same, 99th percentile", times["p99"], "the example's median", times["example"], 7)
    worst = in_window("clear")
    yield row("Worst frame of a clear at 100×200", f"{worst * 1000:.1f} ms", "", "", "≤ 16.7 ms", worst <= _FRAME)
    late = in_window("latency")
    yield row("Frames drawn until a press shows", str(late), "", "", "1", late == 1)


def measure_start() -> Iterator[str]:
    def seconds(*arguments: str) -> float:
        return run(*arguments)[0]

    menu, empty, check, importing = alternate(
        partial(seconds, "-c", _FIRST_MENU_FRAME),
        partial(seconds, "-c", _EMPTY_WINDOW),
        partial(seconds, "-m", "blockgame", "check", "modern"),
        partial(seconds, "-c", "import arcade"),
    )
    yield time_row("Start to the first menu frame", menu, "an empty arcade window", empty, 2)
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
        "≤ +50 MB",
        extra <= 50,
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
