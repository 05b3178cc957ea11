"""The budgets of work that keep a stranger's ruleset from freezing the game.

Work is counted and never timed, so every machine stops at the same point and replays agree. The unit is that of
`Formula.cost`: one name, number or operation in a formula, which takes a microsecond or two.
"""

STEP_BUDGET = 40_000
"""For the triggers and the scoring of one frame or one lock. Past it, the game ends."""

CHAIN_BUDGET = 40_000
"""For the rounds of a chain in one frame. Past it, the chain goes on in the next frame."""

SEARCH_BUDGET = 100_000
"""For one search of a piece's placements. Past it, the search keeps what it has found."""

FORMULAS_BUDGET = 20_000
"""For formulas that are always worked out together, such as those of the side panel. Past it, loading fails."""

ROTATION_BUDGET = 10_000
"""For the kick conditions of one rotation. Past it, loading fails."""

WORK_TO_LAY_A_CELL = 1
WORK_TO_SETTLE_A_CELL = 3
MASK_OPERATIONS_FOR_ONE_WORK = 8
BITS_IN_A_MASK_OPERATION = 8000
"""A place formula works on whole bitboards. On a board with more bits than this, each operation counts as several."""
CELLS_READ_FOR_ONE_WORK = 20
"""Copying or counting cells, or a list of pieces, is done in C and costs little."""


class OverBudget(Exception):
    """A `Budget` is spent."""


class Budget:
    """The work that one task has left."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise OverBudget
