"""The best games under each set of rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ... import paths
from ...play.readings import clock
from ...storage import StorageError
from ...storage.records import Record
from ...storage.replay_file import load_replay
from ..destinations import Leave
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Hint, Item, Menu, paint_caption
from ..input.navigation import Nav
from .headline import headline, ranking_figures
from .screen import Screen

_TABLES_WIDTH = 280
_GAMES_HEIGHT = 10 * style.ROW
_GAME_ROW_HEIGHT = 35


class RecordsView(Screen):
    def __init__(self, leave: Leave, fingerprint: str | None = None) -> None:
        super().__init__()
        self._leave = leave
        self._problem = ""
        self._tables = self._read(self.window.records.latest_of_each)
        self._best: dict[str, list[Record]] = {}
        first = next((index for index, table in enumerate(self._tables) if table.fingerprint == fingerprint), 0)
        self.tables = Menu(self._table_items, first)
        self.games = Menu(self._game_items)
        self._focus = self.tables

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav in (Nav.LEFT, Nav.RIGHT):
            self._focus = self.tables if nav is Nav.LEFT else self.games
        else:
            self._focus.navigate(nav)

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("↑ ↓ ← →", "Choose"), ("Enter", "Watch the replay"), ("Esc", "Back", self._leave)]
        body = self.paint_page(canvas, "Records", hints)
        if not self._tables:
            canvas.paragraph(self._problem or "Finish a game, and it will be listed here.", body, color=style.MUTED)
            return
        left, right = body.split_left(_TABLES_WIDTH, style.GUTTER)
        left = paint_caption(canvas, left, "Rules")
        self.tables.paint(canvas, left, style.COMPACT_ROW, focused=self._focus is self.tables)
        table = self._tables[self.tables.index]
        right = paint_caption(canvas, right, _order(table))
        games, note = right.split_top(_GAMES_HEIGHT, style.WIDE_GAP)
        self.games.paint(canvas, games, _GAME_ROW_HEIGHT, focused=self._focus is self.games)
        about = "Records belong to the rules, not to the name: a ruleset that is changed starts a new table."
        canvas.paragraph(f"Last played {_day(table)}. {about}", note, style.SMALL, style.MUTED)

    def _table_items(self) -> list[Item]:
        enter = partial(self.navigate, Nav.RIGHT)
        return [Item(table.title, enter, f"level {table.start_level}") for table in self._tables]

    def _game_items(self) -> list[Item]:
        if not self._tables:
            return []
        fingerprint = self._tables[self.tables.index].fingerprint
        if fingerprint not in self._best:
            self._best[fingerprint] = self._read(lambda: self.window.records.best(fingerprint))
        return [
            Item(f"{rank}.  {headline(record)}", partial(self._watch, record), _facts(record))
            for rank, record in enumerate(self._best[fingerprint], 1)
        ]

    def _watch(self, record: Record) -> None:
        try:
            if not record.replay:
                raise StorageError("No replay was saved for this game.")
            replay = load_replay(paths.replays() / Path(record.replay).name)
            self.window.go.replay(replay, self.show)
        except StorageError as error:
            self.window.notify(str(error))

    def _read(self, query: Callable[[], list[Record]]) -> list[Record]:
        try:
            return query()
        except StorageError as error:
            self._problem = str(error)
            return []


def _order(record: Record) -> str:
    if record.standings:
        return "By " + ", then ".join(figure.caption for figure in ranking_figures(record))
    return "Fastest finishes, then scores" if record.race else "Highest scores"


def _facts(record: Record) -> str:
    """What its headline leaves out."""
    facts = [f"grade {record.grade}"] if record.grade else []
    facts.append(f"{record.lines} lines")
    if record.race and record.won:
        facts.append(f"{record.score:,} points")
    else:
        facts.append(clock(record.seconds, 0))
    facts.append(_day(record))
    return "  ·  ".join(facts)


def _day(record: Record) -> str:
    return record.played_at[: len("2000-01-01")]
