"""Choosing a placement, and playing it with the actions that a person has."""

from typing import NamedTuple

from ..engine.game import Game
from ..engine.inputs import Action, Button
from ..engine.search import Placement, Search, Step
from .evaluate import Evaluator
from .lookahead import best_with_next_piece, needs_lookahead


class Choice(NamedTuple):
    search: Search
    placement: Placement
    holds: bool
    """It is for the piece that hold would bring."""


def search_in(game: Game) -> Search:
    """For the piece in play."""
    assert game.active
    return Search(game.state.rules, game.speed, game.board, game.active)


def choose(game: Game) -> Choice | None:
    """None between pieces, or if the piece is stuck."""
    if game.active is None or game.over:
        return None
    own = search_in(game)
    searches = [own]
    if swapped := _after_hold(game):
        searches.append(search_in(swapped))
    tallest = max(shape.height for search in searches for shape in search.piece.states)
    evaluator = Evaluator(game.board, game.rules.board.height, tallest)
    if needs_lookahead(game) and own.placements:
        return Choice(own, best_with_next_piece(game, own.placements, evaluator), holds=False)
    choices = []
    for search in searches:
        if best := max(search.placements, key=evaluator.score, default=None):
            choices.append(Choice(search, best, holds=search is not own))
    return max(choices, key=lambda choice: evaluator.score(choice.placement), default=None)


def perform(game: Game, step: Step) -> None:
    if step.name.startswith("slide_"):
        game.slide(step.name.removeprefix("slide_"))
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


def _after_hold(game: Game) -> Game | None:
    """A copy in which hold has been used, if a player can see that this brings another piece, with room for it."""
    assert game.active
    other = game.held or next(iter(game.previews), None)
    if not game.may_hold or other is None or other is game.active.piece:
        return None
    swapped = game.copy()
    swapped.do(Action.HOLD)
    return swapped if swapped.active and swapped.active.fits(swapped.board) else None
