"""Every placement that a piece can reach, and the fewest inputs to each."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from .active import ActivePiece
from .board import Board
from .reach import Moves
from .rules import Rules, Speed
from .shape import Cell, Shape


class Placement(NamedTuple):
    x: int
    y: int
    """The bottom-left corner of its cells."""
    shape: Shape
    state: int
    inputs: int
    """Before the final drop."""

    @property
    def cells(self) -> list[Cell]:
        return self.shape.at(self.x - self.shape.left, self.y - self.shape.bottom)


class Step(NamedTuple):
    name: str
    row: int
    """Where the piece's lowest cell is afterwards."""


class Search:
    """Breadth first, one input a round, and only as far as it is asked.

    The timing of gravity and lock delay is left out, unless gravity is instant.
    """

    def __init__(self, rules: Rules, speed: Speed, board: Board, active: ActivePiece) -> None:
        self.piece = active.piece
        at_once = speed.rows >= speed.frames * rules.board.height
        self._moves = Moves(board, active.piece, rules.rotation.turns, falls_at_once=at_once)
        start = 1 << (active.y + active.shape.bottom) * self._moves.stride + active.x + active.shape.left
        self._rounds = [{active.state: start}]
        """The positions first reached with each number of inputs, by state."""
        self._seen = [0] * len(self.piece.states)
        self._seen[active.state] = start

    @cached_property
    def placements(self) -> list[Placement]:
        """One for each set of cells, however many states cover it."""
        placements = []
        found: dict[tuple[int, ...], int] = {}
        for inputs, state, positions in self._reached():
            shape = self.piece.states[state]
            new = self._moves.dropped(state, positions) & ~found.get(shape.masks, 0)
            found[shape.masks] = found.get(shape.masks, 0) | new
            while new:
                bit = new.bit_length() - 1
                new ^= 1 << bit
                y, x = divmod(bit, self._moves.stride)
                placements.append(Placement(x, y, shape, state, inputs))
        return placements

    def placement_of(self, cells: Iterable[Cell]) -> Placement | None:
        wanted = Shape.from_cells(list(cells))
        target = 1 << wanted.bottom * self._moves.stride + wanted.left
        for inputs, state, positions in self._reached():
            shape = self.piece.states[state]
            if shape.masks == wanted.masks and self._moves.dropped(state, positions) & target:
                return Placement(wanted.left, wanted.bottom, shape, state, inputs)
        return None

    def steps_to(self, placement: Placement) -> list[Step]:
        """After these, the piece only has to be dropped."""
        moves = self._moves
        state = placement.state
        position = _origin(
            lambda positions: moves.dropped(placement.state, positions),
            self._rounds[placement.inputs][state],
            1 << placement.y * moves.stride + placement.x,
        )
        steps = []
        for earlier in reversed(self._rounds[: placement.inputs]):
            source, move = next(
                (source, move)
                for source, positions in earlier.items()
                for move in moves.by_state[source]
                if move.state == state and move.apply(positions) & position
            )
            steps.append(Step(move.name, (position.bit_length() - 1) // moves.stride))
            state = source
            position = _origin(move.apply, earlier[source], position)
        return steps[::-1]

    def _reached(self) -> Iterator[tuple[int, int, int]]:
        """Inputs, state and positions, the fewest inputs first."""
        for inputs, reached in enumerate(self._rounds):
            for state, positions in reached.items():
                yield inputs, state, positions
            if reached and reached is self._rounds[-1]:
                self._rounds.append(self._next_round())

    def _next_round(self) -> dict[int, int]:
        seen = self._seen
        reached: dict[int, int] = {}
        for source, positions in self._rounds[-1].items():
            for _, state, apply in self._moves.by_state[source]:
                if new := apply(positions) & ~seen[state]:
                    seen[state] |= new
                    reached[state] = reached.get(state, 0) | new
        return reached


def _origin(apply: Callable[[int], int], positions: int, target: int) -> int:
    """One of `positions` from which a move leads to `target`, found by halving the set."""
    while positions & positions - 1:
        middle = (positions.bit_length() + (positions & -positions).bit_length() - 1) // 2
        upper = positions >> middle << middle
        positions = upper if apply(upper) & target else positions ^ upper
    return positions
