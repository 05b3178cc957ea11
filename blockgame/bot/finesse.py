"""Counting the pieces that a player placed with more key presses than they needed."""

from ..engine import events
from ..engine.game import Game
from ..engine.inputs import Button
from .search import Search

_STEERING = (Button.LEFT, Button.RIGHT, Button.CW, Button.CCW, Button.HALF)


class Finesse:
    """Shifts and turns count; drops do not, since gravity may do their work."""

    def __init__(self) -> None:
        self.faults = 0
        self._search: Search | None = None
        self._presses = 0

    def begin_piece(self, game: Game) -> None:
        self._search = Search(game, game.active) if game.active else None
        self._presses = 0

    def press(self, button: Button) -> None:
        self._presses += button in _STEERING

    def judge(self, lock: events.Locked) -> None:
        if self._search and (placement := self._search.placement_of(lock.cells)):
            needed = sum(step.name != "down" for step in self._search.steps_to(placement))
            self.faults += self._presses > needed
