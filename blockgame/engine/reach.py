"""A piece's moves on one board, applied to many positions at once.

A set of positions is one integer. Bit `y * stride + x` stands for the piece with the bottom-left corner of its
cells at (x, y), so shifting the integer moves every position in the set.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from .board import Board
from .piece import Piece, Transition
from .rotation import choose_kicks
from .shape import Shape

_Ladder = list[tuple[int, int]]


class Move(NamedTuple):
    name: str
    """An action, or "slide_left" or "slide_right" for a direction held until the piece stops."""
    state: int
    """After the move."""
    apply: Callable[[int], int]


class Moves:
    """It is also the `Room` in which kicks are chosen. There, x and y count from each position."""

    def __init__(self, board: Board, piece: Piece, turns: tuple[str, ...], *, falls_at_once: bool) -> None:
        # Unused columns between the rows are the walls, and keep a kick from wrapping into the next row.
        self.stride = board.width + _reach(piece)
        self._board = board
        self._piece = piece
        self._empty = _all_cells(board.width, board.ceiling, self.stride) & ~packed(board, self.stride)
        self._places = {shape.masks: self._where_it_fits(shape) for shape in piece.states}
        self._fits = [self._places[shape.masks] for shape in piece.states]
        self._downs = [_ladder(fits, -self.stride, board.ceiling) for fits in self._fits]
        self.by_state = [list(self._moves(state, turns, falls_at_once)) for state in range(len(piece.states))]
        """In order of preference."""

    def fits(self, shape: Shape, x: int, y: int) -> int:
        offset = (y + shape.bottom) * self.stride + x + shape.left
        places = self._places[shape.masks]
        return places >> offset if offset >= 0 else places << -offset

    def is_open(self, x: int, y: int) -> int:
        return _shifted(self._empty, -(y * self.stride + x))

    def dropped(self, state: int, positions: int) -> int:
        floating = self._fits[state] << self.stride
        return _spread(self._downs[state], positions) & ~floating

    def _where_it_fits(self, shape: Shape) -> int:
        fits = -1
        for x, y in shape.cells:
            fits &= self._empty >> (y - shape.bottom) * self.stride + x - shape.left
        return fits

    def _moves(self, state: int, turns: tuple[str, ...], falls_at_once: bool) -> Iterator[Move]:
        fits = self._fits[state]
        moves = [Move("left", state, lambda at: at >> 1 & fits), Move("right", state, lambda at: at << 1 & fits)]
        for turn in turns:
            transition = self._piece.transitions[state][turn]
            moves.append(Move(turn, transition.state, partial(self._turn, self._piece.states[state], transition)))
        if falls_at_once:
            yield from (move._replace(apply=partial(self._then_fall, move)) for move in moves)
            return
        yield from moves
        for name, step in (("slide_left", -1), ("slide_right", 1)):
            ladder = _ladder(fits, step, self._board.width)
            stops = ~_shifted(fits, -step)
            yield Move(name, state, partial(_slide, ladder, stops))
        # Soft drop is one input wherever it is let go.
        yield Move("down", state, partial(_spread, self._downs[state]))

    def _then_fall(self, move: Move, positions: int) -> int:
        return self.dropped(move.state, move.apply(positions))

    def _turn(self, before: Shape, transition: Transition, positions: int) -> int:
        after = transition.shape
        in_place = (after.bottom - before.bottom) * self.stride + after.left - before.left
        turned = 0
        for (x, y), kicked in choose_kicks(self, transition, -before.left, -before.bottom, positions):
            turned |= _shifted(kicked, in_place + y * self.stride + x)
        return turned


def packed(board: Board, stride: int) -> int:
    """The board's filled cells as one integer."""
    cells = 0
    for mask in reversed(board.masks[: len(board.rows)]):
        cells = cells << stride | mask
    return cells


@lru_cache(maxsize=64)
def _reach(piece: Piece) -> int:
    kicks = (x for turns in piece.transitions for transition in turns.values() for x, _ in transition.kicks)
    return piece.span + max(map(abs, kicks), default=0)


@lru_cache(maxsize=64)
def _all_cells(width: int, height: int, stride: int) -> int:
    return sum((1 << width) - 1 << y * stride for y in range(height))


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
