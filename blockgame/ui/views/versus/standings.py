"""The tables of a match's results: every seat from the best down, or the two sides of a duel compared."""

from collections.abc import Iterable, Sequence

from ....engine.rules.clock_text import clock
from ....engine.rules.declare import Color
from ....language import tr
from ....play.results.stats import goal_stat, race_time
from ....play.versus.cast import Character
from ....play.versus.round_stats import MatchWithStats
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.portraits import paint_portrait
from .race import is_a_race
from .teams import has_teams, paint_team_mark

_ROW_HEIGHT = 28
_PLACE_WIDTH = 38
_WIDEST_COLUMN = 76
_MOST_FOR_STATS = 0.6
_SCROLL_BAR = 3
_TALLEST_PAIR = 44
COMPARISON_HEIGHT = 4 * _TALLEST_PAIR
_BAR_HEIGHT = 4


def columns_of(match: MatchWithStats, seat: int) -> dict[str, str]:
    """A seat's stats by caption: those that matter in a race, in a fight, or else in a match for points."""
    score = match.scores[seat]
    total = match.total_of(seat)
    game = match.round.games[seat]
    pace = {tr("PPS"): f"{total.pps:.2f}"}
    time = {tr("Time"): clock(float(score.seconds), 1)}
    if is_a_race(match.round):
        reached = goal_stat(match.round.games[0])
        own = goal_stat(game)
        assert reached
        assert own
        return {reached.caption: f"{own.value} {own.target}", tr("Time"): race_time(game), **pace}
    if match.seats[0].rules.has_attacks:
        return {
            tr("KO"): str(score.knockouts),
            tr("APM"): f"{total.apm:.1f}",
            **pace,
            tr("VS"): f"{total.vs:.1f}",
            **time,
        }
    return {tr("Score"): f"{game.score:,}", **pace, **time}


class Standings:
    """The table of all seats. It scrolls, and a player who is out of sight takes its first or last row."""

    def __init__(self, match: MatchWithStats, cast: Sequence[Character], own_seats: Sequence[int]) -> None:
        self._match = match
        self._cast = cast
        self._own_seats = own_seats
        self._places = match.final_places
        teams = match.round.teams
        self._seats = sorted(
            range(len(cast)), key=lambda seat: (self._places[seat], teams[seat], -match.scores[seat].seconds)
        )
        self._first = 0
        self._room = len(cast)
        """How many rows the last painting had room for."""

    @property
    def height(self) -> float:
        """The height at which the table would not scroll."""
        return style.CAPTION_HEIGHT + len(self._seats) * _ROW_HEIGHT

    @property
    def scrolls(self) -> bool:
        return len(self._seats) > self._room

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self._seats) - self._room))

    def paint(self, canvas: Canvas, box: Box) -> None:
        header, box = box.split_top(style.CAPTION_HEIGHT)
        self._room = max(1, int(box.height / _ROW_HEIGHT + style.ROUNDING_SLACK))
        self.scroll(0)
        _paint_stats(canvas, header, list(self._columns(0)), style.MUTED, style.SMALL)
        shown = self._in_sight()
        table = box._replace(height=len(shown) * _ROW_HEIGHT)
        for seat, row in zip(shown, table.rows(len(shown)), strict=True):
            self._paint_row(canvas, row.inset(0, 1), seat)
        if self.scrolls:
            track = table._replace(x=table.right + style.TILE_GAP, width=_SCROLL_BAR)
            share = track.height / len(self._seats)
            canvas.rect(track, style.RAISED)
            canvas.rect(track._replace(y=track.y + self._first * share, height=self._room * share), style.MUTED)

    def page(self, step: int) -> None:
        """Scroll by a little less than the table's height, so that no seat stays hidden under the player's row."""
        self.scroll(step * max(1, self._room - 2))

    def _in_sight(self) -> list[int]:
        shown = self._seats[self._first : self._first + self._room]
        for seat in self._own_seats[:1]:
            if seat not in shown:
                shown[0 if self._seats.index(seat) < self._first else -1] = seat
        return shown

    def _columns(self, seat: int) -> dict[str, str]:
        wins = {tr("Wins"): str(self._match.wins[seat])} if self._match.wins_needed > 1 else {}
        return wins | columns_of(self._match, seat)

    def _paint_row(self, canvas: Canvas, row: Box, seat: int) -> None:
        is_own = seat in self._own_seats
        character = self._cast[seat]
        canvas.plate(row, style.RAISED if is_own else style.PANEL)
        color = style.ACCENT if is_own else style.TEXT
        rest = _paint_stats(canvas, row, list(self._columns(seat).values()), color, style.BODY)
        place, rest = rest.split_left(_PLACE_WIDTH)
        canvas.text(f"#{self._places[seat]}", place.x, row.center_y, color=color, bold=True)
        if has_teams(self._match.round.teams):
            mark, rest = rest.split_left(row.height)
            paint_team_mark(canvas, mark.inset(style.FRAME), self._match.round.teams[seat])
        portrait, rest = rest.split_left(row.height, style.TILE_GAP)
        paint_portrait(canvas, portrait.inset(1), character.portrait)
        rest = rest.beside(canvas.text(character.name, rest.x, row.center_y, color=color, width=rest.width) + style.GAP)
        if canvas.width_of(character.strength, style.SMALL) <= rest.width:
            canvas.text(character.strength, rest.x, row.center_y, style.SMALL, style.MUTED)


def _paint_stats(canvas: Canvas, row: Box, stats: Sequence[str], color: Color, size: float) -> Box:
    """Paint the columns at the right of a row, and return the room to their left."""
    inner = row.inset(style.WIDE_GAP, 0)
    width = min(inner.width * _MOST_FOR_STATS, _WIDEST_COLUMN * len(stats))
    words, numbers = inner.split_left(inner.width - width)
    for stat, column in zip(stats, numbers.columns(len(stats)), strict=True):
        fitting = canvas.size_to_fit(stat, column.width - style.TILE_GAP, size)
        canvas.text(stat, column.right, row.center_y, fitting, color, align="right", width=column.width)
    return words


def paint_comparison(canvas: Canvas, box: Box, match: MatchWithStats, left: int, right: int) -> None:
    """Paint a duel's stats, with one side's at each end of a row. A bar shows who has more of a rate."""
    ours, theirs = _rates(match, left), _rates(match, right)
    pairs = {caption: (f"{ours[caption]:.2f}", f"{theirs[caption]:.2f}") for caption in ours}
    if is_a_race(match.round) or not match.seats[0].rules.has_attacks:
        our_texts = columns_of(match, left)
        pairs = dict(
            zip(our_texts, zip(our_texts.values(), columns_of(match, right).values(), strict=True), strict=True)
        )
    rows = box._replace(height=min(box.height, _TALLEST_PAIR * len(pairs))).rows(len(pairs), style.TILE_GAP)
    for (caption, texts), row in zip(pairs.items(), rows, strict=True):
        _paint_pair(canvas, row, caption, texts)
        if both := ours.get(caption, 0) + theirs.get(caption, 0):
            bars = row.inset(style.ROUNDING, 0).bottom_strip(_BAR_HEIGHT)
            our_bar, their_bar = bars.split_left(bars.width * ours[caption] / both)
            canvas.rect(our_bar, style.ACCENT)
            canvas.rect(their_bar, style.DANGER)


def _rates(match: MatchWithStats, seat: int) -> dict[str, float]:
    total = match.total_of(seat)
    return {
        tr("APM"): total.apm,
        tr("PPS"): total.pps,
        tr("VS score"): total.vs,
        tr("Attack a piece"): total.attack / max(1, total.pieces),
    }


def _paint_pair(canvas: Canvas, row: Box, caption: str, texts: Iterable[str]) -> None:
    left, right = texts
    canvas.plate(row, style.PANEL)
    inner = row.inset(style.SECTION_GAP, 0)
    canvas.text(left, inner.x, row.center_y, style.STAT, bold=True)
    canvas.text(caption, row.center_x, row.center_y, color=style.MUTED, align="center")
    canvas.text(right, inner.right, row.center_y, style.STAT, align="right", bold=True)
