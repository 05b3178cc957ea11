"""A piece's moves on one board, applied to many positions at once.

A set of positions is one integer. Bit `y * stride + x` stands for the piece with the bottom-left corner of its
cells at (x, y), so shifting the integer moves every position in the set.

A stance is all that matters about the piece apart from its position, as one number: its state, plus its number of
states for each upward kick since the search began. Those count only for a piece whose kicks ask about them.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ..board.board import Board
from ..rules.kick_conditions import KickContext
from ..rules.piece import Piece, Transition
from ..rules.shape import Shape
from ..rules.work import Budget
from .rotation import choose_kicks

_BITS_FOR_ONE_WORK = 20_000
_WORK_WITHOUT_KICKS = 15
_Ladder = list[tuple[int, int]]


class SearchMove(NamedTuple):
    """One input, as a function from a set of positions to the set that it leads to."""

    name: str
    """An action, or "slide_left" or "slide_right" for a direction held until the piece stops."""
    stance: int
    """The piece's stance after the move."""
    apply: Callable[[int], int]


class SearchMoves:
    """All the inputs of one piece on one board.

    This is also the `Space` in which kicks are chosen. There, x and y are offsets from each position.
    """

    def __init__(
        self, board: Board, piece: Piece, turns: tuple[str, ...], *, falls_at_once: bool, climbs: range
    ) -> None:
        """`climbs` runs from the upward kicks that the piece has taken to the most that it may come to."""
        # Unused columns between the rows are the walls, and keep a kick from wrapping into the next row.
        self.stride = board.width + piece.reach
        self._turns = turns
        self._falls_at_once = falls_at_once
        self._climbs = climbs
        self._states = len(piece.states)
        self._board = board
        self._piece = piece
        self._empty = _all_cells(board.width, board.ceiling, self.stride) & ~packed(board, self.stride)
        self._fitting = {shape.masks: self._fit(shape) for shape in piece.states}
        self.where_it_fits = [self._fitting[shape.masks] for shape in piece.states]
        """For each state, the positions in which the piece overlaps nothing."""
        self._downs: dict[int, _Ladder] = {}
        self._by_stance: dict[int, list[SearchMove]] = {}
        self.budget: Budget | None = None
        """If set, the work of kick conditions counts against this."""
        size = 1 + board.ceiling * self.stride // _BITS_FOR_ONE_WORK
        self.cost = size * (_WORK_WITHOUT_KICKS + piece.most_kicks * len(turns))
        """The most work that all the moves from one stance take, without their conditions."""

    def from_stance(self, stance: int) -> list[SearchMove]:
        """The moves that the piece has in a stance, in order of preference."""
        if stance not in self._by_stance:
            self._by_stance[stance] = list(self._moves(stance))
        return self._by_stance[stance]

    def fits(self, shape: Shape, x: int, y: int) -> int:
        offset = (y + shape.bottom) * self.stride + x + shape.left
        places = self._fitting[shape.masks]
        return places >> offset if offset >= 0 else places << -offset

    def is_open(self, x: int, y: int) -> int:
        return _shifted(self._empty, -(y * self.stride + x))

    def dropped(self, orientation: int, positions: int) -> int:
        floating = self.where_it_fits[orientation] << self.stride
        return _spread(self._down(orientation), positions) & ~floating

    def resting(self, orientation: int) -> int:
        return self.where_it_fits[orientation] & ~(self.where_it_fits[orientation] << self.stride)

    def _down(self, orientation: int) -> _Ladder:
        if orientation not in self._downs:
            self._downs[orientation] = _ladder(self.where_it_fits[orientation], -self.stride, self._board.ceiling)
        return self._downs[orientation]

    def _fit(self, shape: Shape) -> int:
        fits = -1
        for offset in _offsets(shape.masks, self.stride):
            fits &= self._empty >> offset
        return fits

    def _moves(self, stance: int) -> Iterator[SearchMove]:
        orientation = stance % self._states
        fits = self.where_it_fits[orientation]
        moves = [
            SearchMove("left", stance, lambda at: at >> 1 & fits),
            SearchMove("right", stance, lambda at: at << 1 & fits),
        ]
        moves += self._turning_moves(stance)
        if self._falls_at_once:
            yield from (move._replace(apply=partial(self._then_fall, move)) for move in moves)
            return
        yield from moves
        for name, step in (("slide_left", -1), ("slide_right", 1)):
            ladder = _ladder(fits, step, self._board.width)
            stops = ~_shifted(fits, -step)
            yield SearchMove(name, stance, partial(_slide, ladder, stops))
        # Soft drop is one input wherever it is let go.
        yield SearchMove("down", stance, partial(_spread, self._down(orientation)))

    def _turning_moves(self, stance: int) -> Iterator[SearchMove]:
        climbed, orientation = divmod(stance, self._states)
        kick_context = KickContext(self._climbs[climbed])  # no key is held
        for name in self._turns:
            transition = self._piece.transitions[orientation][name]
            after = stance - orientation + transition.orientation
            if not self._piece.counts_climbs:
                yield SearchMove(name, after, partial(self._turn, transition, kick_context, None))
                continue
            yield SearchMove(name, after, partial(self._turn, transition, kick_context, False))
            if kick_context.climbs + 1 in self._climbs:
                yield SearchMove(name, after + self._states, partial(self._turn, transition, kick_context, True))

    def _then_fall(self, move: SearchMove, positions: int) -> int:
        return self.dropped(move.stance % self._states, move.apply(positions))

    def _turn(self, transition: Transition, kick_context: KickContext, upward: bool | None, positions: int) -> int:
        """`upward` keeps only the turns that kick upward, or only those that do not; None keeps all."""
        before = transition.before
        after = transition.shape
        in_place = (after.bottom - before.bottom) * self.stride + after.left - before.left
        turned = 0
        for (x, y), kicked in choose_kicks(
            self, transition, -before.left, -before.bottom, positions, kick_context, self.budget
        ):
            if upward is None or upward == (y > 0):
                turned |= _shifted(kicked, in_place + y * self.stride + x)
        return turned


def packed(board: Board, stride: int) -> int:
    """The board's filled cells as one integer."""
    return packed_rows(board.masks[: len(board.rows)], stride)


def packed_rows(masks: Sequence[int], stride: int) -> int:
    """Rows of cells, from the bottom, as one integer."""
    cells = 0
    for mask in reversed(masks):
        cells = cells << stride | mask
    return cells


@lru_cache(maxsize=64)
def _all_cells(width: int, height: int, stride: int) -> int:
    return sum((1 << width) - 1 << y * stride for y in range(height))


@lru_cache(maxsize=4096)
def _offsets(masks: tuple[int, ...], stride: int) -> tuple[int, ...]:
    """How far the bit of each of a shape's cells is from that of its bottom-left corner."""
    return tuple(y * stride + x for x, y in Shape(0, 0, masks).cells)


def _shifted(bits: int, offset: int) -> int:
    return bits << offset if offset >= 0 else bits >> -offset


def _ladder(fits: int, step: int, length: int) -> _Ladder:
    """For runs of 1, 2, 4… steps: the offset, and where such a run can end without being blocked."""
    ladder = []
    for _ in range(length.bit_length()):
        ladder.append((step, fits))
        fits &= fits << step if step > 0 else fits >> -step
        step *= 2
    return ladder


def _spread(ladder: _Ladder, positions: int) -> int:
    """Everywhere that any number of steps leads."""
    for step, open_run in ladder:
        positions |= open_run & (positions << step if step > 0 else positions >> -step)
    return positions


def _slide(ladder: _Ladder, stops: int, positions: int) -> int:
    return _spread(ladder, positions) & stops
