"""The bot at a pace that can be watched."""

from ..engine.game import Game
from ..engine.inputs import Action, Button
from ..engine.shape import Cell
from .player import choose, perform, search_in


class Performer:
    """Runs the game frame by frame, so gravity is at work between its inputs."""

    def __init__(self, game: Game, frames_per_input: int = 5) -> None:
        self.game = game
        self._pause = frames_per_input
        self._target: list[Cell] | None = None
        self._placed = game.placed

    def tick(self) -> None:
        game = self.game
        if game.placed != self._placed:
            self._placed = game.placed
            self._target = None
            game.release(Button.SOFT_DROP)
        # Under fast gravity there is no time to be leisurely.
        hurried = game.speed.rows * self._pause > game.speed.frames
        if game.active and not game.over and (hurried or game.frame % self._pause == 0):
            self._act()
        game.tick()

    def _act(self) -> None:
        game = self.game
        # Searched afresh for each input, as the piece has fallen since the last.
        search = search_in(game)
        placement = search.placement_of(self._target) if self._target else None
        if placement is None and (choice := choose(game)):
            search = choice.search
            placement = choice.placement
            self._target = placement.cells
            if choice.holds:
                game.do(Action.HOLD)
                return
        if placement and (steps := search.steps_to(placement)):
            perform(game, steps[0])
        elif not game.do(Action.HARD_DROP):
            game.press(Button.SOFT_DROP)
