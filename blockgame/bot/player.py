"""Choosing a placement, and playing it with the actions that a person has."""

import math
from itertools import groupby
from operator import itemgetter

from ..engine.game import Game
from ..engine.movement.placements import RouteStep, Search
from ..engine.rules.inputs import Action, Button
from .beam import Effort, best_choice
from .choice import Choice, Chooser, Thought, all_choices, all_searches
from .color_judge import ColorJudge
from .evaluate import Evaluator
from .lookahead import best_with_next_piece, needs_lookahead
from .playout.need import needs_playout
from .playout.thinking import Thinking, think

_GLANCE = Effort(depth=1, positions=40)
"""A search of one preview, small enough for the menu's demo, which must choose within one drawn frame."""
_NO_GLANCE = Effort(depth=0, positions=0)
"""No search of previews, for colour games where trying chains already looks ahead and uses up the time."""
_PLAYOUTS = Effort(depth=1, positions=48)


def choose(game: Game) -> Choice | None:
    """Quickly choose a placement that keeps the bot alive. None between pieces, or if the piece is stuck."""
    return Thinking(ponder(game)).work()


def ponder(game: Game, *, presses: bool = True) -> Thought:
    """`choose` as a generator that can pause. With `presses=False`, the ruleset's special buttons are not used."""
    if needs_playout(game.rules):
        return (yield from think(game, _PLAYOUTS, presses=presses))
    return choose_by_shape(game)


def choose_by_shape(game: Game) -> Choice | None:
    """Choose a placement as if only full rows or matched colours mattered, whatever else the rules say."""
    if game.active is None or game.over:
        return None
    if game.current_rules.match:
        judge = ColorJudge(game)
        return best_choice(game, all_choices(game), judge, _NO_GLANCE if judge.builds_chains else _GLANCE)
    searches = all_searches(game)
    tallest = max(shape.height for search in searches for shape in search.piece.states)
    evaluator = Evaluator(game.board, game.rules.board.height, tallest)
    if needs_lookahead(game) and (placements := searches[0].placements):
        return Choice(searches[0], best_with_next_piece(game, placements, evaluator), holds=False)
    return _best_scored(searches, evaluator)


def _best_scored(searches: list[Search], evaluator: Evaluator) -> Choice | None:
    """The choice with the highest score; of several, the first in `all_choices`.

    Scoring a position is much quicker than finding the way to it. So every resting position is scored first, and a
    search runs only until it has reached the best one.
    """
    scored = [
        (-evaluator.score(candidate), index, candidate)
        for index, search in enumerate(searches)
        for candidate in search.candidates()
    ]
    rank = itemgetter(0, 1)
    for (_, index), tied in groupby(sorted(scored, key=rank), rank):
        if placement := searches[index].first_of(candidate for _, _, candidate in tied):
            return Choice(searches[index], placement, holds=index > 0)
    return None


def perform(game: Game, step: RouteStep) -> None:
    if step.name.startswith("slide_"):
        game.slide(step.name.removeprefix("slide_"))
    elif step.name != "down":
        game.do(step.name)
    while game.active and game.active.y + game.active.shape.bottom > step.row and game.do(Action.DOWN):
        pass


def play_piece(game: Game, chooser: Chooser = choose, last_frame: float = math.inf) -> None:
    """Place one piece, taking no game time but that of dropping it and waiting for the next.

    A ruleset can make either take hours, so a caller in a hurry gives a `last_frame` at which to stop.
    """
    placed = game.placed
    if choice := chooser(game):
        if choice.button:
            game.do(choice.button)
        if choice.holds:
            game.do(Action.HOLD)
        for step in choice.steps:
            perform(game, step)
    game.do(Action.HARD_DROP)
    if game.placed == placed:  # the game has no hard drop that locks
        game.press(Button.SOFT_DROP)
        while game.placed == placed and not game.over and game.frame < last_frame:
            game.tick()
        game.release(Button.SOFT_DROP)
    while game.active is None and not game.over and game.frame < last_frame:
        game.tick()
