"""Finished matches against bots, in a table of the records file."""

import sqlite3
from dataclasses import asdict, dataclass, fields
from typing import NamedTuple

from . import records_format

_LONGEST_SECONDS = 2**63


@dataclass(frozen=True)
class MatchRecord:
    """One match, from the side of the person who played it."""

    played_at: str
    title: str
    fingerprint: str
    """The fingerprint of the person's rules, at the rules' own starting level."""
    their_fingerprint: str
    seats: int
    opponent: str
    """The bots' name, untranslated; empty if the opponents were a mix."""
    strength: int | None
    """The opponents' strength; None unless all are the built-in bot at one strength and its usual pace."""
    won: bool
    rounds_won: int
    rounds_lost: int
    seconds: float
    attack: int
    pieces: int
    replay: str | None
    versus: str | None = None
    """The `versus_fingerprint` of the rules. Records from before format 5 have none."""

    @property
    def tally(self) -> "Tally":
        return Tally(int(self.won), int(not self.won), self.seconds, self.attack, self.pieces)


class Tally(NamedTuple):
    """Some matches, added up."""

    wins: int = 0
    losses: int = 0
    seconds: float = 0
    attack: int = 0
    pieces: int = 0

    @property
    def apm(self) -> float:
        return 60 * self.attack / max(1, self.seconds)

    @property
    def pps(self) -> float:
        return self.pieces / max(1, self.seconds)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins,
            self.losses + other.losses,
            self.seconds + other.seconds,
            self.attack + other.attack,
            self.pieces + other.pieces,
        )


_COLUMNS = ", ".join(field.name for field in fields(MatchRecord))
_TYPES = {field.name: int if field.type is bool else field.type for field in fields(MatchRecord)}


def insert(database: sqlite3.Connection, record: MatchRecord) -> None:
    records_format.insert(database, "matches", asdict(record))


def read_all(database: sqlite3.Connection) -> list[MatchRecord]:
    """Every match record, the latest first. A row that cannot be read is skipped."""
    rows = database.execute(f"SELECT {_COLUMNS} FROM matches ORDER BY id DESC").fetchall()
    return [MatchRecord(**{**row, "won": bool(row["won"])}) for row in rows if _is_intact(row)]


def _is_intact(row: sqlite3.Row) -> bool:
    if not all(isinstance(row[name], kind) for name, kind in _TYPES.items()):  # type: ignore[arg-type]
        return False
    return bool(0 <= row["seconds"] <= _LONGEST_SECONDS)
