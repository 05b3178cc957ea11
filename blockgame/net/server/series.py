"""The rounds that follow the host's *Start*, until someone has enough wins.

Players may come and go between rounds, and the rules may be saved again. A replay has fixed seats and rules, so each
such change begins another `match` of the protocol. The players carry their wins into it.
"""

import secrets
from collections.abc import Iterator
from itertools import count

import msgspec

from ...config.problems import Invalid
from ...engine.rules.rules import Rules
from ...engine.versus.match import has_sides, new_round
from ...play.versus.lineup import check_seats
from .. import limits
from ..messages import Begin, FromServer, Options, Seated
from ..messages import Rules as RulesMessage
from ..online_rules import digest_of
from ..refusals import Refused
from .members import Member, Members
from .referee import Audience, Referee
from .turns import Turn

_SEED_BITS = 32


class Series:
    def __init__(self, members: Members, audience: Audience, turn: Turn) -> None:
        self.is_running = False
        self.ended_at = 0.0
        """When the last round ended."""
        self._members = members
        self._audience = audience
        self._turn = turn
        self._is_decided = False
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

    def is_undecided(self, options: Options) -> bool:
        """Whether the last match stopped early, with wins that still count."""
        most = max((member.wins for member in self._members), default=0)
        return not self.is_running and not self._is_decided and 0 < most < options.wins

    def is_due(self, now: float) -> bool:
        """Whether the next round should begin."""
        if not self.is_running or self.referee:
            return False
        return not self._match or (now >= self.ended_at + limits.BETWEEN_ROUNDS_SECONDS and not self._awaits_a_player())

    def start(self, rules: Rules, options: Options, *, is_fresh: bool) -> None:
        """Make the first round due. Raises Refused if a match is running, or the players cannot make one."""
        if self.is_running:
            raise Refused("playing")
        self._next_roster(rules, options)
        if is_fresh or self._is_decided or any(member.wins >= options.wins for member in self._members):
            self._members.clear_wins()
            self._rounds_played = 0
        for member in self._members:
            member.ready = False
        self._match = []
        self._is_decided = False
        self.is_running = True

    def tick(self, rules: Rules, text: str, options: Options, now: float) -> bool:
        """Run the round in play, or begin the next when it is due. Returns True if the lobby has changed."""
        if referee := self.referee:
            referee.tick(now)
            if referee.end:
                self._count_round(referee, options, now)
            return referee.end is not None
        if not self._turn.is_from_queue or not self.is_due(now):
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
        roster = present[: options.seats]
        try:
            check_seats(len(roster), rules)
        except Invalid as error:
            raise Refused("seats", str(error)) from None
        if not has_sides([one.seat(rules) for one in self._seated(roster, rules)]):
            raise Refused("one_team")
        return roster

    def _seated(self, roster: list[Member], rules: Rules) -> list[Seated]:
        return [member.seated(self._members.host, bool(rules.versus.teams)) for member in roster]

    def _begin_round(self, roster: list[Member], rules: Rules, text: str, options: Options, now: float) -> None:
        seated = self._seated(roster, rules)
        number = next(self._numbers)
        first = self._match[0].begin if self._match else None
        has_room = self.characters < limits.MATCH_BYTES / 2 and len(self._match) < limits.ROUNDS
        if first and has_room and (_without_wins(first.seats), self._rules_text) == (_without_wins(seated), text):
            match, seed, seated = first.match, first.seed, first.seats
        else:
            self._match = []
            match, seed = number, secrets.randbits(_SEED_BITS)
        index = len(self._match)
        begin = Begin(number, match, index, seed, digest_of(text), seated, options.wins, -limits.COUNTDOWN_SECONDS)
        round_ = new_round([one.seat(rules) for one in seated], seed, index)
        self._roster = roster
        self._rules_text = text
        self._match.append(Referee(round_, begin, self._audience, self._turn.has_time, now))
        self._audience.tell_all(begin)

    def _count_round(self, referee: Referee, options: Options, now: float) -> None:
        self._rounds_played += 1
        self.ended_at = now
        for seat in referee.round.winners:
            self._roster[seat].wins += 1
        is_won = any(member.wins >= options.wins for member in self._roster)
        if is_won or 0 < options.rounds <= self._rounds_played:
            self.is_running = False
            self._is_decided = True


def _without_wins(seats: list[Seated]) -> list[Seated]:
    return [msgspec.structs.replace(seated, wins=0) for seated in seats]
