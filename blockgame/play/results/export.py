"""All records as plain rows, for a script or a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict

from ...storage.match_records import MatchRecord
from ...storage.records import Record
from .splits import splits_of

Row = dict[str, object]

_GAME_COLUMNS = (
    *("played_at", "title", "won", "seconds", "pieces", "lines", "score", "start_level", "grade", "medal"),
    *("keys", "faults", "flags", "replay", "fingerprint"),
)
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠")


def game_row(record: Record) -> Row:
    row: Row = {name: getattr(record, name) for name in _GAME_COLUMNS}
    row["pps"] = _ratio(record.pieces, record.seconds)
    row["kpp"] = _ratio(record.keys, record.pieces)
    row["splits"] = [round(split.at, 2) for split in splits_of(record)]
    row["standings"] = [f"{standing.caption} {standing.text}" for standing in record.standings if standing.caption]
    return row


def match_row(match: MatchRecord) -> Row:
    return asdict(match) | {"pps": _ratio(match.pieces, match.seconds), "apm": _ratio(60 * match.attack, match.seconds)}


def csv_text(games: Sequence[Row], matches: Sequence[Row]) -> str:
    """One table, whose first column says whether a row is a game or a match."""
    rows = [{"kind": "game", **row} for row in games] + [{"kind": "match", **row} for row in matches]
    columns = dict.fromkeys(["kind", *_GAME_COLUMNS, *(name for row in rows for name in row)])
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if isinstance(value, list | tuple):
        value = " | ".join(map(str, value))
    if isinstance(value, str) and value.lstrip(" ").startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return value


def _ratio(amount: float | None, per: float) -> float | None:
    return round(amount / per, 3) if amount is not None and per else None
