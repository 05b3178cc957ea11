"""The paced bot's game alone, recorded as it goes."""

from collections.abc import Callable

from ..bot.paced import PlanFollower
from ..engine.game import Game
from ..engine.seat import SeatGame
from ..engine.stream import Input
from ..storage.replay import Replay, Result


class BotSession:
    """It plays a new game until that is over, or until `pieces` have been placed. `seat_bot` makes its player."""

    def __init__(self, game: Game, pieces: int | None, seat_bot: Callable[[SeatGame], PlanFollower]) -> None:
        self.game = game
        self._seat = SeatGame(game)
        self.bot = seat_bot(self._seat)
        self._pieces = pieces

    @property
    def finished(self) -> bool:
        has_enough = self._pieces is not None and self.game.placed >= self._pieces
        return has_enough or self.game.over

    def tick(self) -> None:
        if self.finished:
            return
        self.bot.act()
        if not self.finished:
            self.game.tick()

    def replay(self) -> Replay:
        game = self.game
        inputs = tuple(entry for entry in self._seat.stream if isinstance(entry, Input))
        return Replay(game.rules, game.seed, game.progress.start_level, game.handling, inputs, Result.of(game))
