"""The cards that start a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ....authoring import library
from ....authoring.library import Entry
from ....authoring.needs import is_puzzle
from ....authoring.option_choice import OptionChoice
from ....language import tr
from ....storage.saved_games import SavedGame
from ...destinations import Leave
from ...window import GameWindow
from ..play.starting import continue_game, start_game
from .card import Card
from .memory import choice_for, remember_played

_CAMPAIGN_COVER = ("modern", "paper")


class Launcher:
    """Makes cards for rulesets, and starts their games. `leave` is where those games lead back to."""

    def __init__(self, window: GameWindow, leave: Leave) -> None:
        self._window = window
        self._leave = leave

    def cards(self, entries: Sequence[Entry]) -> list[Card]:
        return [
            Card(
                entry.shown_title,
                partial(self._open, entries, index),
                entry.shown_summary,
                entry.shown_description,
                (entry.name,),
                keywords=" ".join((entry.title, *entry.keywords)),
                heading=entry.shown_heading or (tr("Yours") if entry.is_own else ""),
                ruleset=entry.name,
            )
            for index, entry in enumerate(entries)
        ]

    def unrelated_cards(self, entries: Sequence[Entry], heading: str) -> list[Card]:
        """Cards under one heading, whose games do not lead on to one another."""
        return [replace(self.cards([entry])[0], heading=heading) for entry in entries]

    def campaign_cards(self, entries: Sequence[Entry]) -> list[Card]:
        return [
            Card(
                entry.shown_title,
                partial(self._window.go.campaign, self._leave, entry.path),
                entry.shown_summary,
                entry.shown_description,
                _CAMPAIGN_COVER,
                shows_best=False,
                keywords=" ".join((entry.title, *entry.keywords)),
                heading=tr("Campaigns"),
            )
            for entry in entries
            if entry.kind == "campaign"
        ]

    def practise(self) -> None:
        choice = choice_for(self._window, self._window.settings.cards.game)
        if self._can_play(choice):
            self._window.go.practice(choice.loaded.rules, self._leave)

    def resume(self, saved: SavedGame) -> None:
        continue_game(self._window, saved, self._leave, self._following_saved(saved))

    def _open(self, entries: Sequence[Entry], index: int) -> None:
        choice = choice_for(self._window, entries[index].name)
        play = partial(self._play, entries, index)
        if choice.options:
            self._window.go.options(entries[index], play, self._leave)
        else:
            play(choice)

    def _play(self, entries: Sequence[Entry], index: int, choice: OptionChoice) -> None:
        if self._can_play(choice):
            remember_played(self._window, entries[index].name)
            start_game(self._window, choice.live(), self._leave, following=self._following(entries, index))

    def _following(self, entries: Sequence[Entry], index: int) -> Leave | None:
        """What starts the game on the next card."""
        return partial(self._open, entries, index + 1) if index + 1 < len(entries) else None

    def _following_saved(self, saved: SavedGame) -> Leave | None:
        """What starts the game that comes after a saved puzzle on its shelf."""
        if not is_puzzle(saved.replay.rules):
            return None
        entries = library.entries()
        for entry in entries:
            if (entry.name,) == saved.origin.names[-1:]:
                shelf = library.on_shelf(entries, entry.shelf)
                return self._following(shelf, shelf.index(entry))
        return None

    def _can_play(self, choice: OptionChoice) -> bool:
        """If it cannot be played, the player is told why."""
        errors = choice.loaded.errors
        if errors:
            self._window.notify(errors[0].headline)
        return not errors
