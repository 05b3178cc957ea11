"""The paced bot's game, recorded as it goes."""

from fractions import Fraction

from ..bot.choice import Chooser
from ..bot.paced import PacedPlayer
from ..bot.player import choose
from ..engine.game import Game
from ..storage.replay import Replay, Result
from .recording import Recording


class BotSession:
    """It plays a new game until that is over, or until `pieces` have been placed."""

    def __init__(self, game: Game, pace: Fraction, pieces: int | None, chooser: Chooser = choose) -> None:
        self.game = game
        self._player = PacedPlayer(game, pace, chooser)
        self._pieces = pieces
        self._recording = Recording()

    @property
    def finished(self) -> bool:
        has_enough = self._pieces is not None and self.game.placed >= self._pieces
        return has_enough or self.game.over

    def tick(self) -> None:
        if self.finished:
            return
        for button, pressed in self._player.act():
            self._recording.add_input(self.game.frame, button, pressed)
        if not self.finished:
            self.game.tick()

    def replay(self) -> Replay:
        game = self.game
        inputs = self._recording.entries()
        return Replay(game.rules, game.seed, game.progress.start_level, game.handling, inputs, Result.of(game))
