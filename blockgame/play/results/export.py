"""All records as plain rows, for a script or a spreadsheet."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import TextIO

from ...storage.match_records import MatchRecord, Player, SeatStats
from ...storage.records import Record
from .splits import splits_of

Row = dict[str, object]

_GAME_COLUMNS = (
    *("played_at", "title", "won", "seconds", "pieces", "lines", "score", "start_level", "grade", "medal"),
    *("keys", "faults", "flags", "replay", "fingerprint"),
)
_MATCH_COLUMNS = (
    *("played_at", "title", "fingerprint", "their_fingerprint", "seats", "opponent", "strength", "won"),
    *("rounds_won", "rounds_lost", "seconds", "attack", "pieces", "replay"),
)
_RATES = ("apm", "pps", "vs")
_CSV_COLUMNS = (
    *("kind", *_GAME_COLUMNS, "pps", "kpp", "splits", "standings", *_MATCH_COLUMNS, "apm", "vs"),
    *("result", "online", "people", "round_places", *(f"round_{rate}" for rate in _RATES)),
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
    """A match from its own player's side. `players` has every seat's rounds, and is left out of a CSV."""
    row: Row = {name: getattr(match, name) for name in (*_MATCH_COLUMNS, "result", "online", "people")}
    rounds = match.own_player.rounds if match.own_player else ()
    total = SeatStats.total(rounds) if rounds else match.tally.stats
    row |= _rates(total)
    if not rounds:  # an old record did not count the garbage that was cleared
        row["vs"] = None
    row["round_places"] = [stats.place or None for stats in rounds]
    row |= {f"round_{rate}": [_rates(stats)[rate] for stats in rounds] for rate in _RATES}
    return row | {"players": list(map(_player_row, match.players))}


def _player_row(player: Player) -> Row:
    rounds = [stats._asdict() | {"place": stats.place or None} | _rates(stats) for stats in player.rounds]
    return {"name": player.name, "team": player.team, "local": player.is_local, "rounds": rounds}


def _rates(stats: SeatStats) -> Row:
    return {rate: round(getattr(stats, rate), 3) if stats.seconds else None for rate in _RATES}


def write_csv(games: Iterable[Row], matches: Iterable[Row], output: TextIO) -> None:
    """Write one table, whose first column says whether a row is a game or a match."""
    writer = csv.DictWriter(output, list(dict.fromkeys(_CSV_COLUMNS)), extrasaction="ignore")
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
        value = " | ".join("" if item is None else str(item) for item in value)
    if isinstance(value, str) and value.lstrip(" ").startswith(_STARTS_A_FORMULA):
        return f"'{value}"
    return value


def _ratio(amount: float | None, per: float) -> float | None:
    return round(amount / per, 3) if amount is not None and per else None
