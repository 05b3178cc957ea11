"""Decides which cards go on each shelf, a page of the menu such as Play or Puzzles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from .... import paths
from ....authoring import library
from ....language import later, tr
from ....play.wording import description_of, name_of
from ....storage.saved_games import SavedGame, discard, saved_files
from ...sharing import open_rulesets_folder
from ...window import GameWindow
from ..custom.view import CustomView
from ..dialogs import Question
from ..play.starting import progress_of, read_saved
from .card import Card
from .launching import Launcher
from .shelf import ShelfView

TITLES = {
    "play": later("Play"),
    "classics": later("Classics"),
    "colours": later("Colours"),
    "puzzles": later("Puzzles"),
    "practice": later("Practice"),
}
"""The titles of the shelves that appear together as tabs."""
_PLAYABLE = ("game", "pieces", "mode")
_MOST_SAVED_SHOWN = 24
# The rulesets pictured on cards that do not start one particular game.
_CREATE_COVER = ("pentomino",)
_PRACTICE_COVER = ("modern", "paper")
_MIX_COVER = ("mixed", "glow")
_FOLDER_COVER = ("tiny", "high-contrast")


class Shelves:
    """Opens the pages of cards. The player's own files, which may be hundreds, are read only when one opens."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._launcher = Launcher(window)

    def open(self, shelf: str) -> None:
        self._window.push(self._tab(shelf))

    def search(self, typed: str) -> None:
        entries = library.entries()
        playable = [entry for entry in entries if entry.kind in _PLAYABLE]
        playable.sort(key=lambda entry: (entry.shelf == "none", entry.order))
        cards = self._launcher.campaign_cards(entries) + self._launcher.cards(playable)
        self._window.push(ShelfView(tr("Search"), lambda: cards, typed))

    def open_create(self) -> None:
        self._window.push(ShelfView(tr("Create"), self._own_cards))

    def open_lately(self) -> None:
        self._window.push(ShelfView(tr("Your games"), self._lately_cards))

    def _tab(self, shelf: str) -> ShelfView:
        tabs = {tr(title): partial(self._tab, name) for name, title in TITLES.items()}
        return ShelfView(tr(TITLES[shelf]), partial(_cards_on, shelf, self._launcher), "", tabs, self.search)

    def _open_workshop(self) -> None:
        from ..workshop.opening import OpeningView  # slow to import

        self._window.push(OpeningView())

    def _own_cards(self) -> Sequence[Card]:
        launcher = self._launcher
        workshop = _tool(
            tr("Workshop"),
            self._open_workshop,
            tr("Make something"),
            tr("Draw pieces, try kicks, and make a game or a puzzle of your own."),
            _CREATE_COVER,
        )
        custom = _tool(
            tr("Custom"),
            lambda: self._window.push(CustomView()),
            tr("Mix what there is"),
            tr("Play any game with any pieces, in any mode."),
            _MIX_COVER,
        )
        folder = _tool(
            tr("Your folder"),
            partial(open_rulesets_folder, self._window.notify),
            tr("Open it"),
            tr("Put a ruleset there, or drop it on this window, and it gets a card."),
            _FOLDER_COVER,
        )
        own = [entry for entry in library.entries() if entry.is_own]
        playable = [entry for entry in own if entry.kind in _PLAYABLE]
        return [workshop, custom, folder, *launcher.campaign_cards(own), *launcher.cards(playable)]

    def _lately_cards(self) -> Sequence[Card]:
        launcher = self._launcher
        remembered = self._window.settings.cards
        recent = [name for name in remembered.recent if name not in remembered.favourites]
        return [
            *self._saved_cards(),
            *launcher.unrelated_cards(library.entries_named(remembered.favourites), tr("Favourites")),
            *launcher.unrelated_cards(library.entries_named(recent), tr("Recent")),
        ]

    def _saved_cards(self) -> Sequence[Card]:
        def card(saved: SavedGame) -> Card:
            rules = saved.replay.rules
            return Card(
                name_of(rules),
                partial(self._launcher.resume, saved),
                progress_of(saved),
                description_of(rules),
                remove=partial(self._ask_to_discard, saved),
                saved=saved,
                heading=tr("Unfinished games"),
            )

        files = saved_files(paths.saved_games())[:_MOST_SAVED_SHOWN]
        return [card(saved) for saved in map(partial(read_saved, self._window), files) if saved]

    def _ask_to_discard(self, saved: SavedGame) -> None:
        def throw_away() -> None:
            discard(saved.path)
            self._window.pop_to(self._window.top)  # show the shelf again, so that it drops the card

        self._window.push(Question(tr("Throw this game away?"), {tr("Throw away"): throw_away, tr("Keep it"): None}))


def _cards_on(shelf: str, launcher: Launcher) -> Sequence[Card]:
    entries = library.entries()
    cards = launcher.cards(library.on_shelf(entries, shelf))
    if shelf == "play":
        return cards + launcher.campaign_cards(entries)
    if shelf != "practice":
        return cards
    about = tr("Undo, paint the board, paste a fumen, drill your finesse, and keep a position as a puzzle.")
    free = _tool(tr("Free practice"), launcher.practise, tr("Sets no records"), about, _PRACTICE_COVER)
    return [replace(free, heading=cards[0].heading), *cards]


def _tool(title: str, activate: Callable[[], object], note: str, about: str, cover: tuple[str, ...]) -> Card:
    return Card(title, activate, note, about, cover, shows_best=False)
