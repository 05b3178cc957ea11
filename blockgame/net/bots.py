"""The bots that this machine plays in a room: those that its host has added, or one that plays for the user."""

from collections.abc import Mapping, Sequence

from ..bot.paced import PlanFollower
from ..bot.strengths import STRENGTHS
from ..engine.seat import SeatGame
from ..play.versus.lineup import Bot
from ..play.versus.pool import BotPool
from .messages import Begin


class PooledBots:
    """Seats a room's bots in worker processes, so that the window never waits. They raise PoolError if those fail."""

    def __init__(self) -> None:
        self._pool: BotPool | None = None

    def __call__(self, players: Mapping[int, SeatGame], begin: Begin) -> Sequence[PlanFollower]:
        bots = {seat: (player, bot) for seat, player in players.items() if (bot := _bot_at(seat, begin))}
        if not bots:
            return ()
        self._pool = self._pool or BotPool(len(bots))
        return self._pool.seat(bots)

    def close(self) -> None:
        if self._pool:
            self._pool.close()
            self._pool = None


class BotsInThisProcess:
    """Seats a room's bots in this process, for commands with no window. `stand_in` plays the member's own seat."""

    def __init__(self, stand_in: Bot | None) -> None:
        self._stand_in = stand_in

    def __call__(self, players: Mapping[int, SeatGame], begin: Begin) -> Sequence[PlanFollower]:
        followers = []
        for seat, player in players.items():
            if bot := _bot_at(seat, begin) or self._stand_in:
                player.release_all()
                followers.append(bot.in_this_process(player, seat))
        return followers


def _bot_at(seat: int, begin: Begin) -> Bot | None:
    strength = begin.seats[seat].strength
    return None if strength is None else Bot(min(strength, len(STRENGTHS) - 1))
