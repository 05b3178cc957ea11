"""The cards that start a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ....authoring import library
from ....authoring.library import Entry
from ....authoring.needs import is_puzzle
from ....authoring.option_choice import OptionChoice
from ....engine.game import Game
from ....language import tr
from ....storage.saved_games import SavedGame
from ...window import GameWindow
from ..campaign.view import open_campaign
from ..play.starting import continue_game, start_game
from ..results.onward import FindOnward, Onward, nowhere
from .card import Card
from .memory import choice_for, remember_played
from .options import OptionsView

_CAMPAIGN_COVER = ("modern", "paper")


class Launcher:
    """Makes cards for rulesets, and starts their games."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window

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
                credit=library.credit_line(entry.header),
            )
            for index, entry in enumerate(entries)
        ]

    def unrelated_cards(self, entries: Sequence[Entry], heading: str) -> list[Card]:
        """Make cards under one heading. Unlike with `cards`, a solved puzzle does not lead on to the next card."""
        return [replace(self.cards([entry])[0], heading=heading) for entry in entries]

    def campaign_cards(self, entries: Sequence[Entry]) -> list[Card]:
        return [
            Card(
                entry.shown_title,
                partial(open_campaign, self._window, entry.path),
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
        from ..practice import PracticeView  # slow to import

        choice = choice_for(self._window, self._window.settings.cards.game)
        if self._can_play(choice):
            self._window.push(PracticeView(choice.loaded.rules))

    def resume(self, saved: SavedGame) -> None:
        continue_game(self._window, saved, self._onward_from_saved(saved))

    def _open(self, entries: Sequence[Entry], index: int) -> None:
        choice = choice_for(self._window, entries[index].name)
        play = partial(self._play, entries, index)
        if choice.options:
            self._window.push(OptionsView(entries[index], play))
        else:
            play(choice)

    def _play(self, entries: Sequence[Entry], index: int, choice: OptionChoice) -> None:
        if self._can_play(choice):
            remember_played(self._window, entries[index].name)
            start_game(self._window, choice.live(), onward=partial(self._onward, entries, index))

    def _onward(self, entries: Sequence[Entry], index: int, game: Game) -> Onward:
        """Offer the next card's puzzle if `game` is a solved puzzle, and otherwise nothing."""
        if is_puzzle(game.rules) and game.won and index + 1 < len(entries):
            return Onward(tr("Next puzzle"), partial(self._open, entries, index + 1))
        return Onward()

    def _onward_from_saved(self, saved: SavedGame) -> FindOnward:
        if not is_puzzle(saved.replay.rules):
            return nowhere
        entries = library.entries()
        for entry in entries:
            if (entry.name,) == saved.origin.names[-1:]:
                shelf = library.on_shelf(entries, entry.shelf)
                return partial(self._onward, shelf, shelf.index(entry))
        return nowhere

    def _can_play(self, choice: OptionChoice) -> bool:
        """Whether the chosen rules load without errors. If not, show the player the first error."""
        errors = choice.loaded.errors
        if errors:
            self._window.notify(errors[0].headline)
        return not errors
