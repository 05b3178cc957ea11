"""Who is in a room: its players, watchers and bots, and which of them is the host."""

import itertools
import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...bot.paced import BOT_HANDLING
from ...config.problems import printable
from ...engine.rules.inputs import Handling
from .. import limits
from ..messages import LobbyEntry, Seated

_SECRET_BYTES = 16
_ROOM_FOR_A_NUMBER = 4
_MOST_REMEMBERED = 200


@dataclass
class Member:
    number: int
    name: str
    address: str = ""
    handling: Handling = BOT_HANDLING
    strength: int | None = None
    """The bot's strength; None for a person."""
    watches: bool = False
    ready: bool = False
    wins: int = 0
    team: int | None = None
    """The member's team. It is kept while they watch, and under rules without teams."""
    ping: int = 0
    peer: int | None = None
    """The number of the member's connection; None for a bot, or while the member is disconnected."""
    joined_at: float = 0
    away_since: float | None = None
    secret: str = field(default_factory=lambda: secrets.token_hex(_SECRET_BYTES))

    @property
    def is_bot(self) -> bool:
        return self.strength is not None

    def entry(self, has_teams: bool) -> LobbyEntry:
        is_away = self.away_since is not None
        team = self.team if has_teams and not self.watches else None
        return LobbyEntry(
            self.number, self.name, self.watches, self.ready, is_away, self.wins, self.ping, self.strength, team
        )

    def seated(self, host: int, has_teams: bool) -> Seated:
        driver = host if self.is_bot else self.number
        return Seated(self.name, self.handling, driver, self.strength, self.team if has_teams else None, self.wins)


class Members:
    """The members of one room, in the order in which they joined."""

    def __init__(self) -> None:
        self.host = 0
        self._members: dict[int, Member] = {}
        self._numbers = itertools.count()
        self._departed: dict[tuple[str, str], Member] = {}
        """The people who have left, by address and name. One who joins again has their wins and their team."""

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._members.values()))

    def get(self, number: int) -> Member | None:
        return self._members.get(number)

    @property
    def people(self) -> list[Member]:
        return [member for member in self if not member.is_bot]

    @property
    def players(self) -> list[Member]:
        """The members who want a seat, bots included."""
        return [member for member in self if not member.watches]

    @property
    def watchers(self) -> list[Member]:
        return [member for member in self if member.watches]

    def with_secret(self, secret: str) -> Member | None:
        wanted = secret.encode()
        return next((one for one in self.people if secrets.compare_digest(one.secret.encode(), wanted)), None)

    def add(self, name: str, address: str = "") -> Member:
        member = Member(next(self._numbers), self._free_name(name), address)
        if before := self._departed.pop((address, member.name), None):
            member.wins = before.wins
            member.team = before.team
        self._members[member.number] = member
        if self.host not in self._members:  # the last person had left
            self.host = member.number
        return member

    def remove(self, member: Member) -> None:
        """Remove a member. If the host leaves, the longest-present player takes over, or else a watcher."""
        del self._members[member.number]
        if not member.is_bot:
            self._departed[member.address, member.name] = member
        if len(self._departed) > _MOST_REMEMBERED:
            del self._departed[next(iter(self._departed))]
        if member.number == self.host and self.people:
            self.host = min(self.people, key=lambda one: (one.watches, one.away_since is not None)).number

    def clear_wins(self) -> None:
        for member in (*self, *self._departed.values()):
            member.wins = 0

    def fill_teams(self, count: int) -> None:
        """Put each player who is in none of `count` teams into the smallest. Nobody else is moved."""
        sizes = Counter(member.team for member in self.players)
        for member in self.players if count else ():
            if member.team is None or member.team >= count:
                member.team = min(range(count), key=sizes.__getitem__)
                sizes[member.team] += 1

    def _free_name(self, wanted: str) -> str:
        name = tidy_name(wanted)
        taken = {member.name for member in self}
        stem = name[: limits.NAME_CHARACTERS - _ROOM_FOR_A_NUMBER]
        names = itertools.chain([name], (f"{stem} {number}" for number in itertools.count(2)))
        return next(free for free in names if free not in taken)


def tidy_name(name: str) -> str:
    return " ".join(printable(name).split()) or "Player"
