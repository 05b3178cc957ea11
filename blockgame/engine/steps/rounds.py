"""Finding the next round of clearing after a lock. A chain has several rounds.

In most games a round is simply the full rows, or the groups of one colour. A ruleset may add boxes, which fuse first,
and a `board.clears` formula, which then decides which cells go.
"""

from collections import Counter
from functools import cache, partial

from ..board.board import Block, Board, Row
from ..board.clearing import ClearRound, find_round, garbage_wholly_in
from ..places.boxes import Rectangle
from ..places.evaluation import Places
from ..rules.cell_tables import BoxRule
from ..rules.formula import Number
from ..rules.rules import Rules
from ..rules.shape import Cell
from ..rules.work import CHAIN_BUDGET, WORK_TO_SETTLE_A_CELL, OverBudget
from ..state import events
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.state import State
from . import stacking
from .scope import Scope


def next_round(state: State) -> ClearRound | None:
    """The cells that clear now, or None if the chain is over."""
    rules = state.current_rules
    if not state.tracks_locks:  # no rule reads the board, so none needs the steps below
        return find_round(rules, state.board)
    try:
        if rules.boxes:
            _fuse(state, "round")
        found = _by_formula(state) if rules.board.clears or rules.kinds.unmatched else find_round(rules, state.board)
        if rules.boxes and found is None:
            _fuse(state, "rest")
    except OverBudget:
        state.end(Ending.OVER_BUDGET)
        return None
    if found and state.tracks_locks:
        state.remember(before_rounds=(*state.memory.before_rounds, tuple(state.board.rows)))
    return found


def budget_pause(state: State, lock: Lock) -> int:
    """The frames to wait after a round that has no delay: 1 if a chain on a huge board has used up this frame."""
    rules = state.current_rules
    can_chain = rules.match or rules.collapse != "rows" or rules.board.clears
    if not can_chain or not state.edition.spreads_long_chains:
        return 0
    cells = max(1, len(state.board.rows)) * state.board.width
    rounds_a_frame = max(1, CHAIN_BUDGET // (cells * WORK_TO_SETTLE_A_CELL))
    return 0 if len(lock.rounds) % rounds_a_frame else 1


def has_only_floor(state: State) -> bool:
    """Whether every row on the board is full of cells that can never clear.

    Such rows only raise the floor, so they do not prevent a perfect clear.
    """
    rules = state.current_rules
    solid = rules.kinds.unmatched
    if not solid or rules.match or rules.board.clears or not state.edition.floor_allows_perfect_clear:
        return False
    board = state.board
    return all(len(row) == board.width and all(block.kind in solid for block in row.values()) for row in board.rows)


def cells_at(places: Places, cells: int) -> dict[int, Row]:
    """The blocks at the positions in a bitboard, by row and then by column."""
    rows = places.cells.board.rows
    return {y: {x: rows[y][x] for x in columns} for y, columns in places.layout.by_row(cells)}


def _by_formula(state: State) -> ClearRound | None:
    """Find a round on bitboards, for rules with `board.clears` or with kinds of cell that do not match."""
    rules = state.current_rules
    board = state.board
    usual = cache(partial(find_round, rules, board))
    scope = Scope(state, spends=True)
    places = scope.reader.places

    def matched() -> int:
        found = usual()
        if found is None:
            return 0
        return places.layout.of_columns(found.cleared) & ~places.cells.unmatched

    going = places.clearing(rules.board.clears, matched) if rules.board.clears else matched()
    if not going:
        return None
    cleared = cells_at(places, going)
    garbage = garbage_wholly_in(cleared, board)
    if rules.match is None:
        lines = sum(board.masks[y] == board.full for y in cleared)
        return ClearRound(cleared, lines, garbage, going.bit_count())
    return _color_round(
        places, going, cleared, garbage, usual() if _goes_by_matches(rules) and going & matched() else None
    )


def _goes_by_matches(rules: Rules) -> bool:
    """Whether ordinary colour matching takes part in deciding what clears."""
    formulas = [rules.board.clears, *(counter.value for counter in rules.counters.values())]
    return rules.board.clears is None or any("matched" in formula.variables for formula in formulas if formula)


def _color_round(
    places: Places, going: int, cleared: dict[int, Row], garbage: int, usual: ClearRound | None
) -> ClearRound:
    """A colour game's round. Its lines are those of the `usual` match, or else the groups among the cleared cells."""
    colored = [cells & going for cells in places.cells.colors.values() if cells & going]
    if usual:
        sizes = usual.sizes
    else:
        groups = (group for cells in colored for group in places.arithmetic.groups(cells, cells))
        sizes = dict(Counter(map(int.bit_count, groups)))
    return ClearRound(
        cleared,
        lines=usual.lines if usual else sum(sizes.values()),
        garbage=garbage,
        cells=sum(map(int.bit_count, colored)),
        colors=len(colored),
        targets=sum(block.is_target for row in cleared.values() for block in row.values()),
        sizes=sizes,
    )


def _fuse(state: State, moment: str) -> None:
    rules = state.current_rules
    taken = 0
    for name, box in rules.boxes_by_variable.items():
        if box.becomes is None or box.when != moment:
            continue
        scope = Scope(state, spends=True)
        places = scope.reader.places
        rectangles = list(places.search(box).to_fuse(rules.kinds, taken))
        taken |= sum(places.layout.rectangle(*rectangle) for rectangle in rectangles)
        new = [rectangle for rectangle in rectangles if not _is_fused(state.board, rectangle, box.becomes)]
        if new:
            _make_boxes(state, name, box, box.becomes, new)


def _is_fused(board: Board, rectangle: Rectangle, kind: str) -> bool:
    """Whether the rectangle is already one fused box of this kind."""
    blocks = [board.rows[y][x] for x, y in rectangle.cells]
    return all((block.kind, block.serial) == (kind, blocks[0].serial) for block in blocks)


def _number_for(state: State, box: BoxRule, rectangle: Rectangle) -> Number | None:
    if box.n is None:
        return state.current_rules.kinds.first_numbers.get(box.becomes or "")
    state.spend(box.n.cost)
    if state.ending:
        return 0
    scope = Scope(state, spends=True)
    scope.give("w", rectangle.width)
    scope.give("h", rectangle.height)
    return scope.shown(box.n) or 0


def _make_boxes(state: State, name: str, box: BoxRule, kind: str, rectangles: list[Rectangle]) -> None:
    board = state.board
    blocks: dict[Cell, Block] = {}
    for rectangle in rectangles:
        serial = board.new_serial()
        number = _number_for(state, box, rectangle)
        for x, y in rectangle.cells:
            block = board.rows[y][x]
            n = block.n if number is None else number
            blocks[x, y] = block._replace(kind=kind, n=n, serial=serial, size=0, garbage=False)
    stacking.edit(state, blocks)
    state.remember(fused=state.memory.fused | {name: state.memory.fused.get(name, 0) + len(rectangles)})
    if state.events is not None:
        state.events += [events.Fused(rectangle.cells, kind) for rectangle in rectangles]
