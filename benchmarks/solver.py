"""Four-line perfect clears, with hold. The slowest of many queues counts, whether or not it has a solution."""

import random
import time
from collections.abc import Iterator

import blockgame
from blockgame.authoring.scenario import begin, read_scenario
from blockgame.solver.search import solve

from .report import row

_QUEUES = 10
_FOUR_TO_GO = (["###.....##", "###....###", "###...####", "###....###"], ["######...."] * 4)
_SEVEN_TO_GO = (["###......."] * 4, ["..........", "##........", "####......", "######...."])


def measure() -> Iterator[str]:
    yield _measure_one(_FOUR_TO_GO, pieces=4, limit_seconds=1)
    yield _measure_one(_SEVEN_TO_GO, pieces=7, limit_seconds=10)


def _measure_one(boards: tuple[list[str], ...], *, pieces: int, limit_seconds: int) -> str:
    rules = blockgame.load("modern", "zen", settings="goal.perfect_clears=1")
    roll = random.Random(pieces)
    times = []
    solved = 0
    for board in boards * _QUEUES:
        queue = [*roll.sample(rules.deck, 4), *roll.sample(rules.deck, 7)][: pieces + 1]
        game = begin(rules, read_scenario({"board": board, "queue": queue}))
        began = time.perf_counter()
        solved += bool(solve(game, 2 * limit_seconds, len(queue)).solvable)
        times.append(time.perf_counter() - began)
    what = f"A four-line perfect clear, {pieces} pieces to go: the slowest of {len(times)}"
    beside = f"{solved} have a solution"
    return row(what, f"{max(times):.2f} s", beside, "", f"< {limit_seconds} s", max(times) < limit_seconds)
