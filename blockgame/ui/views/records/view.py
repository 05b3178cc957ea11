"""The records view: the best games under each set of rules, their history, and the matches."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from .... import paths
from ....engine.rules.clock_text import clock
from ....language import later, ruleset_name, tr
from ....play.results.stats import Stat
from ....play.results.trend import LONG_AVERAGE, SHORT_AVERAGE, Trend
from ....storage import StorageError
from ....storage.match_records import MatchRecord
from ....storage.records import Record, Totals
from ....storage.replay_file import load_replay
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.medal import paint_medal
from ...drawing.widgets import Hint, Item, Menu, paint_caption, paint_tabs
from ...input.navigation import Nav
from ...panels.headline import flags_text, headline, ranking_stats
from ..base import BaseView
from ..replay import ReplayView
from ..results.panels import CARD_HEIGHT, paint_cards
from .bots import paint_bots
from .graph import paint_graph
from .matches import MatchHistory

_TABS = (later("Best"), later("History"), later("Graph"), later("Match history"), later("Bots"))
_BEST_TAB, _HISTORY_TAB, _GRAPH_TAB, _MATCHES_TAB, _BOTS_TAB = range(len(_TABS))
_TABLES_WIDTH = 230
_UPRIGHT_TABLES_HEIGHT = 190
_TABS_HEIGHT = 28
_GAME_ROW_HEIGHT = 28
_NOTE_HEIGHT = 38
_TOTALS_HEIGHT = 62
_MEDAL = 17
_PAGE_OF_HISTORY = 40
"""How many games of the history are read at a time. More are read when the cursor reaches the last."""
_COLUMNS = ((later("PPS"), 0.53), (later("KPP"), 0.63), (later("Faults"), 0.75), (later("Played"), 0.98))
"""The columns of the list of games: each one's heading, and its right edge as a fraction of the row's width."""
_MEDAL_SHARE = 0.39

T = TypeVar("T")


class RecordsView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, fingerprint: str | None = None) -> None:
        super().__init__()
        self._problem = ""
        self._tables: list[Record] = self._read(self.window.records.latest_of_each, [])
        self._totals = self._read(self.window.records.totals, Totals())
        self._lists: dict[tuple[tuple[str, ...], int], list[Record]] = {}
        self._merits: dict[tuple[str, ...], list[float]] = {}
        self._history_length = _PAGE_OF_HISTORY
        self._matches: list[MatchRecord] = self._read(self.window.records.matches, [])
        self.match_history = MatchHistory(self._matches, self._watch)
        first = next((index for index, latest in enumerate(self._tables) if fingerprint in latest.table), 0)
        self.tables = Menu(self._table_items, first)
        self.games = Menu(self._game_items)
        self._focus = self.tables
        self._chosen_tab = _MATCHES_TAB if self._matches and not self._tables else _BEST_TAB

    @property
    def tab(self) -> int:
        """The tab to show. History stands in for Best when no game under the selected rules has a rank."""
        is_empty = self._chosen_tab == _BEST_TAB and self._tables and not self._records(_BEST_TAB)
        return _HISTORY_TAB if is_empty else self._chosen_tab

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        elif nav is Nav.NEXT_TAB:
            self._open_tab((self.tab + 1) % len(_TABS))
        elif nav is Nav.PREVIOUS_TAB:
            shown = self.tab
            self._open_tab((shown - 1) % len(_TABS))
            if self.tab == shown:  # History stood in for an empty Best
                self._open_tab(len(_TABS) - 1)
        elif self.tab == _MATCHES_TAB:
            self.match_history.navigate(nav)
        elif nav in (Nav.LEFT, Nav.RIGHT):
            has_list = self.tab in (_BEST_TAB, _HISTORY_TAB)
            self._focus = self.games if nav is Nav.RIGHT and has_list else self.tables
        elif self.tab != _BOTS_TAB:
            self._read_on_at_the_end()
            self._focus.navigate(nav)

    def _read_on_at_the_end(self) -> None:
        if self.games.index == self._history_length - 1:
            self._history_length += _PAGE_OF_HISTORY
            self._lists.clear()

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("Tab", tr("Next page"))]
        if self.tab in (_BEST_TAB, _HISTORY_TAB, _MATCHES_TAB):
            hints.append(("Enter", tr("Watch the replay")))
        body = self.paint_page(canvas, tr("Records"), [*hints, ("Esc", tr("Back"), self.leave)])
        tabs, body = body.split_top(_TABS_HEIGHT, style.WIDE_GAP)
        paint_tabs(canvas, tabs, [tr(name) for name in _TABS], self.tab, self._open_tab)
        if self.tab == _BOTS_TAB:
            paint_bots(canvas, body, self._matches)
        elif self.tab == _MATCHES_TAB:
            self.match_history.paint(canvas, body)
        elif self._tables:
            self._paint_table(canvas, body)
        else:
            canvas.paragraph(self._problem or tr("No records yet. Go and set one!"), body, color=style.MUTED)

    def _paint_table(self, canvas: Canvas, body: Box) -> None:
        left, right = body.split_page(_TABLES_WIDTH, _UPRIGHT_TABLES_HEIGHT, style.NARROW_GUTTER)
        left, totals = left.split_bottom(_TOTALS_HEIGHT, style.GAP)
        self.tables.paint(canvas, left, style.COMPACT_ROW, focused=self._focus is self.tables)
        self._paint_totals(canvas, totals)
        right, note = right.split_bottom(_NOTE_HEIGHT, style.SMALL_GAP)
        games, averages = right.split_bottom(CARD_HEIGHT, style.SMALL_GAP)
        if self.tab == _GRAPH_TAB:
            paint_graph(canvas, games, self._trend())
        else:
            self._paint_games(canvas, games)
        self._paint_averages(canvas, averages)
        canvas.paragraph(self._note(), note, style.SMALL, style.MUTED)

    def _paint_totals(self, canvas: Canvas, box: Box) -> None:
        totals = self._totals
        text = tr(
            "Games {games}  ·  Time {time}  ·  Pieces {pieces}  ·  Lines {lines}",
            games=f"{totals.games:,}",
            time=clock(totals.seconds, 0),
            pieces=f"{totals.pieces:,}",
            lines=f"{totals.lines:,}",
        )
        canvas.paragraph(text, paint_caption(canvas, box, tr("In all")), style.SMALL)

    def _paint_games(self, canvas: Canvas, box: Box) -> None:
        heading, box = box.split_top(style.CAPTION_HEIGHT)
        _paint_columns(canvas, heading, [tr(name) for name, _ in _COLUMNS], is_heading=True)
        self.games.paint(canvas, box, _GAME_ROW_HEIGHT, focused=self._focus is self.games)
        for row, record in zip(self.games.rows, self._records(self.tab)[self.games.in_sight], strict=True):
            _paint_columns(canvas, row, _columns(record), is_heading=False)
            if record.medal:
                medal = Box(row.x + row.width * _MEDAL_SHARE, row.center_y - _MEDAL / 2, _MEDAL, _MEDAL)
                paint_medal(canvas, medal, record.medal)

    def _paint_averages(self, canvas: Canvas, box: Box) -> None:
        trend = self._trend()
        if trend is None:
            return
        stats = [Stat(tr("Your best"), trend.text_of(max(trend.merits)))]
        for count in (SHORT_AVERAGE, LONG_AVERAGE):
            stats.append(Stat(tr("Average of {count}", count=count), trend.text_of(trend.average(count))))
        paint_cards(canvas, box, stats)

    def _trend(self) -> Trend | None:
        table = self._tables[self.tables.index].table
        if table not in self._merits:
            self._merits[table] = self._read(lambda: self.window.records.merits(*table), [])
        best = self._records(_BEST_TAB)
        return Trend(self._merits[table], best[0]) if best and self._merits[table] else None

    def _note(self) -> str:
        if self.tab == _GRAPH_TAB:
            return tr("Averages take your latest finished games, and drop the best and the worst.")
        records = self._records(self.tab)
        record = records[min(self.games.index, len(records) - 1)] if records else None
        if record and record.flags and self._focus is self.games:
            return flags_text(record)
        about = tr("New rules start a new table. A * means a fixed seed, a pause or the like.")
        if self.tab == _HISTORY_TAB:
            return about
        return tr("{order}. {about}", order=_order(self._tables[self.tables.index]), about=about)

    def _open_tab(self, tab: int) -> None:
        self._chosen_tab = tab
        self.games.index = 0
        if tab == _GRAPH_TAB:
            self._focus = self.tables

    def _table_items(self) -> list[Item]:
        enter = partial(self.navigate, Nav.RIGHT)
        return [
            Item(ruleset_name(table.title), enter, tr("level {level}", level=table.start_level))
            for table in self._tables
        ]

    def _game_items(self) -> list[Item]:
        tab = self.tab
        items = []
        for rank, record in enumerate(self._records(tab), 1):
            label = headline(record) + (" *" if record.flags else "")
            watch = partial(self._watch, record.replay)
            if tab == _BEST_TAB:
                items.append(Item(f"{rank}.  {label}", watch, label_share=_MEDAL_SHARE))
            elif not record.ranks:
                items.append(Item(tr("Not finished"), watch, color=style.MUTED, label_share=_MEDAL_SHARE))
            else:
                items.append(Item(label, watch, label_share=_MEDAL_SHARE))
        return items

    def _records(self, tab: int) -> list[Record]:
        if not self._tables:
            return []
        table = self._tables[self.tables.index].table
        if (table, tab) not in self._lists:
            history = partial(self.window.records.history, count=self._history_length)
            query = self.window.records.best if tab == _BEST_TAB else history
            self._lists[table, tab] = self._read(lambda: query(*table), [])
        return self._lists[table, tab]

    def _watch(self, replay_name: str | None, round_index: int = 0) -> None:
        try:
            if not replay_name:
                raise StorageError(tr("No replay was saved for this game."))
            viewer = ReplayView(load_replay(paths.replays() / Path(replay_name).name))
            if round_index:
                viewer.playback.go_to_round(round_index)
            self.window.push(viewer)
        except StorageError as error:
            self.window.notify(str(error))

    def _read(self, query: Callable[[], T], nothing: T) -> T:
        try:
            return query()
        except StorageError as error:
            self._problem = str(error)
            return nothing


def _paint_columns(canvas: Canvas, row: Box, texts: list[str], *, is_heading: bool) -> None:
    color = style.MUTED if is_heading else style.TEXT
    for text, (_, share) in zip(texts, _COLUMNS, strict=True):
        canvas.text(text, row.x + row.width * share, row.center_y, style.SMALL, color, align="right")


def _columns(record: Record) -> list[str]:
    pace = f"{record.pieces / record.seconds:.2f}" if record.seconds else "–"
    keys = f"{record.keys / record.pieces:.2f}" if record.keys is not None and record.pieces else "–"
    faults = "–" if record.faults is None else f"{record.faults:,}"
    return [pace, keys, faults, record.played_at[: len("2000-01-01")]]


def _order(record: Record) -> str:
    if record.standings:
        return tr("By {stats}", stats=tr(", ").join(stat.caption for stat in ranking_stats(record)))
    return tr("Fastest finishes") if record.race else tr("Highest scores")
