"""A room's lobby: its link, its rules, its members and its chat."""

from ....config.problems import Invalid
from ....language import tr
from ....net.links import Link
from ....net.visit import Guest, Hosting
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint, Item, Menu
from ...input.navigation import Nav
from ..base import BaseView
from . import panels
from .membership import Membership
from .menu import RoomMenu
from .naming import own_name
from .status import line_status

_CHAT_KEY = "T"
_COPY_KEY = "C"
_LINK_HEIGHT = 50
_LINK_MIDDLE = 12
_NOTE_MIDDLE = 34
_MENU_WIDTH = 290
_UPRIGHT_MENU_HEIGHT = 200
_RULES_HEIGHT = 108
_CHAT_HEIGHT = 92
_FAILURE_WIDTH = 480
_FAILURE_HEIGHT = 150


class RoomView(BaseView):
    """The lobby of an online room. If the room is closed or cannot be reached, the view shows why instead."""

    least_width = NARROW_WIDTH

    def __init__(self, where: Link | Hosting, name: str | None = None, watches: bool = False) -> None:
        super().__init__()
        self.membership: Membership | None = None
        self._failure = ""
        self._actions: RoomMenu | None = None
        self._painted: object = None
        guest = Guest(name or own_name(self.window), self.window.settings.handling, watches)
        try:
            self.membership = Membership(self, where, guest)
            self._actions = RoomMenu(self, self.membership)
        except Invalid as error:
            self._failure = str(error)
        self.menu = Menu(self._items)

    @property
    def failure(self) -> str:
        return self.membership.client.line.failure if self.membership else self._failure

    def on_remove(self) -> None:
        if self.membership:
            self.membership.close()

    def on_input(self, name: str, pressed: bool) -> None:
        is_in_room = self.membership is not None and self.membership.client.line.is_up
        if pressed and self._actions and is_in_room and name == _CHAT_KEY:
            self._actions.chat()
        elif pressed and self._actions and is_in_room and name == _COPY_KEY:
            self._actions.copy_link()
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is not Nav.BACK:
            self.menu.navigate(nav)
        elif self._actions and not self.failure:
            self._actions.ask_to_leave()
        else:
            self.leave()

    def update(self, seconds: float) -> None:
        if self.membership:
            client = self.membership.client
            shown = client.lobby, client.rules_text, list(client.chat), line_status(client.line)
            self.stale |= shown != self._painted
            self._painted = shown

    def paint(self, canvas: Canvas) -> None:
        if self.failure or self.membership is None or self._actions is None:
            self._paint_failure(canvas)
            return
        hints: list[Hint] = [
            (_CHAT_KEY, tr("Chat"), self._actions.chat),
            (_COPY_KEY, tr("Copy the link"), self._actions.copy_link),
            ("Esc", tr("Leave"), self._actions.ask_to_leave),
        ]
        link, rest = self.paint_page(canvas, tr("Room"), hints).split_top(_LINK_HEIGHT)
        self._paint_link(canvas, link, self.membership)
        menu, rest = rest.split_page(_MENU_WIDTH, _UPRIGHT_MENU_HEIGHT, style.SECTION_GAP)
        self.menu.paint(canvas, menu, style.COMPACT_ROW)
        client = self.membership.client
        rules, rest = rest.split_top(_RULES_HEIGHT, style.GAP)
        members, chat = rest.split_bottom(_CHAT_HEIGHT, style.GAP)
        if client.rules and client.lobby:
            panels.paint_rules(canvas, rules, client.rules)
            panels.paint_members(canvas, members, client.lobby, client.member)
            panels.paint_chat(canvas, chat, client.chat)

    def _items(self) -> list[Item]:
        if self._actions is None or self.failure:
            return [Item(tr("Back"), self.leave)]
        return self._actions.items()

    def _paint_link(self, canvas: Canvas, box: Box, membership: Membership) -> None:
        status, color = line_status(membership.client.line)
        taken = canvas.text(status, box.right, box.y + _LINK_MIDDLE, style.SMALL, color, align="right")
        link = str(membership.visit.link)
        room = box.width - taken - style.GAP
        size = canvas.size_to_fit(link, room, style.LARGE, bold=True)
        canvas.text(link, box.x, box.y + _LINK_MIDDLE, size, style.ACCENT, bold=True, width=room)
        note = _about_the_server(membership)
        size = canvas.size_to_fit(note, box.width, style.SMALL)
        canvas.text(note, box.x, box.y + _NOTE_MIDDLE, size, style.MUTED, width=box.width)

    def _paint_failure(self, canvas: Canvas) -> None:
        page = self.paint_page(canvas, tr("Room"), [("Esc", tr("Back"), self.leave)])
        column = page.centered(min(page.width, _FAILURE_WIDTH), 2 * _FAILURE_HEIGHT)
        rest = canvas.paragraph(self.failure, column._replace(height=_FAILURE_HEIGHT), style.LARGE, style.WARNING)
        if self.membership and self.membership.replays_kept:
            rest = canvas.paragraph(tr("What was played is kept among your replays."), rest.below(style.GAP))
        self.menu.paint(canvas, column.below(rest.y - column.y + style.SECTION_GAP))


def _about_the_server(membership: Membership) -> str:
    server = membership.visit.own_server
    if server is None:
        return tr("Anyone who has this link can join.")
    if server.is_local_only:
        return tr("The room runs on this machine, and only this machine can reach it.")
    if membership.visit.is_announced:
        return tr("The room runs on this machine, and is listed on your local network.")
    return tr("The room runs on this machine. Anyone who can reach that address can join with the link.")
