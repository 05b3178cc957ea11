"""Files at and past the format's limits, through `blockgame check`."""

import random
from collections.abc import Iterator
from pathlib import Path

from blockgame import paths

from .processes import run
from .report import row

_CHECK = """
import sys, blockgame.cli
from benchmarks.resident import resident_mb
print(blockgame.cli.main(["check", sys.argv[1]]), resident_mb("VmHWM"))
"""


def largest_legal() -> str:
    """The largest board, 500 pieces of 16×16 with as many states as fit in the file, and long curves."""
    roll, formula = random.Random(0), "level" + "+1" * 247
    text = "board = { width = 100, height = 200, hidden = 40 }\nlevels.max = 9999\n"
    for key in ("gravity.frames_per_row", "lock.delay", "timing.entry_delay", "timing.clear_delay", "handling.das"):
        text += f'{key} = "{formula}"\n'
    text += f"[kicks.all]\nany = {[[x - 32, 0] for x in range(64)]}\n"
    for number in range(500):
        states = ["/".join(f"{roll.getrandbits(16):016b}" for _ in range(16)) for _ in range(7)]
        text += f'[pieces.P{number}]\nweight = 100\nkicks = "all"\nstates = {states}\n'
    return text


def measure() -> Iterator[str]:
    folder = paths.home()
    for depth in range(40):
        (folder / f"{depth}.toml").write_text(f'extends = ["{depth + 1}.toml", "{depth + 1}.toml"]' * (depth < 39))
    cases = {
        "Loading the largest legal ruleset": (largest_legal(), "0"),
        "Refusing a file of 100 MB": ("#" * 10**8, "1"),
        "Refusing arrays 10,000 deep": ("a = " + "[" * 10_000 + "]" * 10_000, "1"),
        "Refusing a lattice of `extends`": ('extends = "0.toml"', "1"),
        "Refusing `9**9**9`": ('extends = "modern"\nlock.delay = "9**9**9"', "1"),
    }
    for what, (text, expected) in cases.items():
        file = Path(folder / "case.toml")
        file.write_text(text)
        seconds, printed = run("-c", _CHECK, str(file))
        status, peak = printed.splitlines()[-1].split()
        holds = status == expected and seconds < 2 and float(peak) < 300
        yield row(what, f"{seconds:.2f} s, {float(peak):.0f} MB", "", "", "< 2 s, 300 MB", holds)
