"""Wall kicks: choosing the offset that lets a rotation fit.

A rotation tries the offsets of its kick list in order, and takes the first at which the piece fits. In play there is
one piece to ask about, so `positions` is 1 and every answer is 0 or 1. The search for placements asks about many
positions at once, with one bit for each, and so shares this code.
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
    """Says where a shape fits, with one bit for each position asked about. A `Board` is the space for one position."""

    def fits(self, shape: Shape, x: int, y: int) -> int: ...

    def is_open(self, x: int, y: int) -> int: ...


def choose_kicks(
    space: Space,
    transition: Transition,
    x: int,
    y: int,
    positions: int,
    kick_context: KickContext,
    budget: Budget | None = None,
) -> list[tuple[Cell, int]]:
    """Each kick that is used, with the positions at which it is the first to fit. Elsewhere the rotation fails."""
    chosen = []
    if transition.starts_in_place:  # as most turns do, and most end there
        winners = positions & space.fits(transition.shape, x, y)
        if winners == positions:
            return [((0, 0), winners)]
        if winners:
            chosen.append(((0, 0), winners))
            positions ^= winners
    if transition.center_column:
        positions &= ~stopped_by_center(space, transition, x, y)
    for condition, kicks in transition.runs:
        trying = positions
        if condition:
            trying = where_it_holds(condition, space, transition.before, x, y, positions, kick_context, budget)
            if not trying:
                continue
        for kick in kicks:
            dx, dy = kick
            if winners := trying & space.fits(transition.shape, x + dx, y + dy):
                chosen.append((kick, winners))
                if winners == positions:
                    return chosen
                positions ^= winners
                trying ^= winners
    return chosen


def stopped_by_center(space: Space, transition: Transition, x: int, y: int) -> int:
    """The centre column rule of ARS: the positions at which the rotation may not kick.

    They are those where the first blocked cell of the rotated piece, in reading order, is in the pivot's column.
    """
    stopped = 0
    unblocked = -1
    for dx, dy in transition.shape.cells:
        still_unblocked = unblocked & space.is_open(x + dx, y + dy)
        if dx == 0:
            stopped |= unblocked ^ still_unblocked
        unblocked = still_unblocked
    return stopped


def where_it_holds(
    condition: Condition,
    space: Space,
    shape: Shape,
    x: int,
    y: int,
    positions: int,
    kick_context: KickContext,
    budget: Budget | None = None,
) -> int:
    """The positions for which a kick's condition is not 0.

    One evaluation of the formula can only follow one answer from each `blocked` or `filled`. So where the positions
    disagree, those that answer no are left for a later evaluation, and each evaluation settles those that agreed.
    """
    alike = 0

    def answer(saying_yes: int) -> int:
        nonlocal alike
        if not alike & saying_yes:
            return 0
        alike &= saying_yes
        return 1

    def blocked(dx: int, dy: int) -> int:
        return answer(~int(space.fits(shape, x + dx, y + dy)))

    def filled(dx: Number, dy: Number) -> int:
        # A pivot between cells is at [0.5, 0.5], so halves round up to their cell.
        return answer(~int(space.is_open(x + math.ceil(dx), y + math.ceil(dy))))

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
