"""The rounds that follow the host's *Start*, until someone has enough wins.

Players may come and go between rounds, and the rules may be saved again. Each such change begins another match, from
no wins, since a match and its replay have fixed seats and rules.
"""

import secrets
from collections.abc import Iterator
from itertools import count

from ...config.problems import Invalid
from ...engine.rules.rules import Rules
from ...engine.seat import Seat
from ...engine.versus.match import new_round
from ...play.versus.lineup import check_seats
from .. import limits
from ..messages import Begin, FromServer, Options
from ..messages import Rules as RulesMessage
from ..online_rules import digest_of
from ..refusals import Refused
from .members import Member, Members
from .referee import Audience, Referee

_SEED_BITS = 32


class Series:
    def __init__(self, members: Members, audience: Audience) -> None:
        self.is_running = False
        self.ended_at = 0.0
        """When the last round ended."""
        self._members = members
        self._audience = audience
        self._match: list[Referee] = []
        """The referee of each round of the latest match."""
        self._rules_text = ""
        self._roster: list[Member] = []
        self._rounds_played = 0
        self._numbers = count(1)

    @property
    def referee(self) -> Referee | None:
        """The referee of the round in play; None between rounds."""
        return self._match[-1] if self._match and not self._match[-1].end else None

    @property
    def characters(self) -> int:
        return sum(referee.characters for referee in self._match)

    def start(self, rules: Rules, text: str, options: Options, now: float) -> None:
        """Start the first round. Raises Refused if a match is running, or the players cannot make one."""
        if self.is_running:
            raise Refused("playing")
        roster = self._next_roster(rules, options)
        for member in self._members:
            member.ready = False
        self._rounds_played = 0
        self._match = []
        self.is_running = True
        self._begin_round(roster, rules, text, options, now)

    def tick(self, rules: Rules, text: str, options: Options, now: float) -> bool:
        """Run the round in play, or begin the next when it is due. Returns True if the lobby has changed."""
        if referee := self.referee:
            referee.tick(now)
            if referee.end:
                self._count_round(referee, options, now)
            return referee.end is not None
        if not self.is_running or now < self.ended_at + limits.BETWEEN_ROUNDS_SECONDS or self._awaits_a_player():
            return False
        try:
            self._begin_round(self._next_roster(rules, options), rules, text, options, now)
        except Refused as refused:
            self.is_running = False
            self._audience.tell_all(refused.message)
        return True

    def history(self, now: float) -> Iterator[FromServer]:
        """The messages that bring a latecomer up to date: the match's rules, and its rounds so far."""
        if self._match:
            yield RulesMessage(self._rules_text)
        for referee in self._match:
            yield from referee.history(now)

    def _awaits_a_player(self) -> bool:
        """Whether a player of the last round is disconnected. They will either return or be removed on timeout."""
        return any(one.away_since is not None and self._members.get(one.number) for one in self._roster)

    def _next_roster(self, rules: Rules, options: Options) -> list[Member]:
        """The members to seat in the next round, chosen all at once so that nobody is both player and watcher."""
        host = self._members.get(self._members.host)
        has_driver = host is not None and host.peer is not None
        present = [one for one in self._members.players if one.peer is not None or (one.is_bot and has_driver)]
        try:
            check_seats(len(present[: options.seats]), rules)
        except Invalid as error:
            raise Refused("seats", str(error)) from None
        return present[: options.seats]

    def _begin_round(self, roster: list[Member], rules: Rules, text: str, options: Options, now: float) -> None:
        seated = [member.seated(self._members.host) for member in roster]
        number = next(self._numbers)
        first = self._match[0].begin if self._match else None
        has_room = self.characters < limits.MATCH_BYTES / 2 and len(self._match) < limits.ROUNDS
        if first and has_room and (first.seats, self._rules_text) == (seated, text):
            match, seed = first.match, first.seed
        else:
            self._match = []
            for member in self._members:
                member.wins = 0
            match, seed = number, secrets.randbits(_SEED_BITS)
        index = len(self._match)
        begin = Begin(number, match, index, seed, digest_of(text), seated, options.wins, -limits.COUNTDOWN_SECONDS)
        round_ = new_round([Seat(rules, one.handling, one.name) for one in seated], seed, index)
        self._roster = roster
        self._rules_text = text
        self._match.append(Referee(round_, begin, self._audience, now))
        self._audience.tell_all(begin)

    def _count_round(self, referee: Referee, options: Options, now: float) -> None:
        self._rounds_played += 1
        self.ended_at = now
        for seat in referee.round.winners:
            self._roster[seat].wins += 1
        is_won = any(member.wins >= options.wins for member in self._roster)
        if is_won or 0 < options.rounds <= self._rounds_played:
            self.is_running = False
