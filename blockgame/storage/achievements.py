"""A summary of the best results under each ruleset. SQLite computes it, so that many records cost little."""

import re
import sqlite3
from typing import NamedTuple

from ..engine.rules.tables import MAX_MEDALS

STATS = {"seconds": "seconds", "score": "score", "total_lines": "lines", "placed": "pieces"}
"""The formula variables whose values a record stores, each with the name of its column."""
_RANGES = ", ".join(f"MIN({column}), MAX({column})" for column in STATS.values())
# SQLite sorts text after every number, so these comparisons also skip a damaged row.
_IS_VALID = " AND ".join(f"{column} BETWEEN 0 AND 1e19" for column in STATS.values())
_GAMES = f"""
SELECT fingerprint, won = 1, earned, MAX(CASE WHEN medal BETWEEN 0 AND {MAX_MEDALS} THEN medal ELSE 0 END), {_RANGES}
FROM games NOT INDEXED WHERE (won = 1 OR must_win != 1) AND {_IS_VALID} GROUP BY 1, 2, 3
"""
_MATCHES = """
SELECT DISTINCT fingerprint, seats, strength, rounds_won, versus FROM matches
WHERE won = 1 AND fingerprint = their_fingerprint AND strength BETWEEN 0 AND 99 AND rounds_won BETWEEN 0 AND 999
"""


class Results(NamedTuple):
    """A summary of ranked games that share a ruleset, a result (won or lost) and the medals earned."""

    won: bool
    earned: tuple[str, ...] | None
    """The fingerprints of the medals earned; None for records from before format 5."""
    medal: int
    """The best medal that any of these games was given when it was played."""
    ranges: dict[str, tuple[float, float]]
    """The minimum and maximum, over these games, of each variable in `STATS`."""


class Victory(NamedTuple):
    """A match that was won against our own bot, with the same rules on both sides."""

    fingerprint: str
    seats: int
    strength: int
    rounds: int
    versus: str | None


class Achievements(NamedTuple):
    results: dict[str, list[Results]]
    """The summaries of games, by ruleset fingerprint."""
    victories: list[Victory]


def earned_in(written: object) -> tuple[str, ...] | None:
    """The fingerprints in a row's `earned` column."""
    return tuple(re.findall("[0-9a-f]+", written)) if isinstance(written, str) else None


def read(database: sqlite3.Connection) -> Achievements:
    results: dict[str, list[Results]] = {}
    for fingerprint, won, earned, medal, *ends in database.execute(_GAMES).fetchall():
        ranges = dict(zip(STATS, zip(ends[::2], ends[1::2], strict=True), strict=True))
        results.setdefault(fingerprint, []).append(Results(bool(won), earned_in(earned), int(medal), ranges))
    return Achievements(results, [Victory(*row) for row in database.execute(_MATCHES).fetchall()])
