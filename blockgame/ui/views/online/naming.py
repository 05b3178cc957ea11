"""The menu row for the name that a player has in rooms."""

from functools import partial

from ....language import tr
from ....net.limits import NAME_CHARACTERS
from ...destinations import Backdrop
from ...drawing.widgets import Item
from ...window import GameWindow


def own_name(window: GameWindow) -> str:
    return window.settings.online.name or tr("Player")


def name_item(window: GameWindow, under: Backdrop) -> Item:
    def take(name: str) -> None:
        window.change_settings("online", name=name.strip()[:NAME_CHARACTERS])

    ask = partial(window.go.prompt, under, tr("What should the others call you?"), own_name(window), take)
    return Item(tr("Your name"), ask, own_name(window))
