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
    database.execute("BEGIN")  # so that another process cannot upgrade the file between two queries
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
    """Copy the readable rows of a damaged database into a new one. Returns its bytes and the number of rows."""
    with contextlib.closing(records_format.connect(":memory:")) as damaged:
        format_ = FORMAT
        with contextlib.suppress(*_UNREADABLE):
            damaged.deserialize(content)
            damaged.execute("PRAGMA writable_schema = ON")  # SQLite then skips a definition that it cannot read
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
    """Copy the table definitions of a valid database into the damaged one, whose own may be unreadable."""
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
    """Yield every readable row, most of them twice. A scan stops at a damaged page, so each id is also queried."""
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
