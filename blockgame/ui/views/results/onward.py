"""Where a finished game leads, such as to the next puzzle or the next step of a campaign. Whoever starts it decides."""

from collections.abc import Callable
from typing import NamedTuple

from ....engine.game import Game
from ...drawing.widgets import Item


class Onward(NamedTuple):
    label: str = ""
    """The first item of the results' menu. Empty for none."""
    start: Callable[[], object] | None = None
    note: str = ""
    """What the player still has to do, if the game leads nowhere yet."""

    def items(self, leave: Callable[[], None]) -> list[Item]:
        """`leave` closes the finished game."""

        def go_on() -> None:
            leave()
            if self.start:
                self.start()

        return [Item(self.label, go_on)] if self.label else []


FindOnward = Callable[[Game], Onward]


def nowhere(_: Game) -> Onward:
    return Onward()
