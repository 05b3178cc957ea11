"""The Host view, where the rules of a room are chosen."""

from collections.abc import Callable

from ....authoring.live import LiveRules
from ....config.problems import Invalid
from ....language import tr
from ....net import links
from ....net.edge.hosting import ALL_INTERFACES
from ....net.messages import Options
from ....net.visit import Hosting
from ...destinations import Leave
from ...drawing import style
from ...drawing.widgets import Item
from ..versus.setup import SetupView
from .naming import name_item


class HostView(SetupView):
    """With `change_rules`, it chooses other rules for a room that is open."""

    def __init__(self, leave: Leave, change_rules: Callable[[LiveRules], None] | None = None) -> None:
        super().__init__(tr("The room's rules") if change_rules else tr("Host a room"), leave)
        self._change_rules = change_rules

    def items(self) -> list[Item]:
        rules = [self.choice.game_item(tr("Game"), "left"), self.choice.mode_item(), *self.choice.option_items()]
        if self._change_rules:
            return [Item(tr("Use these rules"), self._accept, color=style.ACCENT), *rules]
        items = [Item(tr("Open the room"), self._accept, color=style.ACCENT), *rules, name_item(self.window, self)]
        online = self.window.settings.online
        if not online.server:
            listed = tr("No") if online.private else tr("Yes")
            items.append(Item(tr("Listed nearby"), value=listed, adjust=self._switch_private))
        return items

    def note(self) -> str:
        online = self.window.settings.online
        if self._change_rules:
            return tr("They count from the next round.")
        if online.server:
            return tr("The room is made on {server}, as your settings say.", server=online.server)
        if online.bind != ALL_INTERFACES:
            return tr("This starts a server in the game, on {address}.", address=online.bind)
        return tr(
            "This starts a server in the game, on all of this machine's network interfaces. "
            "Friends need only its link: your rules travel to them."
        )

    def _switch_private(self, _step: int) -> None:
        self.window.change_settings("online", private=not self.window.settings.online.private)

    def _accept(self) -> None:
        choice = self.choice.with_options("left")
        if errors := choice.loaded.errors:
            self.window.notify(errors[0].headline)
            return
        live = choice.live()
        if self._change_rules:
            self._change_rules(live)
            self.leave()
            return
        online = self.window.settings.online
        try:
            server = links.read_server(online.server) if online.server else None
        except Invalid as error:
            self.window.notify(str(error))
            return
        options = Options(wins=self.window.settings.versus.wins)
        self.window.go.room(
            Hosting(live, options, server, online.bind, None, online.password, online.private), self.leave
        )
