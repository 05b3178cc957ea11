"""Finesse: placing a piece with no more shifts and turns than it needs."""

from dataclasses import dataclass

from ..board.board import Board
from ..rules.rules import Rules, Speed
from .active import ActivePiece
from .placements import RouteStep, Search


@dataclass(frozen=True, slots=True)
class Approach:
    """How a piece came to where it locked. Judging its finesse takes a search, which can be put off."""

    rules: Rules
    speed: Speed
    board: Board
    """The board before the piece locked."""
    active: ActivePiece

    def is_fault(self) -> bool:
        return self.shorter_route() is not None

    def shorter_route(self) -> list[RouteStep] | None:
        """A way to the same placement with fewer presses, or None. Drops do not count, as gravity can replace them."""
        active = self.active
        if not active.presses:
            return None
        search = Search(self.rules, self.speed, self.board, ActivePiece.at(active.piece, *active.entry))
        placement = search.placement_of(active.cells, active.shape.marks)
        if placement is None:
            return None
        route = search.steps_to(placement)
        needed = sum(step.name != "down" for step in route)
        return route if active.presses > needed else None
