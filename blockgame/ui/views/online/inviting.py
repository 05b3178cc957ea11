"""The page that tells how asking the router went, and offers the other ways to reach a friend elsewhere."""

from collections.abc import Callable

from ....authoring.workshop.refusal import Refused
from ....config.problems import Invalid
from ....language import tr
from ....net import links
from ....net.edge.addresses import own_interfaces
from ....net.visit import Visit
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.widgets import Hint, Item, Menu
from ...input.navigation import Nav
from ...window import GameWindow
from ..base import BaseView
from ..dialogs import Prompt

_WIDEST = 560
_PROBLEM_HEIGHT = 110


class OtherWaysView(BaseView):
    """Shown when the router has not forwarded the port. `move_to` opens the room anew, on a server."""

    least_width = NARROW_WIDTH

    def __init__(self, visit: Visit, move_to: Callable[[str], None]) -> None:
        super().__init__()
        assert visit.forward and visit.own_server
        self._visit = visit
        self._problem = visit.forward.problem
        self._here = visit.own_server.for_others
        self._move_to = move_to
        self.menu = Menu(self._items)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        else:
            self.menu.navigate(nav)

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("Enter", tr("Select")), ("Esc", tr("Back"), self.leave)]
        page = self.paint_page(canvas, tr("Invite from anywhere"), hints)
        column = page.centered(min(page.width, _WIDEST), page.height)
        rest = canvas.paragraph(self._problem, column._replace(height=_PROBLEM_HEIGHT), style.LARGE, style.WARNING)
        rest = column.below(rest.y - column.y + style.SECTION_GAP)
        menu, note = rest.split_top(len(self._items()) * style.ROW, style.GAP)
        self.menu.paint(canvas, menu)
        assert self.menu.selected
        canvas.paragraph(self.menu.selected.note, note, color=style.MUTED)

    def _items(self) -> list[Item]:
        by_hand = tr(
            "In your router's settings, forward TCP port {port} to {host}. Then give the router's public address here."
        )
        return [
            Item(
                tr("Use a server"),
                self._ask_for_server,
                note=tr("Anyone can run one with blockgame serve. This room closes, and opens there with a new link."),
            ),
            Item(
                tr("Use a VPN"),
                self._ask_for_vpn,
                note=tr("Join a VPN together with your friends. Then give this machine's address on it."),
            ),
            Item(
                tr("Forward the port by hand"),
                lambda: self._ask_for_address(tr("The router's public address"), ""),
                note=by_hand.format(port=self._here.port, host=self._here.host),
            ),
            Item(tr("Try again"), self._try_again, note=tr("Turn on UPnP in your router's settings first.")),
        ]

    def _ask_for_server(self) -> None:
        def take(text: str) -> None:
            self._move_to(str(read_server(text)))

        self.window.push(Prompt(tr("The server's address"), self.window.settings.online.server, take))

    def _ask_for_vpn(self) -> None:
        others = (str(one.ip) for one in own_interfaces() if str(one.ip) != self._here.host)
        self._ask_for_address(tr("This machine's address on the VPN"), next(others, ""))

    def _ask_for_address(self, title: str, guess: str) -> None:
        def take(text: str) -> None:
            self._visit.given_address = read_server(text, self._here.port)
            self.leave()

        self.window.push(Prompt(title, guess, take))

    def _try_again(self) -> None:
        self._visit.ask_router()
        self.leave()


def choose_server(window: GameWindow, server: str) -> None:
    """Make rooms on `server` from now on. The saved password is for the saved server, and is sent to no other."""
    online = window.settings.online
    try:
        is_same = links.read_server(server) == links.read_server(online.server)
    except Invalid:
        is_same = False
    window.change_settings("online", server=server, password=online.password if is_same else "")


def read_server(text: str, usual_port: int = links.DEFAULT_PORT) -> links.Server:
    """Read an address that was typed into a prompt. Raises Refused."""
    try:
        return links.read_server(text, usual_port)
    except Invalid as error:
        raise Refused(str(error)) from None
