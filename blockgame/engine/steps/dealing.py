"""Preparing the queue: drawing by weights that change, giving colours, and letting the `deal` triggers paint cells.

Those triggers see only the piece, and have their own random numbers, so the number of previews does not change the
deal.
"""

import weakref
from collections.abc import Callable
from typing import Any

from ..board.board import Block, Board, blocks_of
from ..places.evaluation import NoGame, Places
from ..places.painting import painted, places_to_paint
from ..rules.cell_tables import NO_KIND
from ..rules.formula import FormulaError, Number
from ..rules.piece import Piece
from ..rules.shape import FIRST_MARK
from ..rules.trigger_tables import Trigger
from ..rules.work import CELLS_READ_FOR_ONE_WORK, OverBudget
from ..state import events
from ..state.counting import is_due
from ..state.dice import Dice
from ..state.endings import Ending
from ..state.randomizer import Painter
from ..state.state import State
from . import cruel_deal
from .misses import note_error


def fill_queue(state: State, extra: int = 0) -> None:
    """Prepare the next piece, the previews after it, and `extra` more.

    Colours and weights can depend on the level, so this is done at a fixed point in play, and not whenever the
    previews are read.
    """
    rules = state.current_rules
    queue = state.queue
    count = rules.queue.previews + 1 + extra
    if rules.has_changing_deal and len(queue.coming) < count:
        weigh(state)
        queue.draw_ahead(rules, count)
    if rules.match:
        queue.paint_ahead(rules, dealt_colors(state), count)
    if not rules.paints_pieces:
        return
    if queue.painter is None:
        queue.painter = Painter(Dice(f"paint {state.deals} of {state.seed}"))
    for piece in queue.peek(rules, count)[len(queue.painter.pieces) :]:
        queue.painter.pieces += (_dealt(state, queue.painter, as_drawn(state, piece)),)


def fill_previews(state: State) -> None:
    """Prepare the queue between two deals. A deal that changes draws no piece before that comes into view."""
    fill_queue(state, -1 if state.current_rules.has_changing_deal else 0)


def weigh(state: State) -> None:
    """Give the queue the deck that the weights call for now."""
    rules = state.current_rules
    deck = rules.deck_at(state.progress.level, state.trigger_state.counters)
    state.spend(rules.weights_cost + len(deck) // CELLS_READ_FOR_ONE_WORK)
    if rules.randomizer.kind == "cruel":
        deck = (cruel_deal.worst_piece(state, deck or rules.deck),)
    state.queue.change_deck(deck)


def dealt_colors(state: State) -> str:
    return state.current_rules.dealt_colors(state.progress.level, state.trigger_state.counters)


def as_drawn(state: State, piece: Piece) -> Piece:
    """The piece with each cell's number set to the starting `n` of its kind."""
    if not piece.kinds:
        return piece
    numbers = state.current_rules.kinds.first_numbers
    return piece.with_cells(piece.kinds, tuple(numbers.get(kind, 0) for kind in piece.kinds))


def _dealt(state: State, painter: Painter, piece: Piece) -> Piece:
    """The piece after the `deal` triggers have painted it."""
    for name, trigger in state.current_rules.triggers_on.get("deal", ()):
        state.spend(trigger.test_cost)
        scope = _PieceScope(state, painter.dice, piece)
        try:
            if not is_due(painter, name, trigger, scope, state.edition):
                continue
            before = piece
            piece = _painted_piece(state, trigger, scope)
        except FormulaError as error:  # a formula without a value skips its trigger
            note_error(state, name, "deal", error)
            continue
        except OverBudget:
            state.end(Ending.OVER_BUDGET)
            break
        if state.events is not None:
            changed = len(blocks_of(piece).items() - blocks_of(before).items())
            state.events.append(events.Fired(name, "deal", state.frame, {}, {}, {"paint": changed}))
    return piece


def _painted_piece(state: State, trigger: Trigger, scope: "_PieceScope") -> Piece:
    piece = scope.piece
    paint = trigger.paint
    if paint is None:
        return piece
    places = scope.places
    chosen = places_to_paint(paint, places, places.cells.filled, scope, scope.dice.below)
    changes = painted(paint, places, chosen, state.current_rules, Block)
    blocks = [changes.get(cell) or block for cell, block in scope.blocks.items()]
    if piece.colors and paint.color:
        colors = list(piece.colors)
        for cell, part in zip(scope.blocks, piece.states[0].marked.values(), strict=True):
            if block := changes.get(cell):
                colors[ord(part) - ord(FIRST_MARK)] = block.mark
        piece = piece.painted("".join(colors))
    if all(block.kind == NO_KIND and not block.n for block in blocks) and not piece.kinds:
        return piece
    return piece.with_cells(tuple(block.kind for block in blocks), tuple(block.n for block in blocks))


class _PieceScope(dict[str, Any], NoGame):
    """What a `deal` trigger sees: the piece alone, on a board of its own size."""

    def __init__(self, state: State, dice: Dice, piece: Piece) -> None:
        self._state = state
        self.dice = dice
        self.piece = piece
        shape = piece.states[0]
        self.blocks = blocks_of(piece, 0, -shape.left, -shape.bottom)
        board = Board(shape.width, shape.height)
        board.put(self.blocks)
        self.edition = state.edition
        self.places = Places(state.current_rules, board, weakref.proxy(self), state.spend_or_stop)

    def __missing__(self, name: str) -> Number | Callable[..., Number]:
        functions: dict[str, Callable[..., Number]] = {
            "random()": self.dice.between,
            "count()": self.places.count,
            "lowest()": self.places.lowest,
            "cell()": self.places.cell,
            "piece()": lambda other: other == self.piece.name,
        }
        if name in functions:
            return functions[name]
        formula = self._state.current_rules.counters_by_variable[name].value
        assert formula, "the loader lets a `deal` trigger read no other counter"
        self._state.spend_or_stop(formula.cost)
        value = self[name] = formula.evaluate(self)
        return value

    def draw(self, one: Number, other: Number) -> int:
        return self.dice.between_or_zero(one, other)
