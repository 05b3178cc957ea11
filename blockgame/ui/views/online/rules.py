"""Choosing the rules of a room."""

from collections.abc import Callable

from ....authoring.live import LiveRules
from ....language import tr
from ...drawing.widgets import Item
from ..versus.setup import SetupView


class RoomRulesView(SetupView):
    """The view in which the host picks new rules for an open room. The choice is passed to `take`."""

    def __init__(self, take: Callable[[LiveRules], None]) -> None:
        super().__init__(tr("The room's rules"))
        self._take = take

    def items(self) -> list[Item]:
        return [Item(tr("Use these rules"), self._accept, is_primary=True), *rules_items(self)]

    def note(self) -> str:
        return tr("They count from the next round.")

    def _accept(self) -> None:
        if live := chosen_rules(self):
            self._take(live)
            self.leave()


def rules_items(view: SetupView) -> list[Item]:
    return [view.choice.game_item(tr("Game"), "left"), view.choice.mode_item(), *view.choice.option_items()]


def chosen_rules(view: SetupView) -> LiveRules | None:
    """Return the rules chosen in `view`. If they do not load, show the player the error and return None."""
    choice = view.choice.with_options("left")
    if errors := choice.loaded.errors:
        view.window.notify(errors[0].headline)
        return None
    return choice.live()
