"""The records of matches, local and online, in a table of the records file."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

_LARGEST_NUMBER = 2**63
DECIDED, DRAW, UNFINISHED = "decided", "draw", "unfinished"


class SeatStats(NamedTuple):
    """What one seat did in a round, or in several rounds added up."""

    seconds: float = 0
    pieces: int = 0
    attack: int = 0
    dug: int = 0
    """Garbage rows cleared."""
    place: int = 0
    """The seat's place in the round, from 1. It is 0 if the round stopped before that was known, and in a total."""

    @classmethod
    def total(cls, rounds: Iterable["SeatStats"]) -> "SeatStats":
        sums: Iterable[Any] = map(sum, zip(*rounds, strict=True))
        return cls(*sums)._replace(place=0)

    @property
    def apm(self) -> float:
        return 60 * self.attack / max(1, self.seconds)

    @property
    def pps(self) -> float:
        return self.pieces / max(1, self.seconds)

    @property
    def vs(self) -> float:
        """The VS score: attack and garbage rows cleared, per 100 seconds."""
        return 100 * (self.attack + self.dug) / max(1, self.seconds)


class Player(NamedTuple):
    """One seat of a recorded match."""

    name: str
    """The name as the replay has it: untranslated, and empty for a person who gave none."""
    team: int
    is_local: bool
    """Whether a person at this machine played the seat."""
    rounds: Sequence[SeatStats]


@dataclass(frozen=True)
class MatchRecord:
    """One match, from the side of the first person at this machine. If nobody here played, it is the first seat's."""

    played_at: str
    title: str
    fingerprint: str
    """The fingerprint of the person's rules, at the rules' own starting level."""
    their_fingerprint: str
    seats: int
    opponent: str
    """The name of the bots, or of the other side of an online duel, untranslated. Empty if there is no one name."""
    strength: int | None
    """The opponents' strength; None unless one person played built-in bots of one strength, at their usual pace."""
    won: bool
    rounds_won: int
    rounds_lost: int
    seconds: float
    attack: int
    pieces: int
    replay: str | None
    versus: str | None = None
    """The `versus_fingerprint` of the rules. Records from before format 5 have none."""
    online: bool = False
    people: int = 1
    """How many people played at this machine. It is 0 for a match that was only watched."""
    ending: str = DECIDED
    """`DECIDED`, `DRAW` or `UNFINISHED`."""
    players_json: str | None = None
    """The `players` as JSON. They are only parsed when needed, since a match may have a hundred."""

    @cached_property
    def players(self) -> list[Player]:
        """Each seat with its rounds. Empty in a record from before format 5, or if the column cannot be read."""
        try:
            players = [_player(*values) for values in json.loads(self.players_json or "[]")]
        except (ValueError, TypeError, OverflowError, RecursionError):
            return []
        return players if len({len(player.rounds) for player in players}) == 1 else []

    @property
    def own_player(self) -> Player | None:
        """The seat from whose side the match is recorded."""
        return max(self.players, key=lambda player: player.is_local, default=None)

    @property
    def result(self) -> str:
        """One of "won", "lost", "draw", "unfinished" and "watched"."""
        if self.ending in (DRAW, UNFINISHED):
            return self.ending
        if not self.people:
            return "watched"
        return "won" if self.won else "lost"

    @property
    def counts_in_tally(self) -> bool:
        """Whether one person played here, and won or lost."""
        return self.people == 1 and self.ending == DECIDED

    @property
    def tally(self) -> "Tally":
        return Tally(int(self.won), int(not self.won), SeatStats(self.seconds, self.pieces, self.attack))


class Tally(NamedTuple):
    """Some matches, added up."""

    wins: int = 0
    losses: int = 0
    stats: SeatStats = SeatStats()

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.losses + other.losses, SeatStats.total([self.stats, other.stats]))


_COLUMNS = ", ".join(field.name for field in fields(MatchRecord))
_TYPES = {field.name: int if field.type is bool else field.type for field in fields(MatchRecord)}


def read_all(database: sqlite3.Connection) -> list[MatchRecord]:
    """Every match record, the latest first. A row that cannot be read is skipped."""
    rows = database.execute(f"SELECT {_COLUMNS} FROM matches ORDER BY id DESC").fetchall()
    return [
        MatchRecord(**{**row, "won": bool(row["won"]), "online": bool(row["online"])})
        for row in rows
        if _is_intact(row)
    ]


def _is_intact(row: sqlite3.Row) -> bool:
    if not all(isinstance(row[name], kind) for name, kind in _TYPES.items()):  # type: ignore[arg-type]
        return False
    return bool(0 <= row["seconds"] <= _LARGEST_NUMBER)


def _player(name: str, team: int, is_local: bool, rounds: list[list[Any]]) -> Player:
    """A `Player` from its JSON values. Raises ValueError or TypeError if they are not a player's."""
    if not all(0 <= number <= _LARGEST_NUMBER for numbers in rounds for number in numbers):
        raise ValueError("a stat is out of range")
    return Player(str(name), int(team), bool(is_local), [SeatStats(*numbers) for numbers in rounds])
