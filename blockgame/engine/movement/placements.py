"""A search for every placement that a piece can reach, and the fewest inputs to each.

Finesse, the bot and the solver all use it.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from ..board.board import Board
from ..rules.kicks import TURN_STEPS
from ..rules.piece import Piece
from ..rules.rules import Rules, Speed
from ..rules.shape import Cell, Shape
from ..rules.work import SEARCH_BUDGET, Budget, OverBudget
from .active import ActivePiece
from .reach import SearchMove, SearchMoves

_MOST_CLIMBS = 8
"""The most upward kicks that a search follows if kick conditions count them. Each can cost a whole search."""
_MOST_CANDIDATES_A_COLUMN = 2
"""A stack full of holes has so many resting positions that it is quicker to search for those that can be reached."""


class Placement(NamedTuple):
    """A position in which a piece can come to rest."""

    x: int
    y: int
    """The bottom-left corner of its cells."""
    shape: Shape
    orientation: int
    inputs: int
    """The fewest inputs that it takes, without the final drop."""

    @property
    def cells(self) -> list[Cell]:
        return self.shape.at(self.x - self.shape.left, self.y - self.shape.bottom)

    def as_active(self, piece: Piece) -> ActivePiece:
        return ActivePiece.at(piece, self.x - self.shape.left, self.y - self.shape.bottom, self.orientation)


class RouteStep(NamedTuple):
    """One input on the way to a placement."""

    name: str
    row: int
    """Where the piece's lowest cell is afterwards."""


class Arrival(NamedTuple):
    """One way of ending at a placement. The last move decides whether it is a spin."""

    placement: Placement
    kick: Cell | None
    """The kick of the last move, or None if that is no rotation."""
    route: Callable[[], list[RouteStep]]


def falls_at_once(rules: Rules, speed: Speed) -> bool:
    return speed.rows >= speed.frames * rules.board.height


class Search:
    """A breadth-first search over inputs, which only goes as far as is needed to answer a question.

    The timing of gravity and lock delay is ignored, unless gravity is instant.
    """

    def __init__(self, rules: Rules, speed: Speed, board: Board, active: ActivePiece) -> None:
        self.piece = active.piece
        at_once = falls_at_once(rules, speed)
        climbs_left = max(0, min(rules.lock.climbs - active.climbs, _MOST_CLIMBS))
        climbs = range(active.all_climbs, active.all_climbs + climbs_left + 1)
        self._moves = SearchMoves(board, active.piece, rules.rotation.turns, falls_at_once=at_once, climbs=climbs)
        start = 1 << (active.y + active.shape.bottom) * self._moves.stride + active.x + active.shape.left
        self._by_inputs = [{active.orientation: start}]
        """The positions first reached with each number of inputs, by stance."""
        self._start = active.orientation, start
        self._seen = [0] * len(self.piece.states) * len(climbs)
        self._seen[active.orientation] = start
        self._most_candidates = _MOST_CANDIDATES_A_COLUMN * board.width
        self._budget = Budget(SEARCH_BUDGET)

    @property
    def work_left(self) -> int:
        """What is left of the budget. Below 0, the search has stopped early, and some placements may be missing."""
        return self._budget.left

    @cached_property
    def placements(self) -> list[Placement]:
        """Every placement. States that cover the same cells count once, unless they differ in colours or kinds."""
        dropped = self._moves.dropped
        return self._distinct(
            (inputs, state, dropped(state, positions)) for inputs, state, positions in self._reached()
        )

    def candidates(self) -> list[Placement]:
        """Every position in which the piece can rest, found without searching. Their `inputs` mean nothing.

        They include all the placements, and may include positions that cannot be reached. `first_of` tells which.
        """
        resting = [self._moves.resting(orientation) for orientation in range(len(self.piece.states))]
        orientation, start = self._start
        is_stuck = not self._moves.where_it_fits[orientation] & start
        if is_stuck or max(map(int.bit_count, resting)) > self._most_candidates:
            return self.placements
        return self._distinct((0, orientation, positions) for orientation, positions in enumerate(resting))

    def first_of(self, wanted: Iterable[Placement]) -> Placement | None:
        """The first of `placements` that fills the same cells as one of `wanted`. The search goes no further."""
        targets: dict[tuple[int, ...], int] = {}
        for x, y, shape, _, _ in wanted:
            targets[shape.masks] = targets.get(shape.masks, 0) | 1 << y * self._moves.stride + x
        return self._first_at([targets.get(shape.masks, 0) for shape in self.piece.states])

    def placement_of(self, cells: Iterable[Cell], marks: str = "") -> Placement | None:
        """The placement that covers these cells, if one can be reached. With `marks`, its shape must have those."""
        wanted = Shape.from_cells(list(cells))
        target = 1 << wanted.bottom * self._moves.stride + wanted.left
        is_alike = (shape.masks == wanted.masks and marks in ("", shape.marks) for shape in self.piece.states)
        return self._first_at([target if alike else 0 for alike in is_alike])

    def _first_at(self, targets: list[int]) -> Placement | None:
        """The first placement at one of the positions in `targets`, which has a set of them for each state."""
        for inputs, orientation, positions in self._reached():
            if targets[orientation] and (found := self._moves.dropped(orientation, positions) & targets[orientation]):
                y, x = divmod(found.bit_length() - 1, self._moves.stride)
                return Placement(x, y, self.piece.states[orientation], orientation, inputs)
        return None

    def _distinct(self, landings: Iterable[tuple[int, int, int]]) -> list[Placement]:
        """List the positions of each (inputs, state, positions), leaving out those that look like an earlier one."""
        placements = []
        found: dict[object, int] = {}
        appearances = self.piece.appearances
        stride = self._moves.stride
        for inputs, orientation, positions in landings:
            shape = self.piece.states[orientation]
            appearance = appearances[orientation]
            new = positions & ~found.get(appearance, 0)
            found[appearance] = found.get(appearance, 0) | new
            while new:
                bit = new.bit_length() - 1
                new ^= 1 << bit
                y, x = divmod(bit, stride)
                placements.append(Placement(x, y, shape, orientation, inputs))
        return placements

    def steps_to(self, placement: Placement) -> list[RouteStep]:
        """The fewest inputs that lead to a placement, without the final drop."""
        moves = self._moves
        target = 1 << placement.y * moves.stride + placement.x
        drop = partial(moves.dropped, placement.orientation)
        last_round = self._by_inputs[placement.inputs]
        stance = next(
            stance
            for stance, positions in last_round.items()
            if stance % len(self.piece.states) == placement.orientation and drop(positions) & target
        )
        return self._steps(placement.inputs, stance, _origin(drop, last_round[stance], target))

    def turns_into(self, placement: Placement) -> Iterator[tuple[Placement, str]]:
        """Each way to rotate into a placement, shortest first: the position before the rotation, and the rotation."""
        moves = self._moves
        states = self.piece.states
        target = 1 << placement.y * moves.stride + placement.x
        appearances = self.piece.appearances
        assert self.placements  # which has run the search to its end
        for inputs, reached in enumerate(self._by_inputs):
            for stance, positions in reached.items():
                for move in moves.from_stance(stance):
                    is_alike = appearances[move.stance % len(states)] == appearances[placement.orientation]
                    if move.name in TURN_STEPS and is_alike and move.apply(positions) & target:
                        y, x = divmod(_origin(move.apply, positions, target).bit_length() - 1, moves.stride)
                        orientation = stance % len(states)
                        yield Placement(x, y, states[orientation], orientation, inputs), move.name

    def steps_to_turn(self, start: Placement) -> list[RouteStep]:
        """The inputs that lead to a position that `turns_into` gave, which may be in the air."""
        position = 1 << start.y * self._moves.stride + start.x
        stance = next(
            stance
            for stance, positions in self._by_inputs[start.inputs].items()
            if stance % len(self.piece.states) == start.orientation and positions & position
        )
        return self._steps(start.inputs, stance, position)

    def arrivals(self) -> Iterator[Arrival]:
        """Every last move that leaves the piece at rest. `placements` has only the shortest way to each position."""
        for _ in self._reached():
            pass
        states = self.piece.states
        for inputs, reached in enumerate(self._by_inputs):
            for source, positions in reached.items():
                for move in self._moves.from_stance(source):
                    landed = move.apply(positions) & self._moves.resting(move.stance % len(states))
                    while landed:
                        target = landed & -landed
                        landed ^= target
                        yield from self._arrivals_at(target, move, inputs, source)

    def _arrivals_at(self, target: int, move: SearchMove, inputs: int, source: int) -> Iterator[Arrival]:
        """The ways in which one move reaches a position: each kick of a rotation, but only one for other moves."""
        stride = self._moves.stride
        orientation = move.stance % len(self.piece.states)
        before = self.piece.states[source % len(self.piece.states)]
        shape = self.piece.states[orientation]
        y, x = divmod(target.bit_length() - 1, stride)
        placement = Placement(x, y, shape, orientation, inputs + 1)
        positions = self._by_inputs[inputs][source]
        if move.name not in TURN_STEPS:
            positions &= ~target  # staying put is no move
        while move.apply(positions) & target:
            origin = _origin(move.apply, positions, target)
            positions ^= origin
            route = partial(self._steps, inputs, source, origin, RouteStep(move.name, y))
            if move.name not in TURN_STEPS:
                yield Arrival(placement, None, route)
                return
            from_y, from_x = divmod(origin.bit_length() - 1, stride)
            kick = x - shape.left - from_x + before.left, y - shape.bottom - from_y + before.bottom
            yield Arrival(placement, kick, route)

    def _steps(self, inputs: int, stance: int, position: int, *last: RouteStep) -> list[RouteStep]:
        moves = self._moves
        steps = list(last)
        for earlier in reversed(self._by_inputs[:inputs]):
            source, move = next(
                (source, move)
                for source, positions in earlier.items()
                for move in moves.from_stance(source)
                if move.stance == stance and move.apply(positions) & position
            )
            steps.append(RouteStep(move.name, (position.bit_length() - 1) // moves.stride))
            stance = source
            position = _origin(move.apply, earlier[source], position)
        return steps[::-1]

    def _reached(self) -> Iterator[tuple[int, int, int]]:
        """Yields a number of inputs, a state, and the positions first reached with them, the fewest inputs first."""
        states = len(self.piece.states)
        for inputs, reached in enumerate(self._by_inputs):
            for stance, positions in reached.items():
                yield inputs, stance % states, positions
            if reached and reached is self._by_inputs[-1]:
                self._by_inputs.append(self._next_round())

    def _next_round(self) -> dict[int, int]:
        """The positions that one more input reaches. Once the budget is spent there are none."""
        self._moves.budget = self._budget
        try:
            return self._spread()
        except OverBudget:
            return {}
        finally:
            self._moves.budget = None

    def _spread(self) -> dict[int, int]:
        self._budget.spend(self._moves.cost * len(self._by_inputs[-1]))
        seen = self._seen
        reached: dict[int, int] = {}
        for source, positions in self._by_inputs[-1].items():
            for _, stance, apply in self._moves.from_stance(source):
                if new := apply(positions) & ~seen[stance]:
                    seen[stance] |= new
                    reached[stance] = reached.get(stance, 0) | new
        return reached


def _origin(apply: Callable[[int], int], positions: int, target: int) -> int:
    """One of `positions` from which a move leads to `target`, found by halving the set."""
    while positions & positions - 1:
        middle = (positions.bit_length() + (positions & -positions).bit_length() - 1) // 2
        upper = positions >> middle << middle
        positions = upper if apply(upper) & target else positions ^ upper
    return positions
