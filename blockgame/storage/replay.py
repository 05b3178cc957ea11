"""A recorded game or match. A single-player game is stored as one round with one seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..engine.game import Game
from ..engine.rules import editions
from ..engine.rules.rules import Rules
from ..engine.seat import Seat, SeatGame, Seats
from ..engine.stream import StreamEntry
from ..engine.versus.match import Match, new_round
from ..engine.versus.round import Round


@dataclass(frozen=True)
class Result:
    """How a game stood at the end of its stream."""

    frames: int = 0
    score: int = 0
    lines: int = 0
    level: int = 0
    pieces: int = 0
    ending: str = ""

    @classmethod
    def of(cls, game: Game) -> "Result":
        return cls(game.frame, game.score, game.lines, game.level, game.placed, str(game.ending or ""))


@dataclass(frozen=True)
class SeatReplay:
    """One seat's part of a round."""

    stream: Sequence[StreamEntry]
    result: Result
    checksum: str = ""
    """`Game.checksum` at the end of the stream. Only the finished rounds of a match have one."""


@dataclass(frozen=True)
class RoundReplay:
    frames: int
    seats: tuple[SeatReplay, ...]
    places: tuple[int, ...] = ()
    """Each seat's rank, from 1. Empty in a single-player game, and in an unfinished round."""


@dataclass(frozen=True)
class Replay:
    seats: tuple[Seat, ...]
    seed: int
    rounds: tuple[RoundReplay, ...] = ()
    wins_needed: int = 1
    edition: int = editions.CURRENT

    @classmethod
    def alone(cls, seat: Seat, seed: int, part: SeatReplay, edition: int = editions.CURRENT) -> "Replay":
        return cls((seat,), seed, (RoundReplay(part.result.frames, (part,)),), edition=edition)

    @classmethod
    def of_game(cls, player: SeatGame) -> "Replay":
        """The replay of a single-player game, as far as it has been played."""
        game = player.game
        return cls.alone(player.seat, game.seed, SeatReplay(tuple(player.stream), Result.of(game)), game.state.edition)

    @classmethod
    def of_match(cls, match: Match) -> "Replay":
        """The replay of a match, with no rounds yet."""
        return cls(match.seats, match.seed, (), match.wins_needed, match.edition)

    def with_round(self, round_: Round) -> "Replay":
        """A copy of this replay with one more round, which is over or has been abandoned."""
        seats = (SeatReplay(tuple(one.stream), Result.of(one.game), one.game.checksum()) for one in round_.players)
        return replace(self, rounds=(*self.rounds, RoundReplay(round_.frame, tuple(seats), tuple(round_.places))))

    def with_round_under_way(self, frames: int, players: Sequence[SeatGame]) -> "Replay":
        """A copy of this replay with the running round added. Checksums are left out: many seats make them slow."""
        if not any(player.game.frame for player in players):
            return self
        seats = tuple(SeatReplay(tuple(player.stream), Result.of(player.game)) for player in players)
        return replace(self, rounds=(*self.rounds, RoundReplay(frames, seats)))

    def new_round(self, index: int) -> Seats:
        """The seats' games as they were when a round began."""
        if not self.is_match:
            return Seats([self.seats[0].new_game(self.seed, self.edition, in_match=False)])
        round_ = new_round(self.seats, self.seed, index, self.edition)
        round_.delivers = False
        return round_

    @property
    def is_match(self) -> bool:
        return len(self.seats) > 1

    # These describe the first seat, which in a single-player game is the only one.

    @property
    def rules(self) -> Rules:
        return self.seats[0].rules

    @property
    def level(self) -> int:
        level = self.seats[0].level
        return self.rules.levels.start if level is None else level

    @property
    def stream(self) -> Sequence[StreamEntry]:
        return self.rounds[-1].seats[0].stream

    @property
    def result(self) -> Result:
        return self.rounds[-1].seats[0].result
