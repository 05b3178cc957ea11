"""Ending a placement with the turn that makes it a spin. The fewest inputs to the same cells may end otherwise."""

from ..engine.game import Game
from ..engine.movement.placements import RouteStep
from ..engine.movement.spins import judge_spin
from .choice import Choice, Twist


def with_best_spin(game: Game, choice: Choice) -> Choice:
    """The same placement, reached by a full spin if possible, or else by a mini. Unchanged if neither is possible."""
    rules = game.current_rules
    search = choice.search
    placement = choice.placement
    at_rest = placement.as_active(search.piece)
    at_rest.last_kick = (0, 0)
    if not judge_spin(rules.spins, game.board, at_rest):
        return choice
    for start, turn in search.turns_into(placement):
        active = start.as_active(search.piece)
        active.turn(game.board, rules.lock, turn)
        if active.cells != at_rest.cells:  # it would still have to fall
            continue
        spin = judge_spin(rules.spins, game.board, active)
        if spin == "full" or (spin and not choice.twist):
            choice = choice._replace(twist=Twist(start, RouteStep(turn, placement.y), spin))
        if spin == "full":
            break
    return choice
