"""Looking ahead through the previews and hold, by a beam search.

A line of play is worth what its pieces have earned, plus what its last position promises. Each layer places one more
piece, after the best lines of the layer before, for as long as its share of the budget lasts.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from ..engine.game import Game
from ..engine.rules.piece import Piece
from .choice import Choice, kind_of

Position = TypeVar("Position", bound=Hashable)

_PATIENCE = 0.98
"""The discount on a reward for each piece that it lies ahead. Without one, a reward could be put off for ever."""


class Judge(Protocol[Position]):
    """The rules as the search sees them. An outcome is (new position, reward earned, estimated future value)."""

    def after_choice(self, choice: Choice) -> tuple[Position, float, float]:
        """The outcome of a choice in the game as it stands."""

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


class _Line(NamedTuple, Generic[Position]):
    worth: float
    earned: float
    position: Position
    hand: _Hand
    first: Choice


def best_choice(game: Game, choices: Sequence[Choice], judge: Judge[Position], effort: Effort) -> Choice | None:
    if not choices:
        return None
    previews = game.previews
    lines = [_first_line(game, choice, judge) for choice in choices]
    depth = min(effort.depth, len(previews))
    for layer in range(1, depth + 1):
        lines.sort(key=attrgetter("worth"), reverse=True)
        longer: dict[Hashable, _Line[Position]] = {}
        judged = 0
        for line in lines:
            if judged * depth >= effort.positions:
                break
            for piece, hand in _plays(line.hand, previews, may_hold=game.current_rules.queue.hold):
                judged += _extend(line, judge.outcomes(line.position, piece), hand, _PATIENCE**layer, longer)
        if not longer:
            break
        lines = list(longer.values())
    return max(lines, key=attrgetter("worth")).first


def _first_line(game: Game, choice: Choice, judge: Judge[Position]) -> _Line[Position]:
    assert game.active
    hand = _Hand(game.held, 0)
    if choice.holds:
        hand = _Hand(game.active.piece, 0 if game.held else 1)
    position, earned, promise = judge.after_choice(choice)
    return _Line(earned + promise, earned, position, hand, choice)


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
    line: _Line[Position],
    outcomes: Iterable[tuple[Position, float, float]],
    hand: _Hand,
    share: float,
    longer: dict[Hashable, _Line[Position]],
) -> int:
    """Add the outcomes to `longer`, which keeps the best way to each position. Returns how many there were."""
    held = hand.held and kind_of(hand.held)
    count = 0
    for position, reward, promise in outcomes:
        count += 1
        earned = line.earned + reward * share
        rival = longer.get((position, held))
        if rival is None or earned > rival.earned:
            longer[position, held] = _Line(earned + promise, earned, position, hand, line.first)
    return count
