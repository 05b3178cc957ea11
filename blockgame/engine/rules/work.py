"""The budgets of work that keep a stranger's ruleset from freezing the game.

Work is counted and never timed, so every machine stops at the same point and replays agree. A unit of work is that of
`Formula.cost`: one name, number or operation in a formula, which takes a microsecond or two.
"""

STEP_BUDGET = 40_000
"""Units of work for the triggers and the scoring of one frame or one lock. If they take more, the game ends."""

CHAIN_BUDGET = 40_000
"""Units of work for a chain's rounds in one frame. If they take more, the chain goes on in the next frame."""

MOST_EDITED_ROUNDS = 1000
"""Triggers on `round` can add cells, and so could keep a chain going for ever. At this round, the game ends."""

SEARCH_BUDGET = 100_000
"""Units of work for one search of a piece's placements. If they run out, the search returns what it has found."""

FORMULAS_BUDGET = 20_000
"""Units of work for formulas evaluated together, such as the side panel's. If they take more, loading fails."""

ROTATION_BUDGET = 10_000
"""Units of work for the kick conditions of one rotation. If they take more, loading fails."""

WORK_TO_LAY_A_CELL = 1
WORK_TO_SETTLE_A_CELL = 3
MASK_OPERATIONS_FOR_ONE_WORK = 8
BITS_IN_A_MASK_OPERATION = 8000
"""A place formula works on whole bitboards. On a board with more bits than this, each operation counts as several."""
CELLS_READ_FOR_ONE_WORK = 20
"""How many cells or pieces can be copied or counted for one unit of work. That is done in C, and so costs little."""


class OverBudget(Exception):
    """A `Budget` has run out."""


class Budget:
    """The units of work that one task has left."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudget
