"""Counting the pieces that a player placed with more key presses than they needed."""

import copy
from collections.abc import Callable
from functools import partial

from ..engine import events
from ..engine.game import Game
from ..engine.inputs import Button
from ..engine.shape import Cell
from .search import Search

_STEERING = (Button.LEFT, Button.RIGHT, Button.CW, Button.CCW, Button.HALF)


class Finesse:
    """Shifts and turns count; drops do not, since gravity may do their work."""

    def __init__(self) -> None:
        self._faults = self._presses = 0
        self._search: Callable[[], Search] | None = None
        self._unjudged: list[tuple[Callable[[], Search], list[Cell], int]] = []

    @property
    def faults(self) -> int:
        self.catch_up()
        return self._faults

    def begin_piece(self, game: Game) -> None:
        self._search = partial(Search, game, copy.copy(game.active), game.board.snapshot()) if game.active else None
        self._presses = 0

    def press(self, button: Button) -> None:
        self._presses += button in _STEERING

    def end_piece(self, lock: events.Locked) -> None:
        """The search is put off, because the frame of a lock is the busiest there is."""
        if self._search and self._presses:
            self._unjudged.append((self._search, lock.cells, self._presses))

    def catch_up(self) -> None:
        while self._unjudged:
            make_search, cells, presses = self._unjudged.pop()
            search = make_search()
            if placement := search.placement_of(cells):
                self._faults += presses > sum(step.name != "down" for step in search.steps_to(placement))
