"""The Join view: a room's link, pasted or typed, or one of the rooms nearby."""

from functools import partial

from ....authoring.workshop.refusal import Refused
from ....config.problems import Invalid
from ....language import tr
from ....net import links
from ....net.edge.discovery import Nearby, NearbyRoom
from ....net.links import Link
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.widgets import Hint, Item, Menu
from ...input.clipboard import clipboard_text
from ...input.navigation import Nav
from ..base import BaseView
from ..dialogs import Prompt
from .naming import name_item
from .room import RoomView

_WIDEST = 520
_ROW_HEIGHT = 42
_NOTE_HEIGHT = 64


class JoinView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._items)
        self._nearby: Nearby | None = None
        self._rooms: list[NearbyRoom] = []

    def on_show_view(self) -> None:
        try:
            self._nearby = Nearby()
        except (OSError, RuntimeError):  # the note on screen reports it, and a link still works
            self._nearby = None

    def on_hide_view(self) -> None:
        if self._nearby:
            self._nearby.close()

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        else:
            self.menu.navigate(nav)

    def update(self, seconds: float) -> None:
        if self._nearby and self._nearby.rooms != self._rooms:
            self._rooms = self._nearby.rooms
            self.stale = True

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("Enter", tr("Select")), ("Esc", tr("Back"), self.leave)]
        page = self.paint_page(canvas, tr("Join a room"), hints)
        column = page.centered(min(page.width, _WIDEST), page.height)
        self.menu.paint(canvas, column.above(_NOTE_HEIGHT), _ROW_HEIGHT)
        note = column.below(self.menu.rows[-1].bottom - column.y + style.SECTION_GAP)
        canvas.paragraph(self._note(), note, color=style.MUTED)

    def _note(self) -> str:
        if self._nearby is None:
            return tr("Rooms nearby cannot be looked for on this machine. Ask the host for the link.")
        if self._rooms:
            return tr("These rooms are on your local network. Choose one to knock, and its host can let you in.")
        return tr("Looking for rooms on your local network… For a room elsewhere, ask its host for the link.")

    def _items(self) -> list[Item]:
        items = [
            Item(tr("Paste a link"), self._paste, is_primary=True),
            Item(tr("Type a link"), lambda: self.window.push(Prompt(tr("The room's link"), "", self._take_typed))),
            name_item(self.window),
        ]
        for index, room in enumerate(self._rooms):
            gap = 0 if index else style.SECTION_GAP
            items.append(Item(room.host, partial(self._join, room.link), room.rules, gap_above=gap))
        return items

    def _paste(self) -> None:
        text = clipboard_text(self.window)
        if not text.strip():
            self.window.notify(tr("The clipboard holds no link. Copy the one that the host sent you."))
            return
        try:
            self._join(links.read_link(text))
        except Invalid as error:
            self.window.notify(str(error))

    def _take_typed(self, text: str) -> None:
        try:
            self._join(links.read_link(text))
        except Invalid as error:
            raise Refused(str(error)) from None

    def _join(self, link: Link) -> None:
        self.window.push(RoomView(link))
