"""Choosing a placement by playing it out, with the best few followed through the previews."""

from collections.abc import Generator
from operator import attrgetter
from typing import NamedTuple

from ...engine.game import Game
from ..beam import Effort
from ..choice import Choice, Thought, all_choices
from ..evaluate import Evaluator
from .copies import imagined, played_out
from .judge import Outcome, PlayoutJudge

_MOST_CHOICES = 140
"""A wide board offers more, and only the tidiest are then played out."""
_MOST_LATER_CHOICES = 10
"""Likewise for a later piece, where rows clear. Where colours do, the tidiest are not the best."""
_PATIENCE = 0.9
"""What is gained one piece later is worth this share, or a reward could be put off for ever."""


class _Line(NamedTuple):
    worth: float
    gained: float
    """As the judge counts it, with no regard to when."""
    earned: float
    game: Game
    first: Choice


def best_placement(game: Game, choices: list[Choice], effort: Effort, *, attacks: bool = False) -> Thought:
    """It pauses after each playout. `effort.positions` counts those for later pieces."""
    if not choices:
        return None
    start = imagined(game)
    judge = PlayoutJudge(start, attacks=attacks)
    choices = tidiest(start, choices, _MOST_CHOICES)
    outcomes = []
    for choice in choices:
        yield
        outcomes.append(judge.outcome(played_out(start, choice)))
    judge.calibrate(outcomes)
    lines = []
    for choice, outcome in zip(choices, outcomes, strict=True):
        yield
        lines.append(_extended(_Line(0, 0, 0, start, choice), outcome, judge, share=1))
    depth = min(effort.depth, _pieces_in_sight(game))
    for layer in range(1, depth + 1):
        lines = yield from _next_layer(lines, judge, effort.positions // depth, _PATIENCE**layer)
    return max(lines, key=attrgetter("worth")).first


def tidiest(game: Game, choices: list[Choice], most: int) -> list[Choice]:
    """The best few as if whole rows cleared, which is quick to tell."""
    if len(choices) <= most:
        return choices
    tallest = max(choice.placement.shape.height for choice in choices)
    evaluator = Evaluator(game.board, game.rules.board.height, tallest)
    return sorted(choices, key=lambda choice: evaluator.score(choice.placement), reverse=True)[:most]


def _pieces_in_sight(game: Game) -> int:
    """The first use of hold takes one of the previews."""
    queue = game.current_rules.queue
    return max(0, len(game.previews) - (queue.hold and game.held is None))


def _next_layer(
    lines: list[_Line], judge: PlayoutJudge, playouts: int, share: float
) -> Generator[None, None, list[_Line]]:
    longer: list[_Line] = []
    for line in sorted(lines, key=attrgetter("worth"), reverse=True):
        # While every line so far loses, the search goes on beyond its share.
        has_hope = any(other.game.won or not other.game.over for other in longer)
        if len(longer) >= (playouts if has_hope else 2 * playouts):
            break
        yield
        choices = all_choices(line.game)
        if not choices:
            longer.append(line)
        most = _MOST_CHOICES if line.game.rules.match else _MOST_LATER_CHOICES
        for choice in tidiest(line.game, choices, most):
            yield
            longer.append(_extended(line, judge.outcome(played_out(line.game, choice)), judge, share))
    return longer or lines


def _extended(line: _Line, outcome: Outcome, judge: PlayoutJudge, share: float) -> _Line:
    gained = judge.gain(outcome)
    earned = line.earned + share * (gained - line.gained)
    return _Line(earned + judge.promise(outcome.game), gained, earned, outcome.game, line.first)
