"""The cards that start a game."""

from collections.abc import Sequence
from functools import partial

from ....authoring import library
from ....authoring.library import Entry
from ....authoring.lint import inspect
from ....authoring.live import LiveRules
from ....authoring.needs import is_puzzle
from ....language import ruleset_text, tr
from ....loader.layers import DEFAULT_GAME
from ....play import daily
from ....storage.saved_games import SavedGame
from ...destinations import Leave
from ...window import GameWindow
from ..play.starting import continue_game, start_game
from .card import Card


class Launcher:
    """Makes cards for rulesets, and starts their games. `leave` is where those games lead back to."""

    def __init__(self, window: GameWindow, leave: Leave) -> None:
        self._window = window
        self._leave = leave

    def cards(self, entries: Sequence[Entry]) -> list[Card]:
        return [
            Card(
                entry.shown_title,
                partial(self._play, entries, index),
                _note(entry),
                entry.shown_description,
                (entry.name,),
                keywords=entry.title,
            )
            for index, entry in enumerate(entries)
        ]

    def daily(self, entries: Sequence[Entry], key: str) -> Card:
        bundled = {entry.name: entry for entry in library.bundled_entries()}
        name = daily.mode_of(daily.today())
        play = partial(self._window.go.daily, self._leave)
        about = tr("The same pieces for everyone, and new ones tomorrow.")
        return Card(tr("Daily"), play, bundled[name].shown_title, about, (name,), shows_best=False, key=key)

    def practise(self) -> None:
        if live := self._live(DEFAULT_GAME):
            self._window.go.practice(live.rules, self._leave)

    def resume(self, saved: SavedGame) -> None:
        continue_game(self._window, saved, self._leave, self._following_saved(saved))

    def _play(self, entries: Sequence[Entry], index: int) -> None:
        if live := self._live(entries[index].name):
            start_game(self._window, live, self._leave, following=self._following(entries, index))

    def _following(self, entries: Sequence[Entry], index: int) -> Leave | None:
        """What starts the game on the next card."""
        return partial(self._play, entries, index + 1) if index + 1 < len(entries) else None

    def _following_saved(self, saved: SavedGame) -> Leave | None:
        """What starts the game that comes after a saved puzzle on its shelf."""
        if not is_puzzle(saved.replay.rules):
            return None
        entries = library.entries()
        for entry in entries:
            if (entry.name,) == saved.origin.names:
                shelf = library.on_shelf(entries, entry.shelf)
                return self._following(shelf, shelf.index(entry))
        return None

    def _live(self, name: str) -> LiveRules | None:
        loaded = inspect([name])
        if loaded.errors:
            self._window.notify(loaded.errors[0].headline)
            return None
        return LiveRules([name], (), loaded)


def _note(entry: Entry) -> str:
    if entry.is_own:
        return tr("yours")
    return ruleset_text(entry.pack or "")
