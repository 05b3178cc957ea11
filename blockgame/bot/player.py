"""Choosing a placement, and playing it with the actions that a person has."""

from typing import NamedTuple

from ..engine.game import Game
from ..engine.inputs import Action, Button
from .evaluate import Evaluator
from .search import Placement, Search, Step


class Choice(NamedTuple):
    search: Search
    placement: Placement
    holds: bool
    """It is for the piece that hold would bring."""


def choose(game: Game) -> Choice | None:
    """None between pieces, or if the piece is stuck."""
    if game.active is None or game.over:
        return None
    searches = [Search(game, game.active)]
    other = (game.held or next(iter(game.previews), None)) if game.may_hold else None
    if other and other is not game.active.piece:
        entering = game.entering(other)
        if game.board.fits(entering.shape, entering.x, entering.y):
            searches.append(Search(game, entering))
    tallest = max(shape.height for search in searches for shape in search.piece.states)
    evaluator = Evaluator(game.board, game.rules.board.height, tallest)
    choices = [
        Choice(search, best, search is not searches[0])
        for search in searches
        if (best := max(search.placements, key=evaluator.score, default=None))
    ]
    return max(choices, key=lambda choice: evaluator.score(choice.placement), default=None)


def perform(game: Game, step: Step) -> None:
    if step.name.startswith("slide_"):
        while game.do(step.name.removeprefix("slide_")):
            pass
    elif step.name != "down":
        game.do(step.name)
    while game.active and game.active.y + game.active.shape.bottom > step.row and game.do(Action.DOWN):
        pass


def play_piece(game: Game) -> None:
    """Place one piece, taking no game time but that of dropping it and waiting for the next."""
    placed = game.placed
    if choice := choose(game):
        if choice.holds:
            game.do(Action.HOLD)
        for step in choice.search.steps_to(choice.placement):
            perform(game, step)
    game.do(Action.HARD_DROP)
    if game.placed == placed:  # the game has no hard drop that locks
        game.press(Button.SOFT_DROP)
        while game.placed == placed and not game.over:
            game.tick()
        game.release(Button.SOFT_DROP)
    game.wait_for_piece()
