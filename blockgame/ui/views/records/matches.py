"""The history of matches: a list, and each round's stats for the selected match."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ....engine.rules.clock_text import clock
from ....engine.rules.declare import Color
from ....language import later, ruleset_name, tr
from ....play.versus.cast import cast_by_names
from ....storage.match_records import MatchRecord, SeatStats
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Item, Menu, paint_heading
from ...input.navigation import Nav
from ..versus.teams import team_color

_LIST_WIDTH = 270
_UPRIGHT_LIST_HEIGHT = 200
_MATCH_HEIGHT = 50
_LINE_HEIGHT = 26
_NOTE_HEIGHT = 38
_PADDING = 12
_RULE_ABOVE = 2
_DUEL = 2
_BEST_SHOWN = 8
"""A large match of several rounds shows this many of each round's best seats, and the seats of the people here."""
_COLUMNS = (
    *((later("Round"), 0.12), (later("Player"), 0.28), (later("Place"), 0.11), (later("Time"), 0.14)),
    *((later("APM"), 0.12), (later("PPS"), 0.11), (later("VS"), 0.12)),
)
"""The columns of the table of rounds: each one's heading, and its width as a fraction of the row's."""
_WORD_COLUMNS = 2
_RESULTS = {
    "won": (later("Won"), style.GOOD),
    "lost": (later("Lost"), style.TEXT),
    "draw": (later("Draw"), style.TEXT),
    "unfinished": (later("Not finished"), style.MUTED),
    "watched": (later("Watched"), style.TEXT),
}
_NONE = "–"


class _Line(NamedTuple):
    """One seat's line in the table of rounds."""

    round_index: int
    texts: Sequence[str]
    color: Color


class MatchHistory:
    """The page of the records that lists matches. `watch` opens a replay, given its name and a round's index."""

    def __init__(self, matches: Sequence[MatchRecord], watch: Callable[[str | None, int], None]) -> None:
        self._matches = matches
        self._watch = watch
        items = [Item("", partial(watch, match.replay, 0)) for match in matches]
        self.list = Menu(lambda: items)
        self.rounds = Menu(self._round_items)
        self._focus = self.list

    def navigate(self, nav: Nav) -> None:
        if nav in (Nav.LEFT, Nav.RIGHT):
            self._focus = self.rounds if nav is Nav.RIGHT and self._round_items() else self.list
            self.rounds.index = 0
        else:
            self._focus.navigate(nav)

    def paint(self, canvas: Canvas, body: Box) -> None:
        if not self._matches:
            canvas.paragraph(tr("Play a match, and it will be listed here."), body, color=style.MUTED)
            return
        left, right = body.split_page(_LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.NARROW_GUTTER)
        self.list.paint(canvas, left, _MATCH_HEIGHT, focused=self._focus is self.list)
        for row, match in zip(self.list.rows, self._matches[self.list.in_sight], strict=True):
            _paint_match(canvas, row, match)
        self._paint_rounds(canvas, right, self._matches[self.list.index])

    def _paint_rounds(self, canvas: Canvas, box: Box, match: MatchRecord) -> None:
        box = paint_heading(canvas, box, ruleset_name(match.title), style.LARGE)
        box, note = box.split_bottom(_NOTE_HEIGHT, style.SMALL_GAP)
        canvas.paragraph(_note(match), note, style.SMALL, style.MUTED)
        heading, box = box.split_top(style.CAPTION_HEIGHT)
        _paint_line(canvas, heading, [tr(name) for name, _ in _COLUMNS], style.MUTED)
        self.rounds.paint(canvas, box, _LINE_HEIGHT, focused=self._focus is self.rounds)
        for row, line in zip(self.rounds.rows, list(_lines(match))[self.rounds.in_sight], strict=True):
            _paint_line(canvas, row, line.texts, line.color)
            if line.texts[0] and row is not self.rounds.rows[0]:  # a round begins
                canvas.rect(row._replace(y=row.y - _RULE_ABOVE, height=1), style.LINE)

    def _round_items(self) -> list[Item]:
        if not self._matches:
            return []
        match = self._matches[self.list.index]
        return [Item("", partial(self._watch, match.replay, line.round_index)) for line in _lines(match)]


def _paint_match(canvas: Canvas, row: Box, match: MatchRecord) -> None:
    upper, lower = row.inset(_PADDING, style.TILE_GAP).rows(2)
    result, color = _result(match)
    used = canvas.text(result, upper.right, upper.center_y, color=color, align="right", bold=True)
    canvas.text(_sides(match), upper.x, upper.center_y, width=upper.width - used - style.GAP)
    when = match.played_at[: len("2000-01-01T00:00")].replace("T", " ")
    used = canvas.text(when, lower.right, lower.center_y, style.SMALL, style.MUTED, align="right")
    about = tr("Online") if match.online else ruleset_name(match.title)
    canvas.text(about, lower.x, lower.center_y, style.SMALL, style.MUTED, width=lower.width - used - style.GAP)


def _result(match: MatchRecord) -> tuple[str, Color]:
    """A match's result in a few words: the score in rounds or, after a single round among many, the place."""
    word, color = _RESULTS[match.result]
    score = f"{match.rounds_won} – {match.rounds_lost}"
    if match.people != 1 and match.result != "unfinished":  # "Won" would take the side of one of the people here
        return (score if match.seats == _DUEL else tr("Finished")), style.TEXT
    rounds = match.own_player.rounds if match.own_player else ()
    if match.result == "lost" and match.seats > _DUEL and len(rounds) == 1:
        return tr("Place {place}", place=rounds[0].place), color
    has_score = match.rounds_won + match.rounds_lost > (match.seats > _DUEL)
    return (f"{tr(word)} {score}" if has_score else tr(word)), color


def _sides(match: MatchRecord) -> str:
    if match.seats > _DUEL:
        return tr("{count} players", count=match.seats)
    if match.people == 1:
        return cast_by_names(["", match.opponent], bots=[1])[1].title
    return " – ".join(_names(match))


def _names(match: MatchRecord) -> list[str]:
    own_seats = [seat for seat, player in enumerate(match.players) if player.is_local]
    others = [seat for seat, player in enumerate(match.players) if not player.is_local]
    return [one.name for one in cast_by_names([player.name for player in match.players], others, own_seats)]


def _lines(match: MatchRecord) -> Iterator[_Line]:
    """The table of a match: the totals if there were several rounds, and then each round."""
    if not match.players:
        yield _Line(0, [tr("Total"), tr("You"), *_numbers(match.tally.stats)[:-1], _NONE], style.ACCENT)
        return
    by_round = list(zip(*(player.rounds for player in match.players), strict=True))
    if len(by_round) > 1:
        yield from _lines_of_round(match, 0, tr("Total"), [SeatStats.total(one.rounds) for one in match.players])
    for index, stats in enumerate(by_round):
        yield from _lines_of_round(match, index, str(index + 1), stats)


def _lines_of_round(match: MatchRecord, index: int, label: str, stats: Sequence[SeatStats]) -> Iterator[_Line]:
    players = match.players
    names = _names(match)
    teams = [player.team for player in players]
    seats = sorted(
        range(len(players)), key=lambda seat: (not players[seat].is_local, stats[seat].place, -stats[seat].vs)
    )
    for seat in seats[: _BEST_SHOWN + match.people] if len(players[0].rounds) > 1 else seats:
        color = team_color(teams, seat, style.ACCENT if players[seat].is_local else style.TEXT)
        yield _Line(index, [label if seat == seats[0] else "", names[seat], *_numbers(stats[seat])], color)


def _numbers(stats: SeatStats) -> list[str]:
    place = f"#{stats.place}" if stats.place else ""
    return [place, clock(stats.seconds, 1), f"{stats.apm:.1f}", f"{stats.pps:.2f}", f"{stats.vs:.1f}"]


def _paint_line(canvas: Canvas, row: Box, texts: Sequence[str], color: Color) -> None:
    rest = row.inset(_PADDING, 0)
    width = rest.width
    for column, (text, (_, share)) in enumerate(zip(texts, _COLUMNS, strict=True)):
        cell, rest = rest.split_left(width * share)
        if column < _WORD_COLUMNS:
            canvas.text(text, cell.x, row.center_y, style.SMALL, color if column else style.MUTED, width=cell.width)
        else:
            canvas.text(text, cell.right, row.center_y, style.SMALL, color, align="right", width=cell.width)


def _note(match: MatchRecord) -> str:
    if not match.own_player:
        return tr("This match is from an earlier version, which kept only your totals.")
    if not match.own_player.rounds:
        return tr("This match stopped in its first round, before its stats were saved.")
    return tr("VS is attack plus garbage rows cleared, per 100 seconds. Press → to choose a round to watch.")
