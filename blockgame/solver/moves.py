"""Every different thing that can be done with the piece in play, as steps that `sim` takes."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ..engine.game import Game
from ..engine.movement.placements import Placement, RouteStep, Search
from ..engine.movement.spins import Spin, can_spin, judge_spin
from ..engine.rules.inputs import Action


class Move(NamedTuple):
    holds: bool
    search: Search
    placement: Placement
    last_steps: list[RouteStep] | None = None
    """For a spin, the route that ends in its rotation. None means the shortest route."""

    @property
    def route(self) -> list[RouteStep]:
        return self.search.steps_to(self.placement) if self.last_steps is None else self.last_steps


class PlayedMove(NamedTuple):
    move: Move
    actions: list[str]
    spin: Spin | None
    game: Game
    """The game after the move, with the next piece in play."""


def moves(game: Game, *, spins: bool) -> Iterator[Move]:
    """Yield every move, those without hold first. With `spins`, a placement repeats for each spin it can score."""
    yield from _moves_of_piece(game, holds=False, spins=spins)
    if game.may_hold:
        swapped = game.copy()
        if swapped.do(Action.HOLD):
            yield from _moves_of_piece(swapped, holds=True, spins=spins)


def play(game: Game, move: Move) -> PlayedMove:
    """Play a move on a copy of the game, step by step, so that the result is what the engine really does."""
    game = game.copy()
    actions: list[str] = []

    def do(action: str) -> bool:
        done = game.do(action)
        if done:
            actions.append(action)
        return done

    if move.holds:
        do(Action.HOLD.value)
    active = game.active
    assert active
    for name, row in move.route:
        if name.startswith("slide_"):
            while do(name.removeprefix("slide_")):
                pass
        elif name != Action.DOWN:
            do(name)
        while active.y + active.shape.bottom > row and do(Action.DOWN.value):
            pass
    spin = judge_spin(game.current_rules.spins, game.board, active) if active.is_grounded(game.board) else None
    do(Action.PLACE.value)
    return PlayedMove(move, actions, spin, game)


def as_steps(actions: Iterable[str]) -> list[str]:
    """Actions as scenario steps, with repeats merged into counts, as in "left 3"."""
    runs = ((action, len(list(run))) for action, run in groupby(actions))
    return [action if count == 1 else f"{action} {count}" for action, count in runs]


def _moves_of_piece(game: Game, *, holds: bool, spins: bool) -> Iterator[Move]:
    active = game.active
    if active is None or game.over:
        return
    search = Search(game.current_rules, game.speed, game.board, active)
    # Most goals are met by building low, so those are tried first.
    for placement in sorted(search.placements, key=lambda placement: placement.y):
        yield Move(holds, search, placement)
    if spins and can_spin(game.current_rules.spins, active.piece.name):
        yield from _spins(game, search, holds)


def _spins(game: Game, search: Search, holds: bool) -> Iterator[Move]:
    """Yield a move for each kind of spin (none, mini or full) with which a placement that can spin is reached."""
    rules = game.current_rules
    seen = set()
    for arrival in search.arrivals():
        placement = arrival.placement
        resting = placement.as_active(search.piece)
        spin = judge_spin(rules.spins, game.board, replace(resting, last_kick=arrival.kick))
        kind = placement.x, placement.y, search.piece.appearances[placement.orientation], spin
        could_spin = judge_spin(rules.spins, game.board, replace(resting, last_kick=(0, 0)))
        if could_spin and kind not in seen:
            seen.add(kind)
            yield Move(holds, search, placement, arrival.route())
