"""A round of bots as their clients would send it, recorded against the real referee with no sockets."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import cycle

from blockgame.bot.paced import BOT_HANDLING
from blockgame.engine.rules.rules import Rules
from blockgame.engine.seat import Seat
from blockgame.engine.versus.match import new_round
from blockgame.net import limits, messages
from blockgame.net.client.own_seat import OwnSeat
from blockgame.net.server.referee import Referee
from blockgame.play.versus.lineup import Bot

SEED = 1
_BOTS = (Bot(3, Fraction(5, 2)), Bot(3, Fraction(2)))
"""They take turns at the seats. Two that were alike would play the very same game."""
_FIRST_ROUND = 1
_FRAMES_A_SECOND = 60
_WEBSOCKET_HEADER_BYTES = 4


@dataclass
class Sending:
    at: float
    data: bytes
    offers_taken: int
    """It can be sent only once so many offers have come."""
    offers_caused: int = 0


@dataclass
class Recording:
    """It is the referee's audience."""

    seats: list[OwnSeat]
    sendings: list[list[Sending]]
    """For each seat, in order."""
    offers: list[int] = field(default_factory=list)
    """The seat of each offer so far."""
    bytes_to_everyone: int = 0

    def tell(self, member: int, message: messages.FromServer) -> None:
        assert isinstance(message, messages.Offer)
        self.seats[member].offers.append(message)
        self.offers.append(member)

    def tell_all(self, message: messages.FromServer) -> None:
        self.bytes_to_everyone += len(messages.encode(message)) + _WEBSOCKET_HEADER_BYTES


def record(rules: Rules, count: int, seconds: int) -> Recording:
    round_ = new_round([Seat(rules, BOT_HANDLING)] * count, SEED, 0)
    recording = Recording([OwnSeat(number) for number in range(count)], [[] for _ in range(count)])
    players = [own.take_up(player) for own, player in zip(recording.seats, round_.players, strict=True)]
    bots = [bot.in_this_process(player) for bot, player in zip(cycle(_BOTS), players)]
    seated = [messages.Seated("", BOT_HANDLING, number) for number in range(count)]
    referee = Referee(round_, messages.Begin(_FIRST_ROUND, 1, 0, SEED, "", seated, 1, 0), recording, lambda: True, 0)
    for frame in range(1, seconds * _FRAMES_A_SECOND + 1):
        now = frame / _FRAMES_A_SECOND
        for own, player, bot in zip(recording.seats, players, bots, strict=True):
            own.take_offers()
            while player.game.frame < round(now * player.fps) and not player.game.over:
                bot.act()
                player.run_to(player.game.frame + 1)
            sent = recording.sendings[own.number]
            if own.is_due(now - (sent[-1].at if sent else 0)) and (chunk := own.chunk()):
                data = messages.encode(messages.Play(_FIRST_ROUND, [chunk]))
                sending = Sending(now, data, recording.offers.count(own.number))
                offers_before = len(recording.offers)
                referee.play(own.number, [chunk], now)
                sending.offers_caused = len(recording.offers) - offers_before
                sent.append(sending)
        if frame % round(limits.TICK_SECONDS * _FRAMES_A_SECOND) == 0:
            referee.tick(now)
    assert not referee.end, [(game.ending, game.placed, game.frame) for game in round_.games]
    return recording
