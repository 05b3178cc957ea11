"""Finished games, in SQLite, in one table of records for each set of rules."""

import contextlib
import itertools
import json
import sqlite3
from collections.abc import Callable
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

from ..engine.rules import Rules
from . import StorageError

FORMAT = 1
_BUSY_SECONDS = 2
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, title TEXT NOT NULL, start_level INTEGER NOT NULL,
    race INTEGER NOT NULL, played_at TEXT NOT NULL, won INTEGER NOT NULL, seconds REAL NOT NULL,
    score INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER NOT NULL, grade TEXT, replay TEXT,
    pace TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_rules ON games (fingerprint);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_BEST_FIRST = "race AND won DESC, CASE WHEN race AND won THEN seconds END, score DESC, lines DESC, id"

T = TypeVar("T")


@dataclass(frozen=True)
class Record:
    fingerprint: str
    title: str
    start_level: int
    race: bool
    """Finishing sooner beats scoring more."""
    played_at: str
    won: bool
    seconds: float
    score: int
    lines: int
    pieces: int
    grade: str | None
    replay: str | None
    """The file's name in the replays folder."""
    pace: tuple[tuple[float, int, int], ...]
    """Seconds, lines and score along the way."""


_COLUMNS = ", ".join(field.name for field in fields(Record))


def is_race(rules: Rules) -> bool:
    """Lines make a race only while the level stays put; with rising levels they are a marathon."""
    goal = rules.goal
    if goal.seconds:
        return False
    return (
        not rules.levels.lines if goal.lines else bool(goal.garbage or goal.score or goal.level or goal.perfect_clears)
    )


class Records:
    """Methods raise StorageError. `report` hears of a damaged file that was set aside."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self._report = report

    def add(self, record: Record) -> None:
        values = (*astuple(record)[:-1], json.dumps(record.pace))
        marks = ", ".join("?" * len(values))
        self._use(lambda database: database.execute(f"INSERT INTO games ({_COLUMNS}) VALUES ({marks})", values))

    def best(self, fingerprint: str, count: int = 10) -> list[Record]:
        return self._select(f"WHERE fingerprint = ? ORDER BY {_BEST_FIRST} LIMIT ?", fingerprint, count)

    def latest_of_each(self) -> list[Record]:
        """One game from every table, the most recently played first."""
        return self._select("WHERE id IN (SELECT max(id) FROM games GROUP BY fingerprint) ORDER BY id DESC")

    def _select(self, clause: str, *arguments: object) -> list[Record]:
        def read(database: sqlite3.Connection) -> list[Record]:
            return [_record(row) for row in database.execute(f"SELECT {_COLUMNS} FROM games {clause}", arguments)]

        return self._use(read, missing=[])

    def _use(self, work: Callable[[sqlite3.Connection], T], missing: T | None = None) -> T:
        try:
            if missing is not None and not self.path.exists():
                return missing
            try:
                return self._attempt(work)
            except sqlite3.DatabaseError as error:
                # A full disk or a lock is no fault of the file's.
                if (
                    isinstance(error, sqlite3.OperationalError)
                    and getattr(error, "sqlite_errorname", "SQLITE_ERROR") != "SQLITE_ERROR"
                ):
                    raise
                self._set_aside()
                return self._attempt(work)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                f"The records in {self.path} cannot be used: {getattr(error, 'strerror', error)}"
            ) from None

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise StorageError(f"{self.path} is from a newer blockgame (format {version}), and is left as it is")
            if not version:
                database.executescript(_SCHEMA)
            return work(database)

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in itertools.count(1))
        aside = next(path for path in names if not path.exists())
        self.path.rename(aside)
        self._report(f"The records file was damaged. It is kept as {aside}, and a new one is begun.")


def _record(row: tuple[Any, ...]) -> Record:
    values = dict(zip(_COLUMNS.split(", "), row, strict=True))
    try:
        pace = tuple((float(seconds), int(lines), int(score)) for seconds, lines, score in json.loads(values["pace"]))
    except (ValueError, TypeError) as error:
        raise sqlite3.DatabaseError from error
    values.update(race=bool(values["race"]), won=bool(values["won"]), pace=pace)
    return Record(**values)
