"""A whole turn under rules that need playouts, and a way to think about it a little at a time."""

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
    """With `presses`, the choice may begin with one of the ruleset's own buttons."""
    if presses and (button := (yield from helpful_button(game))):
        pressed = after_press(game, button)
        if pressed.over:  # the press wins, so any placement will do
            pressed = game
        if choice := (yield from best_placement(pressed, choices_in(pressed), effort, attacks=attacks)):
            return choice._replace(button=button)
    return (yield from best_placement(game, choices_in(game), effort, attacks=attacks))


class Thinking:
    """It works only when asked to, so a window can give it a little of each frame. The choice is the same."""

    def __init__(self, thought: Thought) -> None:
        self._thought = thought
        self.choice: Choice | None = None
        self.is_done = False

    def work(self, seconds: float = math.inf) -> Choice | None:
        """Returns the choice, once there is one."""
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
