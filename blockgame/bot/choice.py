"""What the bot may choose from: the placements of the piece in play, and of the one that hold would bring."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from ..engine.game import Game
from ..engine.movement.placements import Placement, RouteStep, Search
from ..engine.movement.spins import Spin
from ..engine.rules.inputs import Action, Button
from ..engine.rules.piece import Piece
from ..engine.rules.shape import Cell


class Twist(NamedTuple):
    """The final rotation that makes a placement count as a spin."""

    start: Placement
    turn: RouteStep
    spin: Spin


class Choice(NamedTuple):
    search: Search
    placement: Placement
    holds: bool
    """Whether to press hold first. The placement is then for the piece that hold brings."""
    twist: Twist | None = None
    button: Button | None = None
    """One of the ruleset's special buttons, to press before anything else."""

    @property
    def spin(self) -> Spin | None:
        return self.twist.spin if self.twist else None

    @property
    def steps(self) -> list[RouteStep]:
        """The moves that lead to the placement. After them, the piece only has to be dropped."""
        if self.twist:
            return [*self.search.steps_to_turn(self.twist.start), self.twist.turn]
        return self.search.steps_to(self.placement)

    @property
    def marked(self) -> dict[Cell, str]:
        """Where the piece's cells should lock, each with its colour."""
        x, y, shape, _, _ = self.placement
        return self.search.piece.colored(shape, x - shape.left, y - shape.bottom)


Chooser = Callable[[Game], Choice | None]
Thought = Generator[None, None, Choice | None]
"""A generator that works out a choice. It yields wherever the work can be paused, and returns the choice."""


def search_in(game: Game) -> Search:
    """The search for every placement of the piece in play."""
    assert game.active
    return Search(game.current_rules, game.speed, game.board, game.active)


def after_hold(game: Game) -> Game | None:
    """A copy of the game after hold. None unless hold visibly brings a different piece, and that piece fits."""
    assert game.active
    other = game.held or next(iter(game.previews), None)
    if not game.may_hold or other is None or kind_of(other) == kind_of(game.active.piece):
        return None
    swapped = game.copy()
    swapped.do(Action.HOLD)
    return swapped if swapped.active and swapped.active.fits(swapped.board) else None


def all_searches(game: Game) -> list[Search]:
    """The search for the piece in play, and then that for the hold piece, if there is one. Empty between pieces."""
    if game.active is None or game.over:
        return []
    return [search_in(playing) for playing in (game, after_hold(game)) if playing]


def all_choices(game: Game) -> list[Choice]:
    """Every placement of the piece in play and of the hold piece. Empty between pieces, or if the piece is stuck."""
    searches = all_searches(game)
    return [Choice(each, placement, each is not searches[0]) for each in searches for placement in each.placements]


def kind_of(piece: Piece) -> tuple[object, ...]:
    """A key that is equal for pieces that play alike."""
    return piece.name, piece.colors, piece.kinds, piece.numbers
