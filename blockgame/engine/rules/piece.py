"""A piece: its shape in each orientation, which rulesets call its states, and the rotations between those.

Start with `Piece.states` and `Piece.transitions`. The rest is cached facts for colour games and for searches.
"""

import copy
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Literal

from .curve import Curve
from .declare import Color
from .formula import Number
from .kick_conditions import Condition
from .kicks import IN_PLACE, TURN_STEPS, KickTable, Run, Turn, runs_in
from .pattern import PLAIN
from .shape import FIRST_MARK, Cell, Shape

Method = Literal["matrix", "table"]


@dataclass(frozen=True, slots=True)
class Transition:
    """One rotation from one orientation, with the kicks that it tries."""

    before: Shape
    orientation: int
    shape: Shape
    starts_in_place: bool
    """Whether the kick list begins with an unconditional [0, 0], as most do."""
    runs: tuple[Run, ...]
    """The rest of the kick list."""
    center_column: bool
    """Whether the centre column rule of ARS applies: see `rotation.stopped_by_center`."""
    is_conditional: bool

    @property
    def kicks(self) -> tuple[Cell, ...]:
        """Every offset in order, whatever its condition."""
        return tuple(offset for _, offsets in self._all_runs for offset in offsets)

    @property
    def cost(self) -> int:
        """The units of work that evaluating all the conditions in the kick list takes."""
        return sum(condition.formula.cost for condition, _ in self.runs if condition)

    @property
    def conditions(self) -> tuple[Condition | None, ...]:
        """The condition of each offset in `kicks`, or None where it has none."""
        return tuple(condition for condition, offsets in self._all_runs for _ in offsets)

    @property
    def _all_runs(self) -> tuple[Run, ...]:
        return ((None, IN_PLACE), *self.runs) if self.starts_in_place else self.runs


@dataclass(frozen=True)
class Piece:
    """One kind of piece. Both rotation methods end as a list of states, so the engine need not know which was used."""

    name: str
    states: tuple[Shape, ...]
    """The shape in each orientation, in clockwise order, starting with the one in which it spawns."""
    half_pivot: bool
    """Whether the piece turns about a corner between cells, [0.5, 0.5], and not about the cell [0, 0]."""
    method: Method
    kicks: KickTable
    color: Color
    weight: int | Curve = 1
    """Its share in the deal. It is a curve only if it changes."""
    spawn_offset: Cell = (0, 0)
    colors: str = ""
    """In a colour game, once the piece has been dealt: the colour's letter for each of its parts."""
    kinds: tuple[str, ...] = ()
    """The kind of each cell of the first state, in reading order. Empty if all the cells are plain."""
    numbers: tuple[Number, ...] = ()
    """The number `n` of each of those cells, once the piece has been dealt."""

    @cached_property
    def parts(self) -> int:
        """How many separately coloured parts the piece has in a colour game."""
        return max(1, len({mark for shape in self.states for mark in shape.marks}))

    def painted(self, colors: str) -> "Piece":
        """A copy with these colours. Unlike `dataclasses.replace`, copying shares the cached properties."""
        assert self.transitions  # compute them now, so that every copy shares them
        piece = copy.copy(self)
        object.__setattr__(piece, "colors", colors)
        return piece

    def with_cells(self, kinds: tuple[str, ...], numbers: tuple[Number, ...]) -> "Piece":
        """A copy whose cells have these kinds and numbers."""
        assert self.origins
        piece = self.painted(self.colors)
        object.__setattr__(piece, "kinds", kinds)
        object.__setattr__(piece, "numbers", numbers)
        return piece

    @property
    def appearances(self) -> Sequence[Hashable]:
        """For each state, a value for comparing looks. It covers the cells, colours and kinds, but not the position."""
        if not self.kinds:
            return self._plain_appearances
        cells = list(zip_longest(self.kinds, self.numbers))
        inside = (tuple(None if origin is None else cells[origin] for origin in origins) for origins in self.origins)
        return list(zip(self._plain_appearances, inside, strict=True))

    @cached_property
    def _plain_appearances(self) -> tuple[Hashable, ...]:
        return tuple(shape.appearance for shape in self.states)

    @cached_property
    def origins(self) -> tuple[tuple[int | None, ...], ...]:
        """For each cell of each state, its index among the cells of the first state; None if it has no counterpart."""
        return tuple(_origins(self.states[0], shape, turns) for turns, shape in enumerate(self.states))

    def colored(self, shape: Shape, x: int = 0, y: int = 0) -> dict[Cell, str]:
        """The cells of one of the piece's states, each with its colour's letter, or "#" outside a colour game."""
        if not self.colors:
            return dict.fromkeys(shape.at(x, y), PLAIN)
        return {(x + dx, y + dy): self.colors[ord(mark) - ord(FIRST_MARK)] for (dx, dy), mark in shape.marked.items()}

    @cached_property
    def transitions(self) -> tuple[dict[str, Transition], ...]:
        """Every rotation of the piece: `transitions[0]["cw"]` turns it clockwise from its first state."""
        states = range(len(self.states))
        return tuple({turn: self._transition(source, turn) for turn in TURN_STEPS} for source in states)

    def _transition(self, source: int, turn: Turn) -> Transition:
        target = (source + TURN_STEPS[turn]) % len(self.states)
        kicks = self.kicks.kicks(turn, source, target, self.states)
        starts_in_place = kicks[:1] == IN_PLACE
        runs = runs_in(kicks[1:] if starts_in_place else kicks)
        is_conditional = any(condition for condition, _ in runs)
        # A pivot between two columns leaves the box without a middle one.
        center_column = self.kicks.center_column and not self.half_pivot
        return Transition(
            self.states[source], target, self.states[target], starts_in_place, runs, center_column, is_conditional
        )

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """The different conditions in all the piece's kick lists."""
        runs = (run for turns in self.transitions for transition in turns.values() for run in transition.runs)
        return tuple(dict.fromkeys(condition for condition, _ in runs if condition))

    @cached_property
    def most_kicks(self) -> int:
        """The number of offsets in the piece's longest kick list."""
        return max(len(transition.kicks) for turns in self.transitions for transition in turns.values())

    @cached_property
    def counts_climbs(self) -> bool:
        """Whether a kick condition reads `climbs`, the number of upward kicks so far."""
        return any("climbs" in condition.formula.variables for condition in self.conditions)

    @cached_property
    def reach(self) -> int:
        """The most columns that a rotation can move one of the piece's cells, or that a kick condition can look."""
        kicked = [x for turns in self.transitions for transition in turns.values() for x, _ in transition.kicks]
        probed = [probe.distance for condition in self.conditions for probe in condition.probes]
        return self.span + max(map(abs, kicked + probed), default=0)

    @property
    def span(self) -> int:
        """The side of the smallest square, centred on the pivot, that holds every state."""
        edges = (edge for shape in self.states for edge in (shape.left, shape.right, shape.bottom, shape.top))
        return max(abs(2 * edge - self.half_pivot) for edge in edges) + 1

    @property
    def square(self) -> tuple[int, int, int, int]:
        """The left, bottom, width and height of the square that `span` measures."""
        corner = -((self.span - 1) // 2)
        return corner, corner, self.span, self.span

    @cached_property
    def pivot_row(self) -> int:
        """The row of the spawn state that is nearest the pivot; the higher of two."""
        return min((y for _, y in self.states[0].cells), key=lambda y: (abs(2 * y - self.half_pivot), -y))


def _origins(first: Shape, shape: Shape, turns: int) -> tuple[int | None, ...]:
    """For each cell of `shape`, the index of the matching cell in the state `first`.

    If `shape` is `first` rotated, cells are matched by that rotation. Otherwise they are matched in order by colour.
    """
    numbered = Shape.from_marks({cell: chr(number) for number, cell in enumerate(first.cells)})
    for _ in range(turns):
        numbered = numbered.turned(half_pivot=False)
    marks = list(first.marked.values())
    origins = tuple(map(ord, numbered.marks))
    if numbered.masks == shape.masks and [marks[origin] for origin in origins] == list(shape.marked.values()):
        return origins
    unpaired: dict[str, list[int]] = {}
    for number, mark in enumerate(marks):
        unpaired.setdefault(mark, []).append(number)
    return tuple(unpaired[mark].pop(0) if unpaired.get(mark) else None for mark in shape.marked.values())


def matrix_states(first: Shape, half_pivot: bool) -> tuple[Shape, ...]:
    """The four states of the matrix method: the first, and three quarter turns of it."""
    states = [first]
    for _ in range(3):
        states.append(states[-1].turned(half_pivot))
    return tuple(states)
