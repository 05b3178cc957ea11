"""The records of finished games, stored in SQLite. A "table" here is the games ranked together, under one ruleset."""

import contextlib
import itertools
import json
import math
import sqlite3
from collections.abc import Generator, Iterable, Iterator
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple

from ..engine.rules.rules import Rules
from ..engine.rules.tables import MAX_MEDALS
from . import achievements, match_records, records_format
from .match_records import MatchRecord
from .records_file import RecordsFile

_LARGEST_NUMBER = 2**63
_BATCH = 1000
_BEST_FIRST = "race AND won DESC, CASE WHEN race AND won THEN seconds END, score DESC, lines DESC, id"


class Standing(NamedTuple):
    """A game's value for one formula of `goal.rank`, by which its ruleset orders records."""

    value: float | None
    """Higher is better. None if the formula gave no value."""
    caption: str
    text: str


@dataclass(frozen=True)
class Record:
    fingerprint: str
    title: str
    start_level: int
    race: bool
    """Whether the game is ranked by its time rather than its score."""
    played_at: str
    won: bool
    seconds: float
    score: int
    lines: int
    pieces: int
    grade: str | None
    replay: str | None
    """The replay's file name in the replays folder."""
    pace: tuple[tuple[float, int, int], ...]
    """Samples of (seconds, lines, score) taken during the game."""
    standings: tuple[Standing, ...] = ()
    must_win: bool = False
    """True for a race or a puzzle, where a lost game is listed in the history but not ranked."""
    flags: tuple[str, ...] = ()
    """What sets the run apart, such as "pause". Its column is called `marks`."""
    medal: int = 0
    keys: int | None = None
    faults: int | None = None
    """`keys` and `faults` (finesse faults) are None in records from format 1, which counted neither."""
    other_versions: tuple[str, ...] = ()
    """The fingerprints that the same ruleset has in other releases."""
    earned: tuple[str, ...] | None = None
    """The `medal_fingerprint` of each medal whose condition it met. Records from before format 5 have None."""

    @property
    def table(self) -> tuple[str, ...]:
        """The fingerprints of all the rulesets whose games this record is ranked with."""
        return self.fingerprint, *self.other_versions

    @property
    def ranks(self) -> bool:
        """Whether the game appears in the ranking. A game with a grade does, even if it was lost."""
        return self.won or not self.must_win or self.grade is not None


class Totals(NamedTuple):
    games: int = 0
    seconds: float = 0
    pieces: int = 0
    lines: int = 0


_COLUMN_NAMES = ["marks" if field.name == "flags" else field.name for field in fields(Record)]
_COLUMNS = ", ".join(_COLUMN_NAMES)
_ESSENTIAL_TYPES = {
    **dict.fromkeys(("fingerprint", "title", "played_at"), str),
    **dict.fromkeys(("start_level", "race", "won", "score", "lines", "pieces"), int),
    "seconds": float,
}
"""The columns that a valid row needs, with their types. SQLite itself lets any column hold anything."""
_SQL_TYPES = {str: "text", int: "integer", float: "real"}
_IS_VALID = " AND ".join(
    [
        *(f"typeof({column}) = '{_SQL_TYPES[kind]}'" for column, kind in _ESSENTIAL_TYPES.items()),
        f"seconds BETWEEN 0 AND {_LARGEST_NUMBER}",
    ]
)
"""The row checks of `_is_intact` that SQL can make, for queries that read only a few columns of many rows."""


def is_race(rules: Rules) -> bool:
    """Whether games are ranked by time. A goal in lines is a race only if lines do not raise the level."""
    goal = rules.goal
    if goal.seconds:
        return False
    if goal.lines:
        return not rules.levels.lines
    return bool(goal.garbage or goal.score or goal.level or goal.perfect_clears)


class Records(RecordsFile):
    """The games and matches in the records file. Its methods raise StorageError.

    A row that cannot be read is skipped, and stays in the file.
    """

    def add(self, record: Record) -> None:
        values = [json.dumps(value) if isinstance(value, tuple) else value for value in vars(record).values()]
        row = dict(zip(_COLUMN_NAMES, values, strict=True))
        self._use(lambda database: records_format.insert(database, "games", row))

    def best(self, *table: str, count: int = 10) -> list[Record]:
        """The best games that have one of the fingerprints in `table`."""

        def read(database: sqlite3.Connection) -> list[Record]:
            with contextlib.closing(_ranked_ids(database, table)) as ids:
                return list(itertools.islice(_records_with(database, ids), count))

        return self._use(read, missing=[])

    def history(self, *table: str, count: int = -1) -> list[Record]:
        """The games with one of the fingerprints in `table`, latest first: `count` of them, or else all."""
        clause = f"WHERE {_is_in(table)} AND {_IS_VALID} ORDER BY id DESC LIMIT ?"
        return self._use(lambda database: list(map(_record, _intact_rows(database, clause, *table, count))), missing=[])

    def merits(self, *table: str) -> list[float]:
        """The ranking stat of each ranked game with a fingerprint in `table`, oldest first. Higher is better."""

        def read(database: sqlite3.Connection) -> list[float]:
            ranks = "(won OR must_win != 1 OR grade IS NOT NULL)"
            usual = "CASE WHEN NOT race THEN score WHEN won THEN -seconds END"
            condition = f"{_is_in(table)} AND {_IS_VALID} AND {ranks}"
            query = f"SELECT {usual}, nullif(standings, '[]') FROM games WHERE {condition} ORDER BY id"
            merits = itertools.starmap(_merit, database.execute(query, table).fetchall())
            return [merit for merit in merits if merit is not None]

        return self._use(read, missing=[])

    def all_games(self) -> Iterator[Record]:
        """Every game, oldest first. Rows are read in batches, so that they take little memory and hold no lock."""
        query = f"SELECT {_COLUMNS}, id FROM games WHERE id > ? ORDER BY id LIMIT {_BATCH}"
        last = -_LARGEST_NUMBER

        def read(database: sqlite3.Connection) -> list[sqlite3.Row]:
            return database.execute(query, (last,)).fetchall()

        no_rows: list[sqlite3.Row] = []
        while rows := self._use(read, missing=no_rows):
            yield from map(_record, filter(_is_intact, rows))
            last = rows[-1]["id"]

    def achievements(self) -> achievements.Achievements:
        """A summary of the best results under each ruleset, made without loading every record."""
        return self._use(achievements.read, missing=achievements.Achievements({}, []))

    def daily_games(self) -> list[Record]:
        """Every daily game. Among those of one day the best comes first, unless `goal.rank` says otherwise."""
        clause = f"""WHERE marks LIKE '%"daily"%' ORDER BY {_BEST_FIRST}"""
        return self._use(lambda database: list(map(_record, _intact_rows(database, clause))), missing=[])

    def totals(self) -> Totals:
        def read(database: sqlite3.Connection) -> Totals:
            query = f"SELECT count(*), total(seconds), total(pieces), total(lines) FROM games WHERE {_IS_VALID}"
            [(games, seconds, pieces, lines)] = database.execute(query).fetchall()
            return Totals(games, seconds, int(pieces), int(lines))

        return self._use(read, missing=Totals())

    def latest_of_each(self) -> list[Record]:
        """The latest game of each ruleset, the most recently played first."""

        def read(database: sqlite3.Connection) -> list[Record]:
            newest: dict[int, Record] = {}
            for (fingerprint,) in database.execute("SELECT DISTINCT fingerprint FROM games").fetchall():
                with contextlib.closing(_ids(database, "fingerprint = ?", "id DESC", fingerprint)) as ids:
                    found = ((number, record) for number in ids for record in _records_with(database, [number]))
                    newest.update(itertools.islice(found, 1))
            latest = []
            listed: set[str] = set()
            for number in sorted(newest, reverse=True):
                if newest[number].fingerprint not in listed:
                    latest.append(newest[number])
                    listed.update(newest[number].table)
            return latest

        return self._use(read, missing=[])

    def add_match(self, record: MatchRecord, replacing: str | None = None) -> None:
        """Store a match. `replacing` names the replay of an earlier record of the same match, which is removed."""
        self._use(lambda database: records_format.insert(database, "matches", asdict(record), replacing))

    def remove_match(self, replay: str) -> None:
        self._use(lambda database: records_format.delete(database, "matches", replay))

    def matches(self) -> list[MatchRecord]:
        """Every match, the latest first."""
        return self._use(match_records.read_all, missing=[])


def _is_in(table: tuple[str, ...]) -> str:
    slots = ", ".join("?" * len(table))
    return f"fingerprint IN ({slots})"


def _intact_rows(database: sqlite3.Connection, clause: str, *arguments: object) -> Iterator[sqlite3.Row]:
    # An open cursor keeps the file open, and Windows cannot set an open file aside.
    with contextlib.closing(database.cursor()) as cursor:
        rows = cursor.execute(f"SELECT {_COLUMNS} FROM games {clause}", arguments).fetchall()
    return filter(_is_intact, rows)


def _ids(database: sqlite3.Connection, condition: str, order: str, *arguments: object) -> Generator[int, None, None]:
    """Yield the ids of the games that meet `condition`. Close the generator, since it holds a cursor."""
    with contextlib.closing(database.cursor()) as cursor:
        for (number,) in cursor.execute(f"SELECT id FROM games WHERE {condition} ORDER BY {order}", arguments):
            yield number


def _ranked_ids(database: sqlite3.Connection, table: tuple[str, ...]) -> Generator[int, None, None]:
    """Yield the ids of a ruleset's ranked games, best first. SQL sorts them, unless there is a `goal.rank`."""
    query = f"SELECT max(must_win = 1), max(standings != '[]') FROM games WHERE {_is_in(table)}"
    [(must_win, has_standings)] = database.execute(query, table).fetchall()
    # One `must_win` row decides for all, because format 1 did not mark puzzles.
    condition = f"{_is_in(table)} AND (won OR grade != '')" if must_win else _is_in(table)
    if not has_standings:
        yield from _ids(database, condition, _BEST_FIRST, *table)
        return
    query = f"SELECT id, standings FROM games WHERE {condition} ORDER BY {_BEST_FIRST}"
    rows = database.execute(query, table).fetchall()
    for row in sorted(rows, key=lambda row: _rank(_standings(row["standings"])), reverse=True):
        yield row["id"]


def _records_with(database: sqlite3.Connection, ids: Iterable[int]) -> Iterator[Record]:
    """Yield the valid records with these ids, reading each only when it is needed."""
    for number in ids:
        yield from map(_record, _intact_rows(database, "WHERE id = ?", number))


def _merit(usual: float | None, standings: object) -> float | None:
    for standing in _standings(standings) if standings else ():
        if standing.caption:
            is_number = standing.value is not None and _is_amount(abs(standing.value))
            return standing.value if is_number else None
    return usual


def _is_intact(row: sqlite3.Row) -> bool:
    if not all(isinstance(row[column], kind) for column, kind in _ESSENTIAL_TYPES.items()):
        return False
    return _is_amount(row["seconds"])


def _is_amount(number: float) -> bool:
    """Whether a number is from 0 to 2**63. False for infinity and NaN."""
    return 0 <= number <= _LARGEST_NUMBER


def _record(row: sqlite3.Row) -> Record:
    """Convert a row to a `Record`. An optional column that cannot be read, such as the grade, is left empty."""
    values = dict(zip(_COLUMN_NAMES, row, strict=False))
    values["race"] = bool(row["race"])
    values["won"] = bool(row["won"])
    values["grade"] = _optional_text(row["grade"])
    values["replay"] = _optional_text(row["replay"])
    values["pace"] = _pace(row["pace"])
    values["standings"] = _standings(row["standings"])
    values["must_win"] = row["must_win"] == 1
    values["flags"] = _texts(values.pop("marks"))
    values["other_versions"] = _texts(row["other_versions"])
    values["earned"] = achievements.earned_in(row["earned"])
    values["medal"] = row["medal"] if row["medal"] in range(MAX_MEDALS + 1) else 0
    for column in ("keys", "faults"):
        values[column] = row[column] if isinstance(row[column], int) else None
    return Record(**values)


def _texts(written: Any) -> tuple[str, ...]:
    try:
        return tuple(map(str, json.loads(written)))
    except (ValueError, TypeError, RecursionError):
        return ()


def _standings(written: Any) -> tuple[Standing, ...]:
    if written == "[]":  # most games have none, and parsing that is most of the work of ranking them
        return ()
    try:
        return tuple(
            Standing(None if value is None else float(value), str(caption), str(text))
            for value, caption, text in json.loads(written)
        )
    except (ValueError, TypeError, OverflowError, RecursionError):
        return ()


def _rank(standings: tuple[Standing, ...]) -> list[float]:
    return [-math.inf if standing.value is None else standing.value for standing in standings]


def _optional_text(value: object) -> str | None:
    if isinstance(value, str) and "\0" not in value:
        return value
    return None


def _pace(written: Any) -> tuple[tuple[float, int, int], ...]:
    try:
        pace = tuple((float(seconds), int(lines), int(score)) for seconds, lines, score in json.loads(written))
        return pace if _is_amount(sum(map(abs, itertools.chain.from_iterable(pace)))) else ()
    except (ValueError, TypeError, OverflowError, RecursionError):
        return ()
