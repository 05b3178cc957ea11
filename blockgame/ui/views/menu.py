"""The first screen: choosing a game, a piece set, a mode and a level."""

from functools import partial
from pathlib import Path

from ...authoring.live import LiveRules
from ...authoring.watch import Watcher
from ...loader import catalog
from ...loader.spec import Kind
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Hint, Item, Menu
from ..input.navigation import Nav
from .play import PlayView
from .preview import Preview
from .records import RecordsView
from .screen import Screen
from .selection import Selection
from .settings import SettingsView

_ROWS: dict[Kind, str] = {"game": "Game", "pieces": "Pieces", "mode": "Mode"}


def show_menu() -> None:
    MenuView().show()


class MenuView(Screen):
    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection(self.window.settings.menu)
        self.menu = Menu(self._items, dial_width=230)
        self.listing: Menu | None = None
        """Every choice for one row, while that is open."""
        self._listed: Kind = "game"
        self._before_listing = ""
        self.preview = Preview(self.window)
        self._watcher = Watcher(lambda: [*catalog.user_files().values(), *self.selection.loaded.stack.files])

    def navigate(self, nav: Nav) -> None:
        if self.listing and nav is Nav.BACK:
            self.selection.choose(self._listed, self._before_listing)
            self.listing = None
        else:
            (self.listing or self.menu).navigate(nav)

    def update(self, seconds: float) -> None:
        if self._watcher.changed(seconds):
            self.selection.refresh()
            if self.listing:
                self.listing.index = self.selection.index(self._listed)
            self.stale = True
        self.preview.update()

    def draw_under(self) -> None:
        self.preview.draw()

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("↑ ↓", "Choose"), ("← →", "Change"), ("Enter", "Select")]
        if self.listing:
            hints = [hints[0], hints[2], ("Esc", "Back", partial(self.navigate, Nav.BACK))]
        left, right = self.paint_page(canvas, "blockgame", hints).split_left(310, 28)
        if self.listing:
            self.listing.paint(canvas, left, 30)
            options = self.selection.options(self._listed)
            self.selection.choose(self._listed, options[self.listing.index].name)
        else:
            self.menu.paint(canvas, left, 42)
        self.preview.paint(canvas, right, self.selection.loaded, self.selection.level)

    def _items(self) -> list[Item]:
        selection = self.selection
        playable = not selection.loaded.errors
        rows = [
            Item(
                label,
                partial(self._open, kind),
                selection.title(kind),
                partial(self._cycle, kind),
                gap_above=12 * (kind == "game"),
            )
            for kind, label in _ROWS.items()
        ]
        return [
            Item(
                "Play", self._play, "" if playable else "has problems", color=style.ACCENT if playable else style.DANGER
            ),
            *rows,
            Item("Level", value=str(selection.level), adjust=self._change_level),
            Item("Workshop", self._workshop, "draw your own pieces", gap_above=12),
            Item("Records", lambda: RecordsView(self.show).show()),
            Item("Settings", lambda: SettingsView(self.show).show()),
            Item("Quit", self.window.close),
        ]

    def _list_items(self) -> list[Item]:
        return [
            Item(
                option.title,
                partial(self._pick, option.name),
                "has problems" if option.is_broken else "yours" * option.is_own,
                color=style.DANGER if option.is_broken else style.TEXT,
            )
            for option in self.selection.options(self._listed)
        ]

    def _open(self, kind: Kind) -> None:
        self._listed, self._before_listing = kind, self.selection.chosen(kind)
        self.listing = Menu(self._list_items, self.selection.index(kind))

    def _pick(self, name: str) -> None:
        self.selection.choose(self._listed, name)
        self.listing = None
        self._remember()

    def _cycle(self, kind: Kind, step: int) -> None:
        options = self.selection.options(kind)
        self.selection.choose(kind, options[(self.selection.index(kind) + step) % len(options)].name)
        self._remember()

    def _change_level(self, step: int) -> None:
        self.selection.change_level(step)
        self._remember()

    def _remember(self) -> None:
        self.window.change_settings("menu", **vars(self.selection.choice))

    def _play(self) -> None:
        self.selection.refresh()
        if not self.selection.loaded.errors:
            live = LiveRules(self.selection.names, (), self.selection.loaded)
            PlayView(live, self.show, level=self.selection.chosen_level).show()

    def _workshop(self) -> None:
        from ..workshop.opening import OpeningView  # its TOML editor is slow to import

        OpeningView(self._return, self.selection.choice.pieces or self.selection.choice.game).show()

    def _return(self, edited: Path | None) -> None:
        self.selection.refresh()
        if edited and self.selection.choose_file(edited):
            self.menu.index = 0
            self._remember()
        self.show()
