"""The table of a match's seats, the best first, with each one's stats."""

from collections.abc import Sequence

from ....engine.rules.clock_text import clock
from ....engine.rules.declare import Color
from ....engine.versus.match import Match
from ....language import tr
from ....play.results.stats import goal_stat, race_time
from ....play.versus.lineup import shown_names
from ....play.versus.round_stats import MatchWithStats
from ....storage.match_records import SeatStats
from ....storage.records import is_race
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from . import hud

_ROW_HEIGHT = 28
_PLACE_WIDTH = 44
_STATS_SHARE = 0.66


def stats_of(total: SeatStats) -> dict[str, float]:
    return {
        tr("APM"): total.apm,
        tr("PPS"): total.pps,
        tr("VS score"): total.vs,
        tr("Attack a piece"): total.attack / max(1, total.pieces),
    }


def race_stats(match: Match, seat: int) -> dict[str, str]:
    """Return a seat's progress and time in a race's last round, by caption. Empty if the match is not a race."""
    if not all(is_race(game.rules) for game in match.round.games):
        return {}
    game = match.round.games[seat]
    reached = goal_stat(game)
    assert reached
    return {reached.caption: f"{reached.value} {reached.target}", tr("Time"): race_time(game)}


def _columns(match: MatchWithStats, seat: int) -> dict[str, str]:
    score = match.scores[seat]
    total = match.total_of(seat)
    times = race_stats(match, seat) or {tr("Time"): clock(float(score.seconds), 1)}
    columns = {**times, tr("PPS"): f"{total.pps:.2f}"}
    if match.seats[0].rules.has_attacks:
        columns = {
            tr("KO"): str(score.knockouts),
            **columns,
            tr("APM"): f"{total.apm:.1f}",
            tr("VS"): f"{total.vs:.1f}",
        }
    return {tr("Wins"): str(score.wins), **columns}


def paint_standings(canvas: Canvas, box: Box, match: MatchWithStats, own_seats: Sequence[int]) -> None:
    """Paint the ranking of a match's seats, as many as fit. The local players are always included."""
    names = shown_names(match.seats, own_seats)
    places = match.round.places
    seats = sorted(range(len(names)), key=lambda seat: (-match.wins[seat], places[seat]))
    if match.wins_needed > 1:  # the rounds won decide, and not only the last round
        keys = [(match.wins[seat], places[seat]) for seat in seats]
        places = [keys.index((wins, place)) + 1 for wins, place in zip(match.wins, places, strict=True)]
    room = max(1, int(box.height // _ROW_HEIGHT) - 1)
    beyond = [seat for seat in seats[room:] if seat in own_seats]
    header, box = box.split_top(_ROW_HEIGHT)
    _paint_row(canvas, header, ["", "", *_columns(match, 0)], style.MUTED, style.SMALL)
    for seat in seats[: room - len(beyond)] + beyond:
        row, box = box.split_top(_ROW_HEIGHT)
        canvas.plate(row.inset(0, 1), style.RAISED if seat in own_seats else style.PANEL)
        stats = _columns(match, seat).values()
        color = hud.team_color(match.round.teams, seat, style.ACCENT if seat in own_seats else style.TEXT)
        _paint_row(canvas, row, [f"#{places[seat]}", names[seat], *stats], color, style.BODY)


def _paint_row(canvas: Canvas, row: Box, cells: Sequence[str], color: Color, size: float) -> None:
    place, name, *stats = cells
    inner = row.inset(style.WIDE_GAP, 0)
    words, numbers = inner.split_left(inner.width * (1 - _STATS_SHARE))
    canvas.text(place, words.x, row.center_y, size, color, bold=True)
    canvas.text(name, words.x + _PLACE_WIDTH, row.center_y, size, color, width=words.width - _PLACE_WIDTH)
    for stat, column in zip(stats, numbers.columns(len(stats)), strict=True):
        canvas.text(stat, column.right, row.center_y, size, color, align="right", width=column.width)
