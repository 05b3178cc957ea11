"""Choosing the kick for a turn. Play asks about one position, and the search about many at once."""

from typing import Protocol

from .piece import Transition
from .shape import Cell, Shape


class Room(Protocol):
    """Answers for a set of positions, with one bit for each. A Board is the room for a set of one."""

    def fits(self, shape: Shape, x: int, y: int) -> int: ...

    def is_open(self, x: int, y: int) -> int: ...


def choose_kicks(room: Room, transition: Transition, x: int, y: int, positions: int = 1) -> list[tuple[Cell, int]]:
    """Each kick, with the positions for which it is the first that fits. The turn fails for all others."""
    if transition.center_column:
        positions &= ~stopped_by_center(room, transition, x, y)
    chosen = []
    for kick in transition.kicks:
        if winners := positions & room.fits(transition.shape, x + kick[0], y + kick[1]):
            chosen.append((kick, winners))
            positions ^= winners
            if not positions:
                break
    return chosen


def stopped_by_center(room: Room, transition: Transition, x: int, y: int) -> int:
    """The positions whose first cell, in reading order, to block the turn in place is in the middle column."""
    stopped = 0
    unblocked = -1
    for dx, dy in transition.shape.cells:
        still_unblocked = unblocked & room.is_open(x + dx, y + dy)
        if dx == 0:
            stopped |= unblocked ^ still_unblocked
        unblocked = still_unblocked
    return stopped
