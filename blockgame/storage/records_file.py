"""The SQLite file of the records: its formats, its upgrades, and what is done when it is damaged."""

import contextlib
import itertools
import os
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..language import tr
from . import StorageError, match_records

FORMAT = 4
_BUSY_SECONDS = 2
_TABLE = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, title TEXT NOT NULL, start_level INTEGER NOT NULL,
    race INTEGER NOT NULL, played_at TEXT NOT NULL, won INTEGER NOT NULL, seconds REAL NOT NULL,
    score INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER NOT NULL, grade TEXT, replay TEXT,
    pace TEXT NOT NULL
)
"""
_UPGRADES = (
    (_TABLE, "CREATE INDEX IF NOT EXISTS games_by_rules ON games (fingerprint)"),
    (
        "ALTER TABLE games ADD COLUMN standings TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN must_win INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN marks TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE games ADD COLUMN medal INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN keys INTEGER",
        "ALTER TABLE games ADD COLUMN faults INTEGER",
        "UPDATE games SET must_win = race",
    ),
    ("ALTER TABLE games ADD COLUMN other_versions TEXT NOT NULL DEFAULT '[]'",),
    (match_records.TABLE,),
)
"""What takes a file from each format to the next. An empty file has format 0."""

T = TypeVar("T")


class RecordsFile:
    """`report` hears of a damaged file that was set aside."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self._report = report

    def _use(self, work: Callable[[sqlite3.Connection], T], missing: T | None = None) -> T:
        try:
            if missing is not None and not self.path.exists():
                return missing
            try:
                return self._attempt(work)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not _means_damage(error):
                    raise
                self._set_aside()
                return self._attempt(work)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(
                tr(
                    "The records in {path} cannot be used: {reason}",
                    path=self.path,
                    reason=getattr(error, "strerror", error),
                )
            ) from None

    def _attempt(self, work: Callable[[sqlite3.Connection], T]) -> T:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(_connect(self.path)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT:
                raise StorageError(
                    tr(
                        "{path} is from a newer blockgame (format {version}), and is left as it is",
                        path=self.path,
                        version=version,
                    )
                )
            if version < FORMAT:
                return self._use_older(database, work)
            return work(database)

    def _use_older(self, database: sqlite3.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
        if os.access(self.path, os.W_OK):
            _upgrade(database)
            return work(database)
        # A file that cannot be written is upgraded in memory, so that it can still be read.
        with contextlib.closing(_connect(":memory:")) as copy:
            database.backup(copy)
            _upgrade(copy)
            copy.execute("PRAGMA query_only = ON")
            return work(copy)

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in itertools.count(1))
        aside = next(path for path in names if not path.exists())
        self.path.rename(aside)
        self._report(tr("The records file was damaged. It is kept as {aside}, and a new one is begun.", aside=aside))


def _connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    database.row_factory = sqlite3.Row
    database.text_factory = _text_or_bytes
    return database


def _upgrade(database: sqlite3.Connection) -> None:
    """All or nothing. The format is read again under the lock, in case another game was first."""
    database.execute("BEGIN IMMEDIATE")
    version = database.execute("PRAGMA user_version").fetchone()[0]
    for statements in _UPGRADES[max(0, version) :]:
        for statement in statements:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {FORMAT}")
    database.execute("COMMIT")


def _means_damage(error: sqlite3.DatabaseError | UnicodeDecodeError) -> bool:
    """A full disk or a lock is no fault of the file's. A missing table, which is a plain SQLITE_ERROR, is.

    So is a UnicodeDecodeError, which sqlite3 raises when SQLite's own message quotes a damaged schema.
    """
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorname", "SQLITE_ERROR") == "SQLITE_ERROR"
    return True


def _text_or_bytes(raw: bytes) -> str | bytes:
    """Left to itself, sqlite3 fails the whole query over one text that is not UTF-8."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw
