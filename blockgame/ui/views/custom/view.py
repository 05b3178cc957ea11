"""The Custom view: choosing a game, a piece set, a mode and a level."""

from functools import partial
from pathlib import Path

from ....authoring.live import LiveRules
from ....language import later, tr
from ....loader.spec import Kind
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.widgets import Hint, Item, Menu
from ...input.navigation import Nav
from ...panels.preview import Preview
from ..base import BaseView
from ..play.starting import start_game
from ..records.view import RecordsView
from ..settings.view import SettingsView
from .selection import Candidate, Selection

_ROWS: dict[Kind, str] = {"game": later("Game"), "pieces": later("Pieces"), "mode": later("Mode")}
_ROW_HEIGHT = 42
_LISTING_ROW_HEIGHT = 30
_DIAL_WIDTH = 230
_UPRIGHT_LIST_HEIGHT = 410


class CustomView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection(self.window.settings.menu)
        self.menu = Menu(self._items, dial_width=_DIAL_WIDTH)
        self.listing: Menu | None = None
        """The list of every choice for one menu row, or None while no such list is open."""
        self._listed: Kind = "game"
        self._before_listing = ""
        self.preview = Preview(self.window, self.selection.loaded, self.selection.level)

    def on_show_view(self) -> None:
        self.selection.forget_titles()  # the language may have changed

    def navigate(self, nav: Nav) -> None:
        if self.listing and nav is Nav.BACK:
            self.selection.choose(self._listed, self._before_listing)
            self.listing = None
        elif nav is Nav.BACK:
            self.leave()
        else:
            (self.listing or self.menu).navigate(nav)

    def update(self, seconds: float) -> None:
        if self.listing:
            self._follow_listing(self.listing)
        if self.selection.follow_files(seconds):
            if self.listing:
                self.listing.index = self.selection.index(self._listed)
            self.stale = True
        if self.preview.follow(self.selection.loaded, self.selection.level):
            self.stale = True
        self.preview.update()

    def draw_under(self) -> None:
        self.preview.draw()

    def paint(self, canvas: Canvas) -> None:
        left, right = self.paint_page(canvas, tr("Custom"), self._hints()).split_page(
            style.LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.WIDE_GUTTER
        )
        if self.listing:
            self.listing.paint(canvas, left, _LISTING_ROW_HEIGHT)
        else:
            self.menu.paint(canvas, left, _ROW_HEIGHT)
        self.preview.paint(canvas, right)

    def _follow_listing(self, listing: Menu) -> None:
        """Select the ruleset under the cursor, for the preview, and check one visible ruleset for errors."""
        options = self.selection.options(self._listed)
        self.selection.choose(self._listed, options[listing.index].name)
        # A check loads the whole ruleset, so checking a page of them in one update would stutter.
        for option in options[listing.in_sight]:
            if self.selection.needs_check(option):
                self.selection.check(option)
                self.stale |= self.selection.is_broken(option)
                return

    def _hints(self) -> list[Hint]:
        if self.listing:
            return [
                ("↑ ↓", tr("Choose")),
                ("Enter", tr("Select")),
                ("Esc", tr("Back"), partial(self.navigate, Nav.BACK)),
            ]
        return [("← →", tr("Change")), ("Enter", tr("Select")), ("Esc", tr("Back"), self.leave)]

    def _items(self) -> list[Item]:
        if self.selection.loaded.errors:
            play = Item(tr("Play"), self._play, tr("has problems"), color=style.DANGER)
        else:
            play = Item(tr("Play"), self._play, is_primary=True)
        return [
            play,
            self._choice_item("game"),
            self._choice_item("pieces"),
            self._choice_item("mode"),
            Item(tr("Level"), value=str(self.selection.level), adjust=self._change_level),
            Item(tr("Practice"), self._practice, tr("undo, paint, make puzzles"), gap_above=style.WIDE_GAP),
            Item(tr("Workshop"), self._workshop, tr("draw your own pieces")),
            Item(tr("Records"), lambda: self.window.push(RecordsView())),
            Item(tr("Settings"), lambda: self.window.push(SettingsView())),
        ]

    def _choice_item(self, kind: Kind, gap_above: float = 0) -> Item:
        title = self.selection.title(kind)
        return Item(tr(_ROWS[kind]), partial(self._open, kind), title, partial(self._cycle, kind), gap_above=gap_above)

    def _list_items(self) -> list[Item]:
        return [self._option_item(option) for option in self.selection.options(self._listed)]

    def _option_item(self, option: Candidate) -> Item:
        pick = partial(self._pick, option.name)
        if self.selection.is_broken(option):
            return Item(option.title, pick, tr("has problems"), color=style.DANGER)
        return Item(option.title, pick, tr("yours") if option.is_own else "")

    def _open(self, kind: Kind) -> None:
        self._listed = kind
        self._before_listing = self.selection.chosen(kind)
        self.listing = Menu(self._list_items, self.selection.index(kind))

    def _pick(self, name: str) -> None:
        self.selection.choose(self._listed, name)
        self.listing = None
        self._remember()

    def _cycle(self, kind: Kind, step: int) -> None:
        options = self.selection.options(kind)
        index = (self.selection.index(kind) + step) % len(options)
        self.selection.choose(kind, options[index].name)
        self._remember()

    def _change_level(self, step: int) -> None:
        self.selection.change_level(step)
        self._remember()

    def _remember(self) -> None:
        self.window.change_settings("menu", **vars(self.selection.choice))

    def _play(self) -> None:
        self.selection.load()  # a file may have been saved a moment ago
        if not self.selection.loaded.errors:
            live = LiveRules(self.selection.names, (), self.selection.loaded)
            start_game(self.window, live, level=self.selection.chosen_level)

    def _practice(self) -> None:
        from ..practice import PracticeView  # slow to import

        if not self.selection.loaded.errors:
            self.window.push(PracticeView(self.selection.loaded.rules))

    def _workshop(self) -> None:
        from ..workshop.opening import OpeningView  # slow to import

        choice = self.selection.choice
        self.window.push(OpeningView(choice.pieces or choice.game, self._choose_edited))

    def _choose_edited(self, edited: Path) -> None:
        self.selection.refresh()
        if self.selection.choose_file(edited):
            self.menu.index = 0
            self._remember()
