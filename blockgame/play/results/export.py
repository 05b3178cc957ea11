"""All records as plain rows, for a script or a spreadsheet."""

import csv
import json
from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import TextIO

from ...storage.match_records import MatchRecord
from ...storage.records import Record
from .splits import splits_of

Row = dict[str, object]

_GAME_COLUMNS = (
    *("played_at", "title", "won", "seconds", "pieces", "lines", "score", "start_level", "grade", "medal"),
    *("keys", "faults", "flags", "replay", "fingerprint"),
)
_MATCH_COLUMNS = tuple(field.name for field in fields(MatchRecord) if field.name != "versus")
_CSV_COLUMNS = ("kind", *_GAME_COLUMNS, "pps", "kpp", "splits", "standings", *_MATCH_COLUMNS, "apm")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


def game_row(record: Record) -> Row:
    row: Row = {name: getattr(record, name) for name in _GAME_COLUMNS}
    row["pps"] = _ratio(record.pieces, record.seconds)
    row["kpp"] = _ratio(record.keys, record.pieces)
    row["splits"] = [round(split.at, 2) for split in splits_of(record)]
    row["standings"] = [f"{standing.caption} {standing.text}" for standing in record.standings if standing.caption]
    return row


def match_row(match: MatchRecord) -> Row:
    row: Row = {name: getattr(match, name) for name in _MATCH_COLUMNS}
    return row | {"pps": _ratio(match.pieces, match.seconds), "apm": _ratio(60 * match.attack, match.seconds)}


def write_csv(games: Iterable[Row], matches: Iterable[Row], output: TextIO) -> None:
    """Write one table, whose first column says whether a row is a game or a match."""
    writer = csv.DictWriter(output, list(dict.fromkeys(_CSV_COLUMNS)))
    writer.writeheader()
    for kind, rows in (("game", games), ("match", matches)):
        writer.writerows({"kind": kind} | {name: _cell(value) for name, value in row.items()} for row in rows)


def write_json(games: Iterable[Row], matches: Iterable[Row], output: TextIO) -> None:
    """Write one object, with a list of the games and a list of the matches."""
    output.write('{"games": [')
    output.writelines(_as_items(games))
    output.write('], "matches": [')
    output.writelines(_as_items(matches))
    output.write("]}\n")


def _as_items(rows: Iterable[Row]) -> Iterator[str]:
    for index, row in enumerate(rows):
        yield f", {json.dumps(row)}" if index else json.dumps(row)


def _cell(value: object) -> object:
    """A value as a CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(value, list | tuple):
        value = " | ".join(map(str, value))
    if isinstance(value, str) and value.lstrip(" ").startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return value


def _ratio(amount: float | None, per: float) -> float | None:
    return round(amount / per, 3) if amount is not None and per else None
