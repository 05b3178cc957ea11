"""Judging a turn of a puzzle, with the solver: a mistake is the placement after which it can no longer be won."""

from collections.abc import Generator

from ...bot.choice import Choice
from ...bot.playout.copies import imagined, played_out
from ...solver.search import Solver, in_line
from .judging import SOUND, Judging, Verdict
from .mistakes import Kind, Mistake
from .turns import Turn
from .weighing import MOST_LOSS

_MOST_STEPS = 40_000
"""The most steps of one search. A count, unlike a time limit, gives the same review on every machine."""


def judge_puzzle(turn: Turn) -> Judging:
    game = imagined(turn.game)
    in_sight = bool(game.held) + 1 + len(game.previews)
    before = yield from _searched(Solver(game, in_sight))
    if not before.solvable:
        return None
    after = yield from _searched(Solver(played_out(game, turn.played), in_sight - 1))
    if after.solvable:
        return SOUND
    has_unseen_pieces = len(in_line(game, in_sight + 1)) > in_sight
    if after.solvable is None or (has_unseen_pieces and not after.start.over):
        return None
    move = before.solution[0].move
    better = Choice(move.search, move.placement, move.holds)
    return Verdict(MOST_LOSS, Mistake(turn, Kind.PUZZLE, better))


def _searched(solver: Solver) -> Generator[None, None, Solver]:
    for _ in range(_MOST_STEPS):
        if solver.is_done:
            break
        yield
        solver.work(0)
    return solver
