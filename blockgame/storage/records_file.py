"""Opening the SQLite file of the records: upgrading an old one, and repairing a damaged one."""

import contextlib
import os
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from ..atomic import exclusively, write_atomically
from ..language import tr
from . import StorageError, records_repair
from .damage import keep_copy
from .records_format import FORMAT, connect, format_of, upgrade

T = TypeVar("T")


class RecordsFile:
    """The records database, checked in full on first use. `report` gets a message once damage has been repaired."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self._report = report
        self._is_checked = False
        self._salvaged: bytes | None = None

    def _use(self, work: Callable[[sqlite3.Connection], T], missing: T | None = None) -> T:
        try:
            if missing is not None and not self.path.exists():
                return missing
            with _unless_damaged():
                return self._attempt(work)
            if not os.access(self.path, os.W_OK):
                return self._use_salvaged(work)
            with exclusively(self.path):
                with _unless_damaged():  # another game may have repaired it while this one waited
                    return self._attempt(work)
                self._repair()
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
        with contextlib.closing(connect(self.path)) as database:
            version = format_of(database)
            if records_repair.is_newer(database):
                raise StorageError(
                    tr(
                        "{path} is from a newer blockgame (format {version}), and is left as it is",
                        path=self.path,
                        version=version,
                    )
                )
            if not self._is_checked and records_repair.is_damaged(database):
                raise sqlite3.DatabaseError("the file is damaged")
            self._is_checked = True
            if version < FORMAT:
                return self._use_older(database, work)
            return work(database)

    def _use_older(self, database: sqlite3.Connection, work: Callable[[sqlite3.Connection], T]) -> T:
        if os.access(self.path, os.W_OK):
            upgrade(database)
            return work(database)
        # A file that cannot be written is upgraded in memory, so that it can still be read.
        with contextlib.closing(connect(":memory:")) as copy:
            database.backup(copy)
            upgrade(copy)
            copy.execute("PRAGMA query_only = ON")
            return work(copy)

    def _use_salvaged(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on a copy repaired in memory, for a damaged file that is read-only."""
        if self._salvaged is None:
            self._salvaged, _ = records_repair.salvage(self.path.read_bytes())
            self._report(tr("{path} is damaged and read-only. What can still be read is shown.", path=self.path))
        with contextlib.closing(connect(":memory:")) as copy:
            copy.deserialize(self._salvaged)
            copy.execute("PRAGMA query_only = ON")
            return work(copy)

    def _repair(self) -> None:
        content = self.path.read_bytes()
        repaired, count = records_repair.salvage(content)
        aside = keep_copy(self.path, content)
        write_atomically(self.path, repaired)
        message = tr(
            "The records file was damaged, and is kept as {aside}. Games and matches carried over: {count}.",
            aside=aside,
            count=f"{count:,}",
        )
        self._report(message)


@contextlib.contextmanager
def _unless_damaged() -> Iterator[None]:
    """Suppress an error that means the file is damaged, so that the caller can go on to repair it."""
    try:
        yield
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not _means_damage(error):
            raise


def _means_damage(error: sqlite3.DatabaseError | UnicodeDecodeError) -> bool:
    """Whether an error means that the file is damaged. A full disk or a lock does not.

    A missing table (a plain SQLITE_ERROR) does. A UnicodeDecodeError also does: sqlite3 raises one when SQLite's own
    message quotes a damaged schema.
    """
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorname", "SQLITE_ERROR") == "SQLITE_ERROR"
    return True
