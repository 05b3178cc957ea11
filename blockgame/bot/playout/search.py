"""Choosing a placement by playing it out, with the best few followed through the previews."""

from collections.abc import Generator, Hashable
from operator import attrgetter
from typing import NamedTuple

from ...engine.game import Game
from ..beam import Effort
from ..choice import Choice, Thought, all_choices
from ..evaluate import Evaluator
from .copies import imagined, played_out
from .judge import Outcome, PlayoutJudge

_MOST_CHOICES = 140
"""The most placements played out for one piece. A wide board offers more, and the tidiest are then taken."""
_FIRST_CHOICES = 28
_LATER_CHOICES = 8
"""How many of the tidiest placements a row game tries: for the piece in play, and for each later piece.

The best is nearly always among them. In a colour game it may be any placement, so these limits do not apply.
"""
_FEWEST_LINES = 2
"""The fewest lines of play worth following to the next piece. Fewer would leave nothing to compare."""
_PATIENCE = 0.9
"""The discount on a gain for each piece that it lies ahead. Without one, a reward could be put off for ever."""


class _Line(NamedTuple):
    worth: float
    earned: float
    outcome: Outcome
    first: Choice
    is_finished: bool = False
    """Whether this line of play has ended: the game is over, or the rules have laid a new board."""


class Playouts:
    """The steps of the search in one game, which match those of `Beam`. They pause after each playout."""

    def __init__(self, game: Game, *, attacks: bool) -> None:
        self._start = imagined(game)
        self._judge = PlayoutJudge(self._start, attacks=attacks)

    def begin(self, choices: list[Choice], *also: Choice) -> Generator[None, None, list[_Line]]:
        """A line of one piece for each of the likelier choices, and last of all for each of `also`."""
        start = self._start
        judge = self._judge
        enough = _FIRST_CHOICES if judge.wants_tidiness else _MOST_CHOICES
        tried: list[tuple[Choice, Outcome]] = []
        yield
        for choice in tidiest(start, choices, _MOST_CHOICES):
            if len(tried) >= enough and not all(outcome.is_lost for _, outcome in tried):
                break
            yield
            tried.append((choice, judge.outcome(played_out(start, choice))))
        tried += [(choice, judge.outcome(played_out(start, choice))) for choice in also]
        judge.calibrate(outcome for _, outcome in tried)
        lines = []
        for choice, outcome in tried:
            yield
            lines.append(_extended(_Line(0, 0, judge.start, choice), outcome, judge, share=1))
        return lines

    def deepen(self, lines: list[_Line], layer: int, positions: float) -> Generator[None, None, list[_Line]]:
        """Add a piece to the best lines, until so many are played out."""
        longer: list[_Line] = []
        for line in sorted(lines, key=attrgetter("worth"), reverse=True):
            # While every line so far loses, the search goes on beyond its share.
            is_hopeless = all(other.outcome.is_lost for other in longer)
            if len(longer) >= (2 * positions if is_hopeless else positions):
                break
            yield
            game = line.outcome.game
            choices = [] if line.is_finished else all_choices(game)
            if not choices:
                longer.append(line)
            yield
            for choice in tidiest(game, choices, _MOST_CHOICES if game.rules.match else _LATER_CHOICES):
                yield
                outcome = self._judge.outcome(played_out(game, choice))
                longer.append(_extended(line, outcome, self._judge, _PATIENCE**layer))
        return longer or lines


def best_placement(game: Game, choices: list[Choice], effort: Effort, *, attacks: bool = False) -> Thought:
    """Find the best of `choices`, pausing after each playout. `effort.positions` limits playouts of later pieces."""
    if not choices:
        return None
    playouts = Playouts(game, attacks=attacks)
    lines = yield from playouts.begin(choices)
    depth = min(effort.depth, pieces_in_sight(game))
    if game.rules.match:
        depth = min(depth, effort.positions // (_FEWEST_LINES * len(lines)))
    for layer in range(1, depth + 1):
        lines = yield from playouts.deepen(lines, layer, effort.positions // depth)
    return max(lines, key=attrgetter("worth")).first


def tidiest(game: Game, choices: list[Choice], most: int) -> list[Choice]:
    """The `most` best choices by the quick row evaluator. Choices that fill the same cells count as one."""
    distinct: dict[Hashable, Choice] = {}
    for choice in choices:
        distinct.setdefault(_cells_laid(choice), choice)
    tallest = max((choice.placement.shape.height for choice in choices), default=0)
    evaluator = Evaluator(game.board, game.rules.board.height, tallest)
    return sorted(distinct.values(), key=lambda choice: evaluator.score(choice.placement), reverse=True)[:most]


def _cells_laid(choice: Choice) -> Hashable:
    """A key that is equal for choices with the same result, even if parts of one colour have swapped positions."""
    piece = choice.search.piece
    placement = choice.placement
    if not piece.colors:
        return choice.holds, placement
    return choice.holds, frozenset(placement.as_active(piece).blocks.items())


def pieces_in_sight(game: Game) -> int:
    """How many previews the search can use. If the hold slot is empty, the first hold uses up one."""
    queue = game.current_rules.queue
    return max(0, len(game.previews) - (queue.hold and game.held is None))


def _extended(line: _Line, outcome: Outcome, judge: PlayoutJudge, share: float) -> _Line:
    earned = line.earned + share * (judge.gain(outcome) - judge.gain(line.outcome))
    if outcome.finishes_board(line.outcome):  # the next board would come anyway, so its flaws do not count
        return _Line(earned, earned, outcome, line.first, is_finished=True)
    return _Line(earned + judge.promise(outcome.game), earned, outcome, line.first, outcome.game.over)
