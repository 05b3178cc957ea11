"""Wall kicks: choosing the offset that lets a rotation fit.

Play asks about one position, and the search for placements about many at once.
"""

import math
from typing import Protocol

from ..rules.formula import FormulaError, Number
from ..rules.kick_conditions import Condition, KickContext
from ..rules.piece import Transition
from ..rules.shape import Cell, Shape
from ..rules.work import Budget

NOTHING_HELD = KickContext()
_WORK_TO_TRY_A_CONDITION = 5


class Space(Protocol):
    """Answers for a set of positions, with one bit for each. A Board is the room for a set of one."""

    def fits(self, shape: Shape, x: int, y: int) -> int: ...

    def is_open(self, x: int, y: int) -> int: ...


def choose_kicks(
    room: Space,
    transition: Transition,
    x: int,
    y: int,
    positions: int,
    kick_context: KickContext,
    budget: Budget | None = None,
) -> list[tuple[Cell, int]]:
    """Each kick, with the positions for which it is the first to be tried and fit. The turn fails for all others."""
    chosen = []
    if transition.starts_in_place:  # as most turns do, and most end there
        winners = positions & room.fits(transition.shape, x, y)
        if winners == positions:
            return [((0, 0), winners)]
        if winners:
            chosen.append(((0, 0), winners))
            positions ^= winners
    if transition.center_column:
        positions &= ~stopped_by_center(room, transition, x, y)
    for condition, kicks in transition.runs:
        trying = positions
        if condition:
            trying = where_it_holds(condition, room, transition.before, x, y, positions, kick_context, budget)
            if not trying:
                continue
        for kick in kicks:
            dx, dy = kick
            if winners := trying & room.fits(transition.shape, x + dx, y + dy):
                chosen.append((kick, winners))
                if winners == positions:
                    return chosen
                positions ^= winners
                trying ^= winners
    return chosen


def stopped_by_center(room: Space, transition: Transition, x: int, y: int) -> int:
    """The positions whose first cell, in reading order, to block the turn in place is in the middle column."""
    stopped = 0
    unblocked = -1
    for dx, dy in transition.shape.cells:
        still_unblocked = unblocked & room.is_open(x + dx, y + dy)
        if dx == 0:
            stopped |= unblocked ^ still_unblocked
        unblocked = still_unblocked
    return stopped


def where_it_holds(
    condition: Condition,
    room: Space,
    shape: Shape,
    x: int,
    y: int,
    positions: int,
    kick_context: KickContext,
    budget: Budget | None = None,
) -> int:
    """The positions for which a condition is not 0.

    A formula takes one answer to each question. So where the positions disagree, those that say no are set aside
    for another evaluation, and each evaluation settles all the positions that answered alike.
    """
    alike = 0

    def answer(saying_yes: int) -> int:
        nonlocal alike
        if not alike & saying_yes:
            return 0
        alike &= saying_yes
        return 1

    def blocked(dx: int, dy: int) -> int:
        return answer(~int(room.fits(shape, x + dx, y + dy)))

    def filled(dx: Number, dy: Number) -> int:
        # A pivot between cells is at [0.5, 0.5], so halves round up to their cell.
        return answer(~int(room.is_open(x + math.ceil(dx), y + math.ceil(dy))))

    variables = kick_context._asdict() | {"blocked()": blocked, "filled()": filled}
    holds = 0
    while positions:
        if budget:
            budget.spend(_WORK_TO_TRY_A_CONDITION + condition.formula.cost)
        alike = positions
        try:
            value = condition.formula.evaluate(variables)
        except FormulaError:  # nothing may fail in play
            value = 0
        if value:
            holds |= alike
        positions ^= alike
    return holds
