"""Choosing a whole move (special button and placement) by playouts, and running that search in slices of time."""

import math
import time
from collections.abc import Callable

from ...engine.game import Game
from ..beam import Effort
from ..choice import Choice, Thought, all_choices
from .buttons import after_press, helpful_button
from .search import best_placement


def think(
    game: Game,
    effort: Effort,
    choices_in: Callable[[Game], list[Choice]] = all_choices,
    *,
    attacks: bool = False,
    presses: bool = True,
) -> Thought:
    """Choose a placement by playouts. With `presses`, the choice may begin with a ruleset's special button."""
    if presses and (button := (yield from helpful_button(game))):
        pressed = after_press(game, button)
        if pressed.over:  # the press wins, so any placement will do
            pressed = game
        if choice := (yield from best_placement(pressed, choices_in(pressed), effort, attacks=attacks)):
            return choice._replace(button=button)
    return (yield from best_placement(game, choices_in(game), effort, attacks=attacks))


class Thinking:
    """Runs a `Thought` in slices of time, so a window can spread it over frames. Slicing does not change the choice."""

    def __init__(self, thought: Thought) -> None:
        self._thought = thought
        self.choice: Choice | None = None
        self.is_done = False

    def work(self, seconds: float = math.inf) -> Choice | None:
        """Think for about `seconds` at most. Returns the choice, or None if there is none yet."""
        deadline = time.perf_counter() + seconds
        try:
            while not self.is_done:
                next(self._thought)
                if time.perf_counter() >= deadline:
                    break
        except StopIteration as end:
            self.choice = end.value
            self.is_done = True
        return self.choice
