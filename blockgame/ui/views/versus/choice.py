"""The mode and games chosen for a match, which are kept in the settings, and the menu rows that change them."""

from functools import partial

from ....authoring import library
from ....authoring.lint import inspect
from ....authoring.needs import unmet
from ....authoring.option_choice import OptionChoice
from ....language import tr
from ....loader.build import Loaded
from ...drawing.widgets import Item
from ...panels.option_rows import option_items
from ...window import GameWindow

_MOST_WINS = 15


class MatchChoice:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        entries = library.entries()
        self._games = {entry.name: entry for entry in entries if entry.can_fight}
        own_modes = [entry for entry in entries if entry.is_own and entry.kind == "mode" and not entry.pack]
        self._modes = {entry.name: entry for entry in (*library.on_shelf(entries, "versus"), *own_modes)}
        self._show("left")

    @property
    def mode(self) -> library.Entry | None:
        return self._modes.get(self._window.settings.versus.mode)

    def game(self, side: str) -> library.Entry:
        """Return the game chosen for a side, or the first available one if that ruleset has been deleted."""
        return self._games.get(getattr(self._window.settings.versus, side)) or next(iter(self._games.values()))

    def stack(self, side: str) -> list[str]:
        return [entry.name for entry in (self.game(side), self.mode) if entry]

    def load(self, side: str) -> Loaded:
        return self.with_options(side).loaded

    def with_options(self, side: str) -> OptionChoice:
        """Return a side's rulesets with their chosen options. An option that both sides have gets the same value."""
        return OptionChoice(self.stack(side), self._window.settings.versus.options)

    def option_items(self) -> list[Item]:
        return option_items(self._left, self._change_options)

    def mode_item(self) -> Item:
        return Item(
            tr("Mode"), value=self.mode.shown_title if self.mode else tr("The game alone"), adjust=self._change_mode
        )

    def game_item(self, label: str, side: str) -> Item:
        return Item(label, value=self.game(side).shown_title, adjust=partial(self._change_game, side))

    def wins_item(self) -> Item:
        return Item(tr("First to"), value=str(self._window.settings.versus.wins), adjust=self._change_wins)

    def _change_mode(self, step: int) -> None:
        """Step to the next mode that suits the game, and reset the numbers of players and wins to match it."""
        game = inspect([self.game("left").name]).draft
        suited = [name for name, mode in self._modes.items() if not (game and unmet(mode.needs, game))]
        self._window.change_settings("versus", mode=_next([*suited, ""], self.mode.name if self.mode else "", step))
        self._show("left")
        seats = self.loaded.draft.versus.seats if self.loaded.draft else 2
        self._window.change_settings("versus", seats=seats, wins=2 if seats == 2 else 1)

    def _change_game(self, side: str, step: int) -> None:
        name = _next(list(self._games), self.game(side).name, step)
        # While both sides have the same game, changing the left one changes both.
        sides = ("left", "right") if side == "left" and self.game("left") == self.game("right") else (side,)
        self._window.change_settings("versus", **dict.fromkeys(sides, name))
        self._show(side)

    def _change_options(self, labels: dict[str, str]) -> None:
        self._window.change_settings("versus", options=labels)
        self._show("left")

    def _show(self, side: str) -> None:
        self._left = self.with_options("left")
        self.loaded = self._left.loaded if side == "left" else self.load(side)

    def _change_wins(self, step: int) -> None:
        wins = max(1, min(self._window.settings.versus.wins + step, _MOST_WINS))
        self._window.change_settings("versus", wins=wins)


def _next(names: list[str], name: str, step: int) -> str:
    if name not in names:
        return next(iter(names), name)
    return names[(names.index(name) + step) % len(names)]
