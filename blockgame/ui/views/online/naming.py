"""The menu row for the name that a player has in rooms."""

from ....language import tr
from ....net.limits import NAME_CHARACTERS
from ...drawing.widgets import Item
from ...window import GameWindow
from ..dialogs import Prompt


def own_name(window: GameWindow) -> str:
    return window.settings.online.name or tr("Player")


def name_item(window: GameWindow) -> Item:
    def take(name: str) -> None:
        window.change_settings("online", name=name.strip()[:NAME_CHARACTERS])

    def ask() -> None:
        window.push(Prompt(tr("What should the others call you?"), own_name(window), take))

    return Item(tr("Your name"), ask, own_name(window))
