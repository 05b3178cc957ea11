"""How good a position of a row game is for a fight: what it sends, what it has ready, and how safe it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..engine.game import Game
from ..engine.movement.reach import packed
from ..engine.movement.spins import Spin
from ..engine.rules.piece import Piece
from .choice import Choice
from .payoff import Payoff, Streaks
from .row_model import Reach, RowModel
from .slots import SlotFinder

_LOSS = 100_000
_MOST_SLOT_PIECES = 2
"""The most kinds of piece to find spin slots for. Each one slows the judging of every position."""
_HIGH = 0.5
_PERILOUS = 0.75
"""`_HIGH` and `_PERILOUS` are stack heights, as fractions of the board's height."""
_FRESH = Streaks()
_AFTER_DIFFICULT = Streaks(0, is_difficult=True)


@dataclass(frozen=True)
class RowWeights:
    """The weight of each feature of a position. The unit of attack is what the best non-spin clear sends per line.

    The proportions follow Cold Clear's. `benchmarks/tuning.py` searches for better ones.
    """

    attack: float = 110
    shortfall: float = -130
    """The weight of each unit of attack by which a clear falls short of one unit per line."""
    line: float = -15
    wasted_spin: float = -150
    """The weight of placing a piece such as the T without a full spin clear, where few pieces can spin."""
    back_to_back: float = 100
    slot: float = 60
    slot_attack: float = 45
    well: float = 50
    """The weight of each row that is full except for the well, which is the lowest column."""
    height: float = -25
    high: float = -120
    perilous: float = -500
    bump: float = -24
    cliff: float = -22
    """The weight of each row of a step in the surface, beyond the step's first row."""
    transition: float = -8
    cavity: float = -110
    nook: float = -60
    """The weight of an empty cell that is under an overhang but open to the side."""
    holed_row: float = -70
    cover: float = -20
    """The weight of each filled cell above a hole."""


RACING = RowWeights(attack=0, shortfall=0, line=60, wasted_spin=0, well=0)
"""The weights for rules without attacks, where any clear is welcome and nothing is worth saving up for."""


class RowStack(NamedTuple):
    cells: int
    streaks: Streaks
    pending: int
    risen: int
    """Rows of garbage that will have come in beneath the cells. Where their holes are, nobody knows yet."""


class RowJudge:
    def __init__(self, game: Game, weights: RowWeights, *, seeks_slots: bool, for_points: bool = False) -> None:
        """With `for_points`, a clear is valued by its score instead of its attack."""
        assert game.active
        rules = game.current_rules
        in_sight = [game.active.piece, *filter(None, [game.held]), *game.previews]
        self._weights = weights
        self._payoff = payoff = Payoff(game, for_points=for_points)
        self._height = rules.board.height
        rows = min(rules.board.ceiling, len(game.board.rows) + sum(piece.span for piece in in_sight))
        pieces = list({piece.name: piece for piece in (*in_sight, *rules.pieces)}.values())  # those in sight first
        self._model = model = RowModel(rules, pieces, rows)
        self.start = RowStack(packed(game.board, model.stride), payoff.streaks, payoff.pending, 0)
        self._entry = 0
        for piece in in_sight:
            for x, y in piece.states[0].at(*rules.spawn_positions[piece.name]):
                self._entry |= 1 << y * model.stride + x
        self._not_last_column = model.area & model.area >> 1
        self._first_and_last = model.column | model.column << model.width - 1
        self._tallest = max(shape.height for piece in pieces for shape in piece.states)
        self._unit = max(payoff.of_rows(lines, None, _FRESH) / lines for lines in range(1, self._tallest + 1)) or 1
        bonus = payoff.of_rows(self._tallest, None, _AFTER_DIFFICULT) - payoff.of_rows(self._tallest, None, _FRESH)
        self._back_to_back = weights.back_to_back * bonus / self._unit
        spins_pay = seeks_slots and payoff.of_rows(2, "full", _FRESH) > payoff.of_rows(2, None, _FRESH)
        spinners = [piece for piece in pieces if spins_pay and model.spins(piece)]
        self._slots = SlotFinder(model, spinners[:_MOST_SLOT_PIECES]) if spinners else None
        self._precious = {piece.name for piece in spinners} if len(spinners) <= _MOST_SLOT_PIECES else set()
        self._shapes: dict[int, float] = {}

    def after_choice(self, position: RowStack, choice: Choice) -> tuple[RowStack, float, float]:
        piece = choice.search.piece
        placement = choice.placement
        pose = self._model.poses[piece.name][placement.orientation]
        return self._outcome(position, piece, pose.cells << placement.y * self._model.stride + placement.x, choice.spin)

    def outcomes(self, position: RowStack, piece: Piece) -> Iterator[tuple[RowStack, float, float]]:
        if not self._blocks_entry(position):
            for added, spin in Reach(self._model, piece, position.cells).placements().items():
                yield self._outcome(position, piece, added, spin)

    def _blocks_entry(self, stack: RowStack) -> bool:
        return bool(stack.cells << stack.risen * self._model.stride & self._entry)

    def _outcome(self, before: RowStack, piece: Piece, added: int, spin: Spin | None) -> tuple[RowStack, float, float]:
        weights = self._weights
        model = self._model
        cells, lines = model.cleared(before.cells | added)
        _, streaks, pending, risen = before
        made = 0.0
        earned = 0.0
        if lines:
            made = self._payoff.of_rows(lines, spin, streaks, perfect=not cells and not risen)
            paid = made / self._unit
            earned = weights.attack * paid + weights.shortfall * max(0, lines - paid) + weights.line * lines
            streaks = Streaks(streaks.clears + 1, bool(spin) or lines >= model.rules.scoring.difficult_lines)
        elif streaks.clears:
            streaks = Streaks(0, streaks.is_difficult)
        if piece.name in self._precious and not (lines and spin == "full"):
            earned += weights.wasted_spin
        if pending:
            entering, pending = self._payoff.garbage_after(pending, made, cleared=lines > 0)
            risen += self._payoff.in_rows(entering)
        stack = RowStack(cells, streaks, pending, risen)
        height = -(-cells.bit_length() // model.stride) + risen
        if height + lines >= self._height:
            lowest = (added & -added).bit_length() // model.stride + before.risen
            if lowest >= self._height or self._blocks_entry(stack):
                earned -= _LOSS
        return stack, earned, self._promise(stack, height)

    def _promise(self, stack: RowStack, height: int) -> float:
        weights = self._weights
        promise = self._shapes.get(stack.cells)
        if promise is None:
            promise = self._shapes[stack.cells] = self._shape(stack.cells)
        if stack.streaks.is_difficult:
            promise += self._back_to_back
        if stack.pending:
            height += self._payoff.in_rows(stack.pending)
        promise += weights.height * height
        if height > self._height * _HIGH:
            promise += weights.high * (height - self._height * _HIGH)
            promise += weights.perilous * max(0, height - self._height * _PERILOUS)
        return promise

    def _shape(self, cells: int) -> float:
        """Score a stack's shape. A spin slot for two or more lines is filled first, so its overhang costs nothing."""
        model = self._model
        worth = 0.0
        shade = model.shade(cells)
        if self._slots and self._nooks(cells, shade) and (slot := self._slots.best(cells, shade ^ cells)):
            worth += self._weights.slot
            if slot.lines:
                worth += self._weights.slot_attack * self._payoff.of_rows(slot.lines, "full", _FRESH) / self._unit
            if slot.lines > 1:
                cells = slot.cells
                shade = model.shade(cells)
        worth += self._outline(cells, shade)
        if shade != cells:
            worth += self._holes(cells, shade)
        return worth

    def _nooks(self, cells: int, shade: int) -> int:
        sky = self._model.area ^ shade
        return (shade ^ cells) & (sky << 1 | sky >> 1)

    def _outline(self, cells: int, shade: int) -> float:
        """Score the stack's surface. The lowest column is taken as the well, and does not count as a bump."""
        weights = self._weights
        model = self._model
        sky = model.area & ~shade
        well = sky & model.column << ((sky & -sky).bit_length() - 1) % model.stride
        ready = ((cells | well) + model.column & model.past_rows).bit_count()
        level = shade | well & ~(sky << 1 | sky >> 1)
        steps = (level ^ level >> 1) & self._not_last_column
        cliffs = steps & steps >> model.stride
        higher_cliffs = cliffs & cliffs >> model.stride
        transitions = ((cells ^ cells >> 1) & self._not_last_column).bit_count()
        transitions -= (cells & self._first_and_last).bit_count()  # the walls count as filled
        return (
            weights.well * min(ready, self._tallest + 1)
            + weights.bump * steps.bit_count()
            + weights.cliff * (cliffs.bit_count() + higher_cliffs.bit_count())
            + weights.transition * transitions
        )

    def _holes(self, cells: int, shade: int) -> float:
        weights = self._weights
        model = self._model
        holes = shade ^ cells
        nooks = self._nooks(cells, shade).bit_count()
        above = holes
        for fall in model.falls:
            above |= above << fall
        return (
            weights.nook * nooks
            + weights.cavity * (holes.bit_count() - nooks)
            + weights.holed_row * (holes + model.area & model.past_rows).bit_count()
            + weights.cover * (above & cells).bit_count()
        )
