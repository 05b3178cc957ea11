"""The home view, whose cards lead to everything else."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from .... import paths
from ....authoring import library
from ....language import tr
from ....play.wording import description_of, name_of
from ....storage.saved_games import SavedGame, discard, saved_files
from ...destinations import Backdrop
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.widgets import paint_hints
from ...input.navigation import Nav
from ...sharing import open_rulesets_folder
from ..base import BaseView
from ..play.starting import progress_of, read_saved
from .card import Card
from .cursor import Cursor
from .launching import Launcher
from .logo import paint_logo
from .samples import Samples
from .saved_boards import SavedBoards

_LOGO_HEIGHT = 55
_BUTTON_HEIGHT = 38
_COLUMNS = 4
_UPRIGHT_COLUMNS = 2
_MOST_SAVED_SHOWN = 24
# The pictures on the cards that stand for no one game.
_VERSUS_COVER = ("modern", "rubble-3", "arcade")
_PRACTICE_COVER = ("modern", "paper")
_CREATE_COVER = ("pentomino",)
_FOLDER_COVER = ("tiny", "high-contrast")


class HomeView(BaseView):
    least_width = NARROW_WIDTH
    takes_text = True

    def __init__(self) -> None:
        super().__init__()
        self._launcher = Launcher(self.window, self.show)
        self._samples = Samples(self.window)
        self.cursor = Cursor(self._samples, SavedBoards(self.window.now))
        self._doors: list[Card] = []
        self._continue: list[Card] = []

    def on_show_view(self) -> None:
        self._doors = self._make_doors()
        had_continue = bool(self._continue)
        self._continue = self._make_continue()
        if had_continue != bool(self._continue):
            self.cursor.row = self.cursor.column = 0
        self._samples.forget_results()

    def on_text(self, text: str) -> None:
        door = next((door for door in self._doors if door.key == text), None)
        if door:
            door.activate()
        elif text.isalnum():
            playable = [entry for entry in library.entries() if entry.kind != "skin"]
            self._open(tr("Search"), lambda launcher: launcher.cards(playable), text)

    def navigate(self, nav: Nav) -> None:
        self.cursor.navigate(nav, self._rows())

    def update(self, seconds: float) -> None:
        self.stale |= self._samples.make_one()

    def paint(self, canvas: Canvas) -> None:
        logo, rest = self.page(canvas).split_top(_LOGO_HEIGHT, style.SECTION_GAP + style.TILE_GAP)
        paint_logo(canvas, logo)
        rest, footer = rest.split_bottom(style.HINT_HEIGHT, style.WIDE_GAP)
        paint_hints(canvas, footer, [("Enter", tr("Select")), ("1–8", tr("Open a card")), ("A–Z", tr("Search"))])
        rest, buttons = rest.split_bottom(_BUTTON_HEIGHT, style.WIDE_GAP)
        strips = []
        if self._continue:
            strip, rest = rest.split_top(_BUTTON_HEIGHT, style.WIDE_GAP)
            strips.append(strip)
        rows = self._rows()
        strips += [*rest.rows(len(rows) - len(strips) - 1, style.WIDE_GAP), buttons]
        for number, (strip, cards) in enumerate(zip(strips, rows, strict=True)):
            self.cursor.paint_row(canvas, strip.columns(len(cards), style.WIDE_GAP), number, cards)

    def _rows(self) -> list[list[Card]]:
        go = self.window.go
        columns = _UPRIGHT_COLUMNS if self.window.metrics.box.is_upright else _COLUMNS
        doors = [self._doors[first : first + columns] for first in range(0, len(self._doors), columns)]
        buttons = [
            Card(tr("Custom"), partial(go.custom, self.show)),
            Card(tr("Host"), partial(go.host, self.show)),
            Card(tr("Join"), partial(go.join, self.show)),
            Card(tr("Records"), partial(go.records, self.show)),
            Card(tr("Settings"), partial(go.settings, self.show)),
            Card(tr("Quit"), self.window.close),
        ]
        return [row for row in (self._continue, *doors, buttons) if row]

    def _make_doors(self) -> list[Card]:
        """The player's own files, which may be hundreds, are read only when a shelf is opened."""
        go = self.window.go
        bundled = library.bundled_entries()

        def door(key: str, title: str, note: str, activate: Callable[[], None], cover: tuple[str, ...]) -> Card:
            return Card(title, activate, note, names=cover, shows_best=False, key=key)

        def shelf(key: str, title: str, note: str, name: str) -> Card:
            def cards(launcher: Launcher) -> list[Card]:
                return launcher.cards(library.on_shelf(library.entries(), name))

            cover = library.on_shelf(bundled, name)[0].name
            return door(key, title, note, partial(self._open, title, cards), (cover,))

        create = partial(self._open, tr("Create"), self._own_cards)
        versus = door("2", tr("Versus"), tr("The bot, or a friend"), partial(go.lobby, self.show), _VERSUS_COVER)
        practise = partial(self._open, tr("Practice"), self._practice_cards)
        return [
            shelf("1", tr("Play"), tr("Sprint, marathon, dig…"), "play"),
            replace(versus, boards=2),
            shelf("3", tr("Classics"), tr("Console and arcade rules"), "classics"),
            shelf("4", tr("Colours"), tr("Groups, lines and chains"), "colours"),
            shelf("5", tr("Puzzles"), tr("Spins and perfect clears"), "puzzles"),
            door("6", tr("Practice"), tr("Undo, paint and drill"), practise, _PRACTICE_COVER),
            door("7", tr("Create"), tr("Your own pieces and games"), create, _CREATE_COVER),
            self._launcher.daily(library.on_shelf(bundled, "play"), "8"),
        ]

    def _open(self, title: str, make_cards: Callable[[Launcher], Sequence[Card]], typed: str = "") -> None:
        self.window.go.shelf(title, lambda back: make_cards(Launcher(self.window, back)), self.show, typed)

    def _practice_cards(self, launcher: Launcher) -> Sequence[Card]:
        about = tr("Undo, paint the board, paste a fumen, drill your finesse, and keep a position as a puzzle.")
        free = Card(
            tr("Free practice"), launcher.practise, tr("Sets no records"), about, _PRACTICE_COVER, shows_best=False
        )
        return [free, *launcher.cards(library.on_shelf(library.entries(), "practice"))]

    def _own_cards(self, launcher: Launcher) -> Sequence[Card]:
        def come_back(_: Path | None) -> None:
            self._open(tr("Create"), self._own_cards)

        open_workshop = partial(self.window.go.workshop_opening, come_back, "")
        about = tr("Draw pieces, try kicks, and make a game or a puzzle of your own.")
        workshop = Card(tr("Workshop"), open_workshop, tr("Make something"), about, _CREATE_COVER, shows_best=False)
        about = tr("Put a ruleset there, or drop it on this window, and it gets a card.")
        open_folder = partial(open_rulesets_folder, self.window.notify)
        folder = Card(tr("Your folder"), open_folder, tr("Open it"), about, _FOLDER_COVER, shows_best=False)
        return [
            workshop,
            folder,
            *launcher.cards([entry for entry in library.entries() if entry.is_own and entry.kind != "skin"]),
        ]

    def _make_continue(self) -> list[Card]:
        files = saved_files(paths.saved_games())
        latest = next(filter(None, map(partial(read_saved, self.window), files)), None)
        if latest is None:
            return []
        count = len(files) - files.index(latest.path)
        return [
            Card(tr("Continue"), partial(self._launcher.resume, latest), name_of(latest.replay.rules)),
            Card(tr("Unfinished games: {count}", count=count), self._open_saved),
        ]

    def _open_saved(self) -> None:
        self._open(tr("Unfinished games"), self._saved_cards)

    def _saved_cards(self, launcher: Launcher) -> Sequence[Card]:
        def card(saved: SavedGame) -> Card:
            rules = saved.replay.rules
            resume = partial(launcher.resume, saved)
            remove = partial(self._ask_to_discard, saved)
            return Card(name_of(rules), resume, progress_of(saved), description_of(rules), remove=remove, saved=saved)

        files = saved_files(paths.saved_games())[:_MOST_SAVED_SHOWN]
        return [card(saved) for saved in map(partial(read_saved, self.window), files) if saved]

    def _ask_to_discard(self, saved: SavedGame) -> None:
        shelf = cast(Backdrop, self.window.current_view)

        def throw_away() -> None:
            discard(saved.path)
            shelf.show()

        answers = {tr("Throw away"): throw_away, tr("Keep it"): shelf.show}
        self.window.go.question(shelf, tr("Throw this game away?"), answers)
