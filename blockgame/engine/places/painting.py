"""Working out what a trigger's `paint` puts at each place."""

import math
from collections.abc import Callable

from ..board.board import Block
from ..rules.cell_tables import NO_CELL, Paint
from ..rules.formula import Formula, Number, Variables
from ..rules.pattern import PLAIN
from ..rules.rules import Rules
from ..rules.shape import Cell
from .boxes import block_at
from .evaluation import Places


def places_to_paint(paint: Paint, places: Places, among: int, variables: Variables, below: Callable[[int], int]) -> int:
    """The positions that a `paint` changes. `below(n)` draws a random number under n. Raises FormulaError."""
    most = max(0, math.floor(paint.most.evaluate(variables))) if paint.most else None
    wanted = among & (places.where(paint.where) if paint.where else places.cells.filled)
    if most is None or most >= wanted.bit_count():
        return wanted
    places.arithmetic.spend(wanted.bit_count())
    cells = places.layout.cells(wanted)
    picked = [cells.pop(below(len(cells))) for _ in range(most)]
    return sum(1 << places.layout.index(*cell) for cell in picked)


def painted(
    paint: Paint, places: Places, chosen: int, rules: Rules, new_block: Callable[[], Block]
) -> dict[Cell, Block | None]:
    """The new block for each chosen position, or None if the position is to be emptied."""

    def at_each(formula: Formula | None) -> dict[Cell, Number]:
        return places.values_at(formula, chosen) if formula else {}

    places.arithmetic.spend(chosen.bit_count())
    source = [at_each(formula) for formula in paint.from_]
    colors = at_each(paint.color)
    numbers = at_each(paint.n)
    board = places.cells.board
    blocks: dict[Cell, Block | None] = {}
    for cell in places.layout.cells(chosen):
        origin = (math.floor(source[0][cell]), math.floor(source[1][cell])) if source else cell
        block = block_at(board, origin)
        copies_an_empty_place = block is None and source and paint.kind is None
        if paint.kind == NO_CELL or copies_an_empty_place:
            blocks[cell] = None
        else:
            blocks[cell] = _changed(block or new_block(), paint.kind, colors.get(cell), numbers.get(cell), rules)
    return blocks


def _changed(block: Block, kind: str | None, color: Number | None, number: Number | None, rules: Rules) -> Block:
    if kind is not None and kind != block.kind:
        block = block._replace(kind=kind, n=rules.kinds.first_numbers.get(kind, block.n))
    if color is not None:
        letter = (PLAIN + rules.color_letters)[max(0, min(math.floor(color), len(rules.color_letters)))]
        block = block._replace(mark=letter.lower() if block.is_target else letter)  # a target stays a target
    return block if number is None else block._replace(n=number)
