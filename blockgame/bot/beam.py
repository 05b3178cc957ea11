"""Looking ahead through the previews and hold, by a beam search.

A line of play is worth what its pieces have earned, plus what its last position promises. Each layer places one more
piece, after the best lines of the layer before, for as long as its share of the budget lasts.
"""

from collections.abc import Generator, Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from ..engine.game import Game
from ..engine.rules.piece import Piece
from .choice import Choice, kind_of

Position = TypeVar("Position", bound=Hashable)
_Result = TypeVar("_Result")

_PATIENCE = 0.98
"""The discount on a reward for each piece that it lies ahead. Without one, a reward could be put off for ever."""
_OUTCOMES_A_STEP = 10


class Judge(Protocol[Position]):
    """The rules as the search sees them. An outcome is (new position, reward earned, estimated future value)."""

    @property
    def start(self) -> Position:
        """The position of the game as it stands."""

    def after_choice(self, position: Position, choice: Choice) -> tuple[Position, float, float]:
        """The outcome of a choice that the engine's exact search found in `position`."""

    def outcomes(self, position: Position, piece: Piece) -> Iterable[tuple[Position, float, float]]:
        """The outcome of each placement of `piece` in `position`; none if the game is lost."""


class Effort(NamedTuple):
    depth: int
    """The most previews to search through."""
    positions: int
    """How many positions to judge beyond the first move. A count, unlike a time limit, makes games repeatable."""


class _Hand(NamedTuple):
    held: Piece | None
    dealt: int
    """The number of previews used up."""


class Line(NamedTuple, Generic[Position]):
    """A line of play, with the choice that begins it."""

    worth: float
    earned: float
    position: Position
    hand: _Hand
    first: Choice


class Beam(Generic[Position]):
    """The steps of the search in one game. `begin` and `deepen` are generators, which yield where they can pause."""

    def __init__(self, game: Game, judge: Judge[Position]) -> None:
        assert game.active
        self._judge = judge
        self._previews = game.previews
        self._may_hold = game.current_rules.queue.hold
        self._hand = _Hand(game.held, 0)
        self._hand_after_hold = _Hand(game.active.piece, 0 if game.held else 1)

    def begin(self, choices: Sequence[Choice], *also: Choice) -> Generator[None, None, list[Line[Position]]]:
        """A line of one piece for each choice, and last of all for each of `also`."""
        lines = []
        for choice in (*choices, *also):
            yield
            position, earned, promise = self._judge.after_choice(self._judge.start, choice)
            hand = self._hand_after_hold if choice.holds else self._hand
            lines.append(Line(earned + promise, earned, position, hand, choice))
        return lines

    def deepen(
        self, lines: list[Line[Position]], layer: int, positions: float
    ) -> Generator[None, None, list[Line[Position]]]:
        """Add a piece to the best lines, until so many positions are judged. If none can go on, they all stay."""
        longer: dict[Hashable, Line[Position]] = {}
        judged = 0
        for line in sorted(lines, key=attrgetter("worth"), reverse=True):
            if judged >= positions:
                break
            for piece, hand in _plays(line.hand, self._previews, may_hold=self._may_hold):
                outcomes = self._judge.outcomes(line.position, piece)
                judged += yield from _extend(line, outcomes, hand, _PATIENCE**layer, longer)
        return list(longer.values()) or lines

    def follow(self, line: Line[Position], layer: int, choice: Choice) -> Line[Position] | None:
        """The line with one given choice added. None if that choice's piece is not in sight."""
        for piece, hand in _plays(line.hand, self._previews, may_hold=self._may_hold):
            if kind_of(piece) == kind_of(choice.search.piece):
                position, reward, promise = self._judge.after_choice(line.position, choice)
                earned = line.earned + reward * _PATIENCE**layer
                return Line(earned + promise, earned, position, hand, line.first)
        return None


def best_choice(game: Game, choices: Sequence[Choice], judge: Judge[Position], effort: Effort) -> Choice | None:
    if not choices:
        return None
    beam = Beam(game, judge)
    lines = finished(beam.begin(choices))
    depth = min(effort.depth, len(game.previews))
    for layer in range(1, depth + 1):
        lines = finished(beam.deepen(lines, layer, effort.positions / depth))
    return max(lines, key=attrgetter("worth")).first


def finished(work: Generator[None, None, _Result]) -> _Result:
    """Run a generator without pausing, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            return cast(_Result, end.value)


def _plays(hand: _Hand, previews: Sequence[Piece], *, may_hold: bool) -> Iterator[tuple[Piece, _Hand]]:
    """Yield each known piece that could be placed next, with the hold slot and preview count that it leaves."""
    held, dealt = hand
    if dealt >= len(previews):
        if held:  # whatever comes can be swapped for it
            yield held, _Hand(None, dealt)
        return
    coming = previews[dealt]
    yield coming, _Hand(held, dealt + 1)
    if not may_hold:
        return
    if held is None:
        if dealt + 1 < len(previews):
            yield previews[dealt + 1], _Hand(coming, dealt + 2)
    elif kind_of(held) != kind_of(coming):
        yield held, _Hand(coming, dealt + 1)


def _extend(
    line: Line[Position],
    outcomes: Iterable[tuple[Position, float, float]],
    hand: _Hand,
    share: float,
    longer: dict[Hashable, Line[Position]],
) -> Generator[None, None, int]:
    """Add the outcomes to `longer`, which keeps the best way to each position. Returns how many there were."""
    held = hand.held and kind_of(hand.held)
    count = 0
    for position, reward, promise in outcomes:
        if count % _OUTCOMES_A_STEP == 0:
            yield
        count += 1
        earned = line.earned + reward * share
        rival = longer.get((position, held))
        if rival is None or earned > rival.earned:
            longer[position, held] = Line(earned + promise, earned, position, hand, line.first)
    return count
