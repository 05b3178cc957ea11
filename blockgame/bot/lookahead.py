"""Keeping a stack that the next piece can cross.

At instant gravity a piece slides along the stack, and a step or a pit can shut it out of half the board. Where it gets
to depends on its shape and its kicks, so the bot tries the next piece rather than guessing from the outline.
"""

import math

from ..engine.game import Game
from ..engine.movement.active import ActivePiece
from ..engine.movement.placements import Placement, Search, falls_at_once
from ..engine.rules.inputs import Action
from .evaluate import Evaluator

_MOST_TRIED = 3
_MARGIN = 6
"""A placement that scores this much below the best is not worth a search."""


def needs_lookahead(game: Game) -> bool:
    """Whether to try the next piece too: at instant gravity, with a preview and no hold. Hold is a cheaper remedy."""
    queue = game.current_rules.queue
    return not queue.hold and queue.previews > 0 and falls_at_once(game.rules, game.speed)


def best_with_next_piece(game: Game, placements: list[Placement], evaluator: Evaluator) -> Placement:
    """Of the few best placements, the one with the highest score once the next piece's best score is added."""
    scored = [(evaluator.score(placement), placement) for placement in placements]
    scored.sort(key=lambda pair: pair[0], reverse=True)
    best_score, best = scored[0]
    close = [(score, placement) for score, placement in scored[:_MOST_TRIED] if score > best_score - _MARGIN]
    if len(close) > 1:
        _, best = max(close, key=lambda pair: pair[0] + _next_score(_after(game, pair[1])))
    return best


def _after(game: Game, placement: Placement) -> Game:
    assert game.active
    x = placement.x - placement.shape.left
    y = placement.y - placement.shape.bottom
    later = game.copy()
    later.state.active = ActivePiece.at(game.active.piece, x, y, placement.orientation)
    later.do(Action.PLACE)
    return later


def _next_score(game: Game) -> float:
    if game.over or game.active is None:
        return math.inf if game.won else -math.inf
    search = Search(game.current_rules, game.speed, game.board, game.active)
    tallest = max(shape.height for shape in search.piece.states)
    evaluator = Evaluator(game.board, game.rules.board.height, tallest)
    return max(map(evaluator.score, search.placements), default=-math.inf)
