"""One match as a client has it: its rounds, its score and its replay, from the streams that the server confirmed."""

from ...config.problems import Invalid
from ...engine.rules.rules import Rules
from ...engine.versus.match import has_sides
from ...play.versus.round_stats import MatchWithStats
from ...storage.replay import Replay
from ..messages import Begin
from .round import ClientRound


class ClientMatch:
    """A client's copy of one match. Its methods raise Invalid for a message that no honest server sends."""

    def __init__(self, begin: Begin, rules: Rules, member: int) -> None:
        seats = [seated.seat(rules) for seated in begin.seats]
        if not has_sides(seats):
            raise Invalid("the seats cannot make the teams")
        self.number = begin.match
        self.match = MatchWithStats(seats, begin.seed, begin.wins)
        self.rounds: list[ClientRound] = []
        self.is_closed = False
        """Whether it is known that no more rounds will begin."""
        self.is_broken_off = False
        """Whether this client stopped following the match before the room had ended it."""
        self.is_carried_on = False
        """Whether the room went straight on with other players or rules, and took the wins along."""
        self._seated = begin.seats
        self._driven = [seat for seat, seated in enumerate(begin.seats) if seated.driver == member]
        self.replay = Replay.of_match(self.match)
        """The replay of the rounds that are over, and checked against the server's result."""

    @property
    def own_seat(self) -> int | None:
        return next((seat for seat in self._driven if self._seated[seat].strength is None), None)

    @property
    def is_settled(self) -> bool:
        return self.match.rounds_done == len(self.rounds)

    def begin_round(self, begin: Begin, at: float) -> ClientRound | None:
        """Start a round, or return None if it has already ended. A client that reconnects is sent every round again."""
        if begin.seats != self._seated or begin.index > len(self.rounds):
            raise Invalid("a round does not belong to its match")
        if begin.index < len(self.rounds) and self.rounds[begin.index].end:
            return None
        if not all(round_.end for round_ in self.rounds[: begin.index]):
            raise Invalid("a round begins before the last has ended")
        self.rounds[begin.index :] = [ClientRound(self.match.new_round(begin.index), begin, self._driven, at)]
        return self.rounds[-1]

    def advance(self, now: float) -> None:
        for round_ in self.rounds[self.match.rounds_done :]:
            round_.advance(now)
        self._count_settled_rounds()

    def break_off(self) -> None:
        """End the match early. The replay keeps all that the server confirmed, even of an unfinished round."""
        self.is_broken_off = not (self.is_closed and all(round_.end for round_ in self.rounds))
        self.is_closed = True
        for round_ in self.rounds[self.match.rounds_done :]:
            round_.catch_up()
        self._count_settled_rounds()
        if not self.is_settled and any(stream.frame for stream in self.rounds[-1].streams):
            self.match.round = self.rounds[-1].round
            self.replay = self.replay.with_round(self.match.round)

    def so_far(self) -> Replay:
        """The replay, with as much of the round under way as the server has confirmed."""
        if self.is_settled:
            return self.replay
        under_way = self.rounds[self.match.rounds_done]
        players = [stream.player for stream in under_way.streams]
        return self.replay.with_round_under_way(under_way.round.frame, players)

    def _count_settled_rounds(self) -> None:
        while not self.is_settled and self.rounds[self.match.rounds_done].is_settled:
            self.match.round = self.rounds[self.match.rounds_done].round
            self.match.count_round()
            self.replay = self.replay.with_round(self.match.round)
