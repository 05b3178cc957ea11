"""Files at and past the format's limits, through `blockgame check` and `show`."""

import random
from collections.abc import Iterator

from blockgame import paths

from .processes import run
from .report import row

_PIECES = 150
_COMMAND = """
import sys, blockgame.cli
from benchmarks.resident import resident_mb
print(blockgame.cli.main(sys.argv[1:]), resident_mb("VmHWM"))
"""


def largest_legal() -> str:
    """The largest board, long curves, and about as many 16×16 pieces as the loading budget allows."""
    roll = random.Random(0)
    formula = "level" + "+1" * 247
    text = "board = { width = 100, height = 200, hidden = 40 }\nlevels.max = 9999\n"
    for key in ("gravity.frames_per_row", "lock.delay", "timing.entry_delay", "timing.clear_delay", "handling.das"):
        text += f'{key} = "{formula}"\n'
    text += f"[kicks.all]\nany = {[[x - 32, 0] for x in range(64)]}\n"
    for number in range(_PIECES):
        states = ["/".join(f"{roll.getrandbits(16):016b}" for _ in range(16)) for _ in range(7)]
        text += f'[pieces.P{number}]\nweight = 100\nkicks = "all"\nstates = {states}\n'
    return text


def measure() -> Iterator[str]:
    folder = paths.home()
    for depth in range(39):
        (folder / f"{depth}.toml").write_text(f'extends = ["{depth + 1}.toml", "{depth + 1}.toml"]')
    (folder / "39.toml").write_text("")
    cases = {
        "Loading the largest legal ruleset": (largest_legal(), "0"),
        "Refusing a file of 100 MB": ("#" * 10**8, "1"),
        "Refusing arrays 10,000 deep": ("a = " + "[" * 10_000 + "]" * 10_000, "1"),
        "Refusing a lattice of `extends`": ('extends = "0.toml"', "1"),
        "Refusing `9**9**9`": ('extends = "modern"\nlock.delay = "9**9**9"', "1"),
    }
    for what, (text, expected) in cases.items():
        yield _measure_one(what, "check", text, expected, limit_seconds=2)
    yield _measure_one("Showing the largest legal ruleset", "show", largest_legal(), "0", limit_seconds=3)


def _measure_one(what: str, command: str, text: str, expected_status: str, *, limit_seconds: int) -> str:
    file = paths.home() / "case.toml"
    file.write_text(text)
    seconds, printed = run("-c", _COMMAND, command, str(file))
    status, peak = printed.splitlines()[-1].split()
    holds = status == expected_status and seconds < limit_seconds and float(peak) < 300
    return row(what, f"{seconds:.2f} s, {float(peak):.0f} MB", "", "", f"< {limit_seconds} s, 300 MB", holds)
