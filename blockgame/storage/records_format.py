"""The tables of the records file in each of its formats, and the checksum that each row carries."""

import contextlib
import sqlite3
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FORMAT = 5
"""The current format. Each format has different columns, which is how a damaged format number is detected."""
_BUSY_SECONDS = 2
_GAMES = """
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY, fingerprint TEXT NOT NULL, title TEXT NOT NULL, start_level INTEGER NOT NULL,
    race INTEGER NOT NULL, played_at TEXT NOT NULL, won INTEGER NOT NULL, seconds REAL NOT NULL,
    score INTEGER NOT NULL, lines INTEGER NOT NULL, pieces INTEGER NOT NULL, grade TEXT, replay TEXT,
    pace TEXT NOT NULL
)
"""
_MATCHES = """
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, played_at TEXT NOT NULL, title TEXT NOT NULL, fingerprint TEXT NOT NULL,
    their_fingerprint TEXT NOT NULL, seats INTEGER NOT NULL, opponent TEXT NOT NULL, strength INTEGER,
    won INTEGER NOT NULL, rounds_won INTEGER NOT NULL, rounds_lost INTEGER NOT NULL, seconds REAL NOT NULL,
    attack INTEGER NOT NULL, pieces INTEGER NOT NULL, replay TEXT
)
"""
_UPGRADES = (
    (_GAMES, "CREATE INDEX IF NOT EXISTS games_by_rules ON games (fingerprint)"),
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
    (_MATCHES,),
    (
        "ALTER TABLE games ADD COLUMN earned TEXT",
        "ALTER TABLE games ADD COLUMN checksum INTEGER",
        "ALTER TABLE matches ADD COLUMN versus TEXT",
        "ALTER TABLE matches ADD COLUMN online INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE matches ADD COLUMN people INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE matches ADD COLUMN ending TEXT NOT NULL DEFAULT 'decided'",
        "ALTER TABLE matches ADD COLUMN players_json TEXT",
        "ALTER TABLE matches ADD COLUMN checksum INTEGER",
    ),
)
"""The SQL statements that upgrade a file from each format to the next. An empty file has format 0."""

Columns = dict[str, list[str]]
"""The names of the columns, by table."""


def connect(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    database.row_factory = sqlite3.Row
    database.text_factory = _text_or_bytes
    database.create_function("checksum_of", -1, checksum_of, deterministic=True)
    return database


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def upgrade(database: sqlite3.Connection, to: int = FORMAT) -> None:
    """Upgrade in one transaction. The format is read again under the lock, in case another game was first."""
    database.execute("BEGIN IMMEDIATE")
    if steps := _UPGRADES[max(0, format_of(database)) : to]:
        for statement in (statement for statements in steps for statement in statements):
            database.execute(statement)
        for table, checksum in checksums_in(columns_in(database)).items():
            database.execute(f"UPDATE {table} SET checksum = {checksum}")
        database.execute(f"PRAGMA user_version = {to}")
    database.execute("COMMIT")


def insert(
    database: sqlite3.Connection, table: str, values: Mapping[str, object], replacing: str | None = None
) -> None:
    """Add a row with its checksum, which is taken from the values as SQLite has stored them.

    `replacing` is the name of a replay. The row that has that replay is deleted in the same transaction.
    """
    checksum = checksums_in(columns_of(FORMAT))[table]
    slots = ", ".join("?" * len(values))
    database.execute("BEGIN IMMEDIATE")
    if replacing:
        delete(database, table, replacing)
    database.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({slots})", list(values.values()))
    database.execute(f"UPDATE {table} SET checksum = {checksum} WHERE id = last_insert_rowid()")
    database.execute("COMMIT")


def delete(database: sqlite3.Connection, table: str, replay: str) -> None:
    database.execute(f"DELETE FROM {table} WHERE replay = ?", (replay,))


def checksum_of(*values: object) -> int:
    return zlib.crc32(ascii(values).encode())


def checksums_in(columns: Columns) -> dict[str, str]:
    """For each table that has checksums, the SQL expression that computes a row's checksum."""
    return {
        table: f"checksum_of({', '.join(checked(names))})" for table, names in columns.items() if "checksum" in names
    }


def checked(names: list[str]) -> list[str]:
    """The columns that a row's checksum covers."""
    return [name for name in names if name not in ("id", "checksum")]


def columns_in(database: sqlite3.Connection) -> Columns:
    tables = {table: database.execute(f"PRAGMA table_info({table})").fetchall() for table in ("games", "matches")}
    return {table: [column["name"] for column in columns] for table, columns in tables.items() if columns}


@cache
def columns_of(format_: int) -> Columns:
    with contextlib.closing(empty(format_)) as database:
        return columns_in(database)


def empty(format_: int) -> sqlite3.Connection:
    """A database in memory, with the tables of a format and no rows."""
    database = connect(":memory:")
    upgrade(database, format_)
    return database


def _text_or_bytes(raw: bytes) -> str | bytes:
    """Decode a text value, or return its bytes if it is not UTF-8. By default sqlite3 would fail the whole query."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw
