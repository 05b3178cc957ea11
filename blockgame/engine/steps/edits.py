"""A trigger's edits of the board: `paint` and `remove`. Neither scores, raises an event or starts a chain."""

from ..board.board import Block
from ..board.scene import Scene
from ..board.settling import settle
from ..places.boxes import block_at
from ..places.painting import painted, places_to_paint
from ..rules.cell_tables import Paint
from ..rules.formula import Formula
from ..rules.trigger_tables import Trigger, TriggerEvent
from ..rules.work import WORK_TO_SETTLE_A_CELL
from ..state import events
from ..state.lock import Lock
from ..state.state import State
from . import stacking
from .rounds import cells_at
from .scope import Scope


def edit(state: State, trigger: Trigger, event: TriggerEvent, lock: Lock | None) -> dict[str, int]:
    """Apply a trigger's `paint` and `remove`. Returns how many cells each changed. Raises OverBudget, FormulaError."""
    edited = {}
    if trigger.paint:
        edited["paint"] = _paint(state, trigger.paint, Scope(state, lock, spends=True))
    if trigger.remove:
        edited["remove"] = _remove(state, trigger.remove, Scope(state, lock, spends=True), event != "round")
    if any(edited.values()):
        stacking.lift_piece(state, state.board.ceiling)
    return edited


def _paint(state: State, paint: Paint, scope: Scope) -> int:
    board = state.board
    places = scope.reader.places
    chosen = places_to_paint(paint, places, places.layout.inside, scope, state.trigger_state.dice.below)
    if not chosen:
        return 0
    blocks = painted(
        paint, places, chosen, state.current_rules, lambda: Block(None, state.frame, False, board.new_serial())
    )
    before = {cell: block_at(board, cell) for cell, block in blocks.items() if block != block_at(board, cell)}
    stacking.edit(state, {cell: blocks[cell] for cell in before})
    if before and state.events is not None:
        state.events.append(events.Painted(before))
    return len(before)


def _remove(state: State, formula: Formula, scope: Scope, settles: bool) -> int:
    """In a round of clearing nothing falls here, since all of it falls once the round's triggers have run."""
    board = state.board
    rules = state.current_rules
    places = scope.reader.places
    going = places.where(formula) & places.cells.filled
    if not going:
        return 0
    places.arithmetic.spend(going.bit_count() + places.cells.filled.bit_count() // WORK_TO_SETTLE_A_CELL)
    cleared = cells_at(places, going)
    stacking.edit(state, {(x, y): None for y, row in cleared.items() for x in row})
    left = tuple(board.rows)
    drops = settle(board, rules.collapse, cleared, kinds=rules.kinds) if settles else None
    if state.active is None:  # there may be a wait in which to show it
        state.scenes += (Scene(left, chain=1, cleared=cleared),)
    if state.events is not None:
        state.events.append(events.Removed(cleared, drops or {}, left))
    return going.bit_count()
