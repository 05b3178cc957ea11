"""The settings that menu cards keep: each card's chosen options, the favourites, and the recently played."""

from ....authoring.option_choice import OptionChoice, on_game
from ...window import GameWindow

_MOST_RECENT = 8


def choice_for(window: GameWindow, name: str) -> OptionChoice:
    cards = window.settings.cards
    return OptionChoice(on_game(name, cards.game), cards.options.get(name, {}))


def remember_options(window: GameWindow, name: str, labels: dict[str, str]) -> None:
    options = window.settings.cards.options | {name: labels}
    window.change_settings("cards", options={ruleset: chosen for ruleset, chosen in options.items() if chosen})


def remember_played(window: GameWindow, name: str) -> None:
    before = window.settings.cards.recent
    recent = tuple(dict.fromkeys([name, *before]))[:_MOST_RECENT]
    if recent != before:
        window.change_settings("cards", recent=recent)


def switch_favourite(window: GameWindow, name: str) -> None:
    before = window.settings.cards.favourites
    others = tuple(other for other in before if other != name)
    window.change_settings("cards", favourites=others if name in before else (*before, name))
