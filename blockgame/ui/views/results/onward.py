"""What the results offer to play next, such as the next puzzle or campaign step. The game's launcher decides it."""

from collections.abc import Callable
from typing import NamedTuple

from ....engine.game import Game
from ...drawing.widgets import Item


class Onward(NamedTuple):
    label: str = ""
    """The label of the first item in the results menu, or empty for no such item."""
    start: Callable[[], object] | None = None
    note: str = ""
    """What the player must still achieve, if there is nothing to go on to yet."""

    def items(self, leave: Callable[[], None]) -> list[Item]:
        """Return the menu item, if any, that closes the finished game by calling `leave` and starts the next."""

        def go_on() -> None:
            leave()
            if self.start:
                self.start()

        return [Item(self.label, go_on)] if self.label else []


FindOnward = Callable[[Game], Onward]


def nowhere(_: Game) -> Onward:
    return Onward()
