"""A piece's moves on one board, applied to many positions at once.

A set of positions is one integer. Bit `y * stride + x` stands for the piece with the bottom-left corner of its
cells at (x, y), so shifting the integer moves every position in the set.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from ..engine.board import Board
from ..engine.piece import Piece, Transition
from ..engine.shape import Shape

_Ladder = list[tuple[int, int]]


class Move(NamedTuple):
    name: str
    """An action, or "slide_left" or "slide_right" for a direction held until the piece stops."""
    state: int
    """After the move."""
    apply: Callable[[int], int]


class Moves:
    def __init__(self, board: Board, piece: Piece, turns: tuple[str, ...], *, falls_at_once: bool) -> None:
        # Unused columns between the rows are the walls, and keep a kick from wrapping into the next row.
        self.stride = board.width + _reach(piece)
        self._board = board
        self._piece = piece
        taken = packed(board, self.stride)
        self._empty = _all_cells(board.width, board.ceiling, self.stride) & ~taken
        self._fits = [self._where_it_fits(shape) for shape in piece.states]
        self._downs = [_ladder(fits, -self.stride, board.ceiling) for fits in self._fits]
        self.by_state = [list(self._moves(state, turns, falls_at_once)) for state in range(len(piece.states))]
        """In order of preference."""

    def dropped(self, state: int, positions: int) -> int:
        return _spread(self._downs[state], positions) & ~(self._fits[state] << self.stride)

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
            moves.append(Move(turn, transition.state, self._turn(self._piece.states[state], transition)))
        if falls_at_once:
            yield from (move._replace(apply=partial(self._then_fall, move)) for move in moves)
            return
        yield from moves
        for name, step in (("slide_left", -1), ("slide_right", 1)):
            ladder, stops = _ladder(fits, step, self._board.width), ~_shifted(fits, -step)
            yield Move(name, state, partial(_slide, ladder, stops))
        # Soft drop is one input wherever it is let go.
        yield Move("down", state, partial(_spread, self._downs[state]))

    def _then_fall(self, move: Move, positions: int) -> int:
        return self.dropped(move.state, move.apply(positions))

    def _turn(self, before: Shape, transition: Transition) -> Callable[[int], int]:
        after, fits = transition.shape, self._fits[transition.state]
        in_place = (after.bottom - before.bottom) * self.stride + after.left - before.left
        offsets = [in_place + y * self.stride + x for x, y in transition.kicks]
        kicks = [(offset, _shifted(fits, -offset)) for offset in offsets]
        allowed = ~self._stopped_by_center(before, after) if transition.center_column else -1

        def apply(positions: int) -> int:
            positions &= allowed
            turned = 0
            for offset, works in kicks:
                if kicked := positions & works:
                    turned |= kicked << offset if offset >= 0 else kicked >> -offset
                    positions ^= kicked
            return turned

        return apply

    def _stopped_by_center(self, before: Shape, after: Shape) -> int:
        stopped, unblocked = 0, -1
        for x, y in after.cells:
            empty = _shifted(self._empty, (before.bottom - y) * self.stride + before.left - x)
            if x == 0:
                stopped |= unblocked & ~empty
            unblocked &= empty
        return stopped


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
