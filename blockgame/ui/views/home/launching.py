"""The cards that start a game."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from ....authoring.library import Entry
from ....authoring.lint import inspect
from ....authoring.live import LiveRules
from ....language import ruleset_text, tr
from ....loader.layers import DEFAULT_GAME
from ....play.results.medals import daily_challenge
from ....play.results.readings import clock
from ....play.saving import rules_for
from ....storage import StorageError
from ....storage.saved_games import SavedGame, load_saved
from ...destinations import Leave
from ...window import GameWindow
from .card import Card

_MOST_IN_DAILY = 8
"""The challenge is one of the first cards on the Play shelf: those are short, and need no explaining."""


class Launcher:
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
        bundled = {entry.name: entry for entry in entries if entry.kind == "mode"}
        name, seed = daily_challenge(list(bundled)[:_MOST_IN_DAILY], date.today())

        def play() -> None:
            if live := self._live(name):
                self._window.go.play(live, self._leave, seed=seed, daily=True)

        about = tr("The same pieces for everyone, and new ones tomorrow.")
        return Card(tr("Daily"), play, bundled[name].shown_title, about, (name,), shows_best=False, key=key)

    def practise(self) -> None:
        if live := self._live(DEFAULT_GAME):
            self._window.go.practice(live.rules, self._leave)

    def read(self, path: Path) -> SavedGame | None:
        try:
            return load_saved(path)
        except StorageError as error:
            self._window.report_loss(str(error))
            return None

    def resume(self, saved: SavedGame) -> None:
        origin = saved.origin
        daily = "daily" in saved.flags
        try:
            self._window.go.play(
                rules_for(saved), self._leave, seed=origin.seed, level=origin.level, daily=daily, saved=saved
            )
        except StorageError as error:
            self._window.report_loss(str(error))
            self._leave()

    def _play(self, entries: Sequence[Entry], index: int) -> None:
        if live := self._live(entries[index].name):
            following = partial(self._play, entries, index + 1) if index + 1 < len(entries) else None
            self._window.go.play(live, self._leave, following=following)

    def _live(self, name: str) -> LiveRules | None:
        loaded = inspect([name])
        if loaded.errors:
            self._window.notify(loaded.errors[0].headline)
            return None
        return LiveRules([name], (), loaded)


def progress_of(saved: SavedGame) -> str:
    result = saved.replay.result
    time = clock(result.frames / float(saved.replay.rules.timing.fps), 0)
    return tr("{pieces} pieces in {time}", pieces=f"{result.pieces:,}", time=time)


def _note(entry: Entry) -> str:
    if entry.is_own:
        return tr("yours")
    return ruleset_text(entry.pack or "")
