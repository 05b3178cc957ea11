"""The name that a player has in rooms."""

from ....language import tr
from ....net.limits import NAME_CHARACTERS
from ...drawing.widgets import Item
from ...window import GameWindow
from ..dialogs import Prompt


def own_name(window: GameWindow) -> str:
    return window.settings.online.name or tr("Player")


def ask_for_name(window: GameWindow) -> None:
    def take(name: str) -> None:
        window.change_settings("online", name=name.strip() or tr("Player"))

    window.push(Prompt(tr("What should the others call you?"), own_name(window), take, longest=NAME_CHARACTERS))


def name_item(window: GameWindow) -> Item:
    return Item(tr("Your name"), lambda: ask_for_name(window), own_name(window))
