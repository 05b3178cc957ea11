"""Finding damage in the records file, and saving the rows that can still be read."""

import contextlib
import sqlite3
from collections.abc import Iterator

from . import records_format
from .damage import differ_by_one_bit
from .records_format import FORMAT, checked, checksum_of, checksums_in, columns_in, columns_of, format_of

_LONGEST_GAP = 1000
"""After this many ids in a row without a readable row, a table is taken to have ended."""
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)


def is_newer(database: sqlite3.Connection) -> bool:
    """Whether a later release wrote the file, rather than a flipped bit changing its format number."""
    stated = format_of(database)
    if stated <= FORMAT:
        return False
    actual = _format_by_columns(database)
    return actual is None or not differ_by_one_bit(stated, actual)


def is_damaged(database: sqlite3.Connection) -> bool:
    """Read the whole file, and check its structure and each row's checksum. SQLite may raise an error instead."""
    database.execute("BEGIN")  # so that another game cannot upgrade the file between two of the questions
    try:
        return _has_damage(database, format_of(database))
    finally:
        database.rollback()


def _has_damage(database: sqlite3.Connection, stated: int) -> bool:
    if stated == 0:
        return False
    if stated != _format_by_columns(database):
        return True
    if database.execute("PRAGMA integrity_check(1)").fetchall()[0][0] != "ok":
        return True
    queries = (
        f"SELECT 1 FROM {table} WHERE checksum IS NOT NULL AND checksum != {checksum} LIMIT 1"
        for table, checksum in checksums_in(columns_of(stated)).items()
    )
    return any(database.execute(query).fetchall() for query in queries)


def salvage(content: bytes) -> tuple[bytes, int]:
    """From a damaged file's content: that of a new file with the rows that can be read, and their number."""
    with contextlib.closing(records_format.connect(":memory:")) as damaged:
        format_ = FORMAT
        with contextlib.suppress(*_UNREADABLE):
            damaged.deserialize(content)
            damaged.execute("PRAGMA writable_schema = ON")  # SQLite then passes over a definition that it cannot read
            stated = format_of(damaged)
            format_ = _format_by_columns(damaged) or (stated if 1 <= stated <= FORMAT else FORMAT)
        with contextlib.closing(records_format.empty(format_)) as new:
            with contextlib.suppress(*_UNREADABLE):
                _restore_definitions(damaged, new)
            count = sum(_copy_rows(damaged, new, table, names) for table, names in columns_of(format_).items())
            records_format.upgrade(new)
            return new.serialize(), count


def _format_by_columns(database: sqlite3.Connection) -> int | None:
    columns = columns_in(database)
    return next((format_ for format_ in range(FORMAT, 0, -1) if columns_of(format_) == columns), None)


def _restore_definitions(damaged: sqlite3.Connection, sound: sqlite3.Connection) -> None:
    """The text that defines a table may be the damaged part, and no row can be read without it."""
    for kind, name, table, sql in sound.execute("SELECT type, name, tbl_name, sql FROM sqlite_master").fetchall():
        damaged.execute(
            "UPDATE sqlite_master SET type = ?1, name = ?2, tbl_name = ?3, sql = ?4 WHERE name = ?2 OR sql = ?4",
            (kind, name, table, sql),
        )
    damaged.execute("PRAGMA writable_schema = RESET")
    damaged.execute("PRAGMA writable_schema = ON")


def _copy_rows(damaged: sqlite3.Connection, new: sqlite3.Connection, table: str, names: list[str]) -> int:
    rows = sorted(dict.fromkeys(_readable_rows(damaged, table, names)), key=lambda row: row["id"])
    sound = [row for row in rows if _matches_its_checksum(row, names)]
    columns = [name for name in names if name != "id"]
    slots = ", ".join("?" * len(columns))
    values = [[row[name] for name in columns] for row in sound]
    return new.executemany(f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({slots})", values).rowcount


def _matches_its_checksum(row: sqlite3.Row, names: list[str]) -> bool:
    return "checksum" not in names or row["checksum"] in (None, checksum_of(*(row[name] for name in checked(names))))


def _readable_rows(damaged: sqlite3.Connection, table: str, names: list[str]) -> Iterator[sqlite3.Row]:
    """Reading in order stops at the first damaged page, so each row is also asked for by its id. Most come twice."""
    select = f"SELECT {', '.join(names)} FROM {table} NOT INDEXED"
    with contextlib.suppress(*_UNREADABLE):
        yield from damaged.execute(select)
    number = last_found = 0
    while number < last_found + _LONGEST_GAP:
        number += 1
        with contextlib.suppress(*_UNREADABLE):
            for row in damaged.execute(f"{select} WHERE id = ?", (number,)).fetchall():
                last_found = number
                yield row
