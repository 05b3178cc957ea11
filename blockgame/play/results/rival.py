"""The gap between a game and the player's best one, which is its rival."""

import math
from typing import NamedTuple

from ...engine.game import Game
from ...storage.records import Record
from .statistics import seconds_played, ticks_in


class Gap(NamedTuple):
    text: str
    is_ahead: bool


def gap_so_far(game: Game, rival: Record) -> Gap | None:
    """The gap during play: of time at the same lines in a race, or else of score. None if neither is a measure."""
    if rival.standings or rival.grade or not game.lines:
        return None
    now = seconds_played(game)
    if not rival.race:
        score = max((score for seconds, _, score in rival.pace if seconds <= now), default=0)
        return _in_points(game.score - score)
    then = next((seconds for seconds, lines, _ in rival.pace if lines >= game.lines), None)
    return None if then is None else _in_seconds(now, then)


def final_gap(record: Record, rival: Record) -> Gap | None:
    if record.standings or (record.race and not (record.won and rival.won)) or not record.ranks:
        return None
    return _in_seconds(record.seconds, rival.seconds) if record.race else _in_points(record.score - rival.score)


def beats(record: Record, rival: Record) -> bool:
    """In the order of the records."""
    return _merit(record) > _merit(rival)


def _merit(record: Record) -> tuple[object, ...]:
    standings = [-math.inf if standing.value is None else standing.value for standing in record.standings]
    is_timed = record.race and record.won
    return record.ranks, standings, is_timed, -record.seconds if is_timed else 0, record.score, record.lines


def _in_seconds(own: float, rival: float) -> Gap:
    """The difference between the two times as they are shown, so that the three figures agree."""
    hundredths = ticks_in(own) - ticks_in(rival)
    return Gap(f"{hundredths / 100:+.2f}", hundredths <= 0)


def _in_points(more: int) -> Gap:
    return Gap(f"{more:+,}", more >= 0)
