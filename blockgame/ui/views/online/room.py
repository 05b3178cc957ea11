"""A room's lobby: its link, its rules, its members and its chat."""

from ....config.problems import Invalid
from ....language import tr
from ....net import links, messages
from ....net.links import Link
from ....net.visit import Guest, Hosting
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint, Item, Menu
from ...input.navigation import Nav
from ..base import BaseView
from . import chat, panels
from .inviting import OtherWaysView, choose_server
from .membership import Membership
from .menu import RoomMenu
from .naming import ask_for_name, own_name
from .status import line_status

_COPY_KEY = "C"
_ANSWER_KEYS = {"Y": True, "N": False, "y": True, "x": False}
"""The keys and gamepad buttons that let in, or turn away, whoever is knocking."""
_KNOCK_HEIGHT = 44
_LINK_HEIGHT = 64
_LINK_MIDDLE = 12
_NOTE_TOP = 26
_MENU_WIDTH = 290
_UPRIGHT_MENU_HEIGHT = 200
_CHAT_HEIGHT = 72
_CHAT_SHARE = 0.38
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
        self._where = where
        self._name = name
        self._watches = watches
        self._has_asked_name = False
        self._failed_forward: object = None
        self._outside: links.Server | None = None
        self.menu = Menu(self._items)
        if name or self.window.settings.online.name:
            self._enter()

    @property
    def failure(self) -> str:
        return self.membership.client.line.failure if self.membership else self._failure

    def on_remove(self) -> None:
        if self.membership:
            self.membership.close()

    def on_input(self, name: str, pressed: bool) -> None:
        membership = self.membership
        if not (pressed and membership and self._actions and membership.client.line.is_up):
            super().on_input(name, pressed)
        elif name == chat.KEY:
            membership.chat.open()
        elif name == _COPY_KEY:
            self._actions.copy_link()
        elif name in _ANSWER_KEYS and (knock := self._knock):
            membership.client.send(messages.Answer(knock.number, _ANSWER_KEYS[name]))
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is not Nav.BACK:
            self.menu.navigate(nav)
        elif self.membership and not self.failure:
            self.membership.ask_to_leave()
        else:
            self.leave()

    def update(self, seconds: float) -> None:
        if self.membership:
            self._follow_room(self.membership)
        elif not self._failure and not self._has_asked_name:
            self._has_asked_name = True
            ask_for_name(self.window)
        elif not self._failure:
            self._enter()

    def paint(self, canvas: Canvas) -> None:
        if self.failure or self.membership is None or self._actions is None or not self.membership.client.lobby:
            self._paint_outside(canvas)
            return
        hints: list[Hint] = [
            self.membership.chat.hint,
            (_COPY_KEY, tr("Copy the link"), self._actions.copy_link),
            ("Esc", tr("Leave"), self.membership.ask_to_leave),
        ]
        link, rest = self.paint_page(canvas, tr("Room"), hints).split_top(_LINK_HEIGHT)
        self._paint_link(canvas, link, self.membership)
        client = self.membership.client
        if knock := self._knock:
            strip, rest = rest.split_top(_KNOCK_HEIGHT, style.GAP)
            panels.paint_knock(canvas, strip, knock, client.send)
        menu, rest = rest.split_page(_MENU_WIDTH, _UPRIGHT_MENU_HEIGHT, style.SECTION_GAP)
        self.menu.paint(canvas, menu, style.COMPACT_ROW)
        if client.rules and client.lobby:
            rest = panels.paint_rules(canvas, rest, client.rules)
            members, lines = rest.split_bottom(max(_CHAT_HEIGHT, rest.height * _CHAT_SHARE), style.GAP)
            panels.paint_members(canvas, members, client.lobby, client.member, self._actions.change_team)
            self.membership.chat.paint(canvas, lines)

    @property
    def _knock(self) -> messages.Knock | None:
        """The knock that this player, as the host, should answer next."""
        client = self.membership and self.membership.client
        return client.lobby.knocks[0] if client and client.lobby and client.is_host and client.lobby.knocks else None

    def _enter(self) -> None:
        guest = Guest(self._name or own_name(self.window), self.window.settings.handling, self._watches)
        try:
            self.membership = Membership(self, self._where, guest)
            self._actions = RoomMenu(self, self.membership)
        except Invalid as error:
            self._failure = str(error)
        self.stale = True

    def _follow_room(self, membership: Membership) -> None:
        client, visit = membership.client, membership.visit
        shown = client.lobby, client.rules_text, membership.chat.latest, line_status(client.line), visit.about_link
        self.stale |= shown != self._painted
        self._painted = shown
        forward = visit.forward
        if forward and forward.outside not in (None, self._outside):
            self._outside = forward.outside
            self.window.notify(tr("The router agreed. Copy the new link, and send it to your friends."))
        if forward and forward.problem and forward is not self._failed_forward and self.window.top is self:
            self._failed_forward = forward
            self.window.push(OtherWaysView(visit, self._move_to))

    def _move_to(self, server: str) -> None:
        """Close the room on this machine, and open one like it on a server."""
        assert isinstance(self._where, Hosting) and self.membership and self.membership.visit.live
        choose_server(self.window, server)
        lobby = self.membership.client.lobby
        hosting = self._where._replace(
            live=self.membership.visit.live,
            options=lobby.options if lobby else self._where.options,
            server=links.read_server(server),
            password=self.window.settings.online.password,
        )
        self.window.replace(self, RoomView(hosting, self._name))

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
        canvas.paragraph(membership.visit.about_link, box.below(_NOTE_TOP), style.SMALL, style.MUTED)

    def _paint_outside(self, canvas: Canvas) -> None:
        """Paint why the player is not in the room: not yet, or no longer."""
        waiting = line_status(self.membership.client.line)[0] if self.membership else ""
        page = self.paint_page(canvas, tr("Room"), [("Esc", tr("Back"), self.leave)])
        column = page.centered(min(page.width, _FAILURE_WIDTH), 2 * _FAILURE_HEIGHT)
        rest = canvas.paragraph(
            self.failure or waiting, column._replace(height=_FAILURE_HEIGHT), style.LARGE, style.WARNING
        )
        if self.membership and self.membership.replays_kept:
            rest = canvas.paragraph(tr("What was played is kept among your replays."), rest.below(style.GAP))
        if self.failure or waiting:
            self.menu.paint(canvas, column.below(rest.y - column.y + style.SECTION_GAP))
