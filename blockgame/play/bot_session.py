"""A bot's single-player game, played by key presses: at full speed, or slightly ahead of someone watching."""

from collections.abc import Callable

from ..bot.paced import PlanFollower
from ..engine.game import Game
from ..engine.seat import SeatGame
from ..storage.replay import Replay, Result, SeatReplay
from .versus.lineup import Bot
from .versus.pool import BotPool, PooledPlayer


class BotSession:
    """Lets a bot play a new game until it ends, or until `pieces` are placed. `seat_bot` creates the bot."""

    def __init__(self, game: Game, pieces: int | None, seat_bot: Callable[[SeatGame], PlanFollower]) -> None:
        self.game = game
        self.player = SeatGame(game)
        self.bot = seat_bot(self.player)
        self._pieces = pieces

    @property
    def finished(self) -> bool:
        has_enough = self._pieces is not None and self.game.placed >= self._pieces
        return has_enough or self.game.over

    def tick(self) -> None:
        if not self.finished:
            self.bot.act()
        if not self.finished:
            self.game.tick()

    def replay(self) -> Replay:
        return Replay.of_game(self.player)


class WatchedBot(BotSession):
    """A bot's game for the window, with the bot in a worker process. Raises PoolError. Call `close` when done."""

    def __init__(self, game: Game, pieces: int | None, bot: Bot) -> None:
        self._pool = BotPool(1)
        self._pool.speed = None  # nobody plays against the bot, so the game waits for it
        super().__init__(game, pieces, lambda player: self._pool.seat({0: (player, bot)})[0])

    def play_past(self, frame: int) -> None:
        """Play until the stream is complete up to a frame, or until the bot needs more time to think."""
        while self.game.frame <= frame and not self.finished and self._pool.is_ready:
            if isinstance(self.bot, PooledPlayer) and self.bot.is_overdue:
                return
            self.tick()

    def replay(self) -> Replay:
        """The game so far. The replay shares the stream, which goes on growing."""
        # The bot may still press keys in the present frame, so the replay ends one before that.
        result = Result.of(self.game) if self.finished else Result(max(0, self.game.frame - 1))
        return Replay.alone(self.player.seat, self.game.seed, SeatReplay(self.player.stream, result))

    def close(self) -> None:
        self._pool.close()
