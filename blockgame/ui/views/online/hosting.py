"""The Host view, where the rules of a room are chosen."""

from ....config.problems import Invalid
from ....language import tr
from ....net import links
from ....net.edge.hosting import ALL_INTERFACES
from ....net.messages import Options
from ....net.visit import Hosting
from ...drawing.widgets import Item
from ..dialogs import Prompt
from ..versus.setup import SetupView
from .inviting import choose_server, read_server
from .naming import name_item
from .room import RoomView
from .rules import chosen_rules, rules_items


class HostView(SetupView):
    def __init__(self) -> None:
        super().__init__(tr("Host a room"))

    def items(self) -> list[Item]:
        items = [Item(tr("Open the room"), self._accept, is_primary=True), *rules_items(self), name_item(self.window)]
        online = self.window.settings.online
        items.append(Item(tr("Server"), self._ask_for_server, online.server or tr("This machine")))
        if not online.server:
            listed = tr("No") if online.private else tr("Yes")
            items.append(Item(tr("Listed nearby"), value=listed, adjust=self._switch_private))
        return items

    def note(self) -> str:
        online = self.window.settings.online
        if online.server:
            return tr("The room is made on {server}, as your settings say.", server=online.server)
        if online.bind != ALL_INTERFACES:
            return tr("This starts a server in the game, on {address}.", address=online.bind)
        return tr(
            "The room runs on this machine. Its link works on your own network, until you invite from anywhere. "
            "Your rules travel to your friends."
        )

    def _ask_for_server(self) -> None:
        def take(text: str) -> None:
            choose_server(self.window, str(read_server(text)) if text.strip() else "")

        note = tr("Leave it empty, and the room runs on this machine.")
        self.window.push(Prompt(tr("The server's address"), self.window.settings.online.server, take, note=note))

    def _switch_private(self, _step: int) -> None:
        self.window.change_settings("online", private=not self.window.settings.online.private)

    def _accept(self) -> None:
        live = chosen_rules(self)
        if live is None:
            return
        online = self.window.settings.online
        try:
            server = links.read_server(online.server) if online.server else None
        except Invalid as error:
            self.window.notify(str(error))
            return
        options = Options(wins=self.window.settings.versus.wins)
        hosting = Hosting(live, options, server, online.bind, None, online.password, online.private)
        self.window.replace(self, RoomView(hosting))
