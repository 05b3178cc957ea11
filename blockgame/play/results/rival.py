"""The gap between a game and the player's best one, which is its rival."""

import math
from typing import NamedTuple

from ...engine.game import Game
from ...engine.rules.clock_text import ticks_in
from ...storage.records import Record
from .statistics import RESULT_DECIMALS, seconds_played


class Gap(NamedTuple):
    text: str
    is_ahead: bool


def gap_so_far(game: Game, rival: Record, last_clear_seconds: float) -> Gap | None:
    """How far a running game is ahead of or behind the rival: in time for a race, and otherwise in score.

    None if the rival is ranked by a grade or by `goal.rank`, or while neither side has cleared a line.
    """
    if rival.standings or rival.grade:
        return None
    now = seconds_played(game)
    passed = [(lines, score) for seconds, lines, score in rival.pace if seconds <= now]
    lines, score = passed[-1] if passed else (0, 0)
    if not game.lines and not lines:
        return None
    return _time_gap(game, rival, last_clear_seconds) if rival.race else _in_points(game.score - score)


def _time_gap(game: Game, rival: Record, last_clear_seconds: float) -> Gap | None:
    """The time gap at the last clear. Once the next line is so late that its gap must be worse, that gap is used."""

    def rival_reached(count: int) -> float | None:
        return next((seconds for seconds, lines, _ in rival.pace if lines >= count), None)

    times = []
    if game.lines and (then := rival_reached(game.lines)) is not None:
        times.append((last_clear_seconds, then))
    if not game.won and (then := rival_reached(game.lines + 1)) is not None:
        times.append((seconds_played(game), then))
    return _in_seconds(*max(times, key=lambda pair: pair[0] - pair[1])) if times else None


def final_gap(record: Record, rival: Record) -> Gap | None:
    if record.standings or (record.race and not (record.won and rival.won)) or not record.ranks:
        return None
    return (
        _in_seconds(record.seconds, rival.seconds, RESULT_DECIMALS)
        if record.race
        else _in_points(record.score - rival.score)
    )


def beats(record: Record, rival: Record) -> bool:
    """Whether `record` ranks above `rival` in the table of records."""
    return _merit(record) > _merit(rival)


def _merit(record: Record) -> tuple[object, ...]:
    standings = [-math.inf if standing.value is None else standing.value for standing in record.standings]
    is_timed = record.race and record.won
    return record.ranks, standings, is_timed, -record.seconds if is_timed else 0, record.score, record.lines


def _in_seconds(own: float, rival: float, decimals: int = 2) -> Gap:
    """The gap between two times, each rounded as it is shown, so that the times and the gap add up on screen."""
    ticks = ticks_in(own, decimals) - ticks_in(rival, decimals)
    return Gap(f"{ticks / 10**decimals:+.{decimals}f}", ticks <= 0)


def _in_points(more: int) -> Gap:
    return Gap(f"{more:+,}", more >= 0)
