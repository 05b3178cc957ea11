"""Choosing what to open in the workshop."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ....authoring import library
from ....authoring.workshop.document import Document
from ....config.problems import RulesetError
from ....language import later, tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.widgets import Hint, Item, paint_heading
from ..menu_view import MenuView
from .view import WorkshopView

_UPRIGHT_LIST_HEIGHT = 420
_KINDS = {"game": later("game"), "pieces": later("piece set"), "mode": later("mode")}


class OpeningView(MenuView):
    least_width = NARROW_WIDTH

    def __init__(self, chosen: str = "", when_left: Callable[[Path], None] | None = None) -> None:
        """List the ruleset `chosen` first. When the workshop closes, `when_left` is called with the edited file."""
        self._when_left = when_left
        entries = [entry for entry in library.entries() if entry.is_own or not (entry.kind == "mode" or entry.pack)]
        entries = [entry for entry in entries if entry.is_own or entry.path.parent.name != "lessons"]
        items = [
            Item(
                tr("A new game"),
                partial(self._open, Document.new_game),
                note=tr("Give the usual rules a goal, a board and pieces of your own."),
            ),
            Item(
                tr("A new piece set"),
                partial(self._open, Document.new),
                note=tr("Start from one cell, and draw your own pieces."),
            ),
        ]
        entries.sort(key=lambda entry: (entry.name != chosen, not entry.is_own, entry.kind != "pieces"))
        items += [self._item(entry) for entry in entries if entry.kind in _KINDS]
        super().__init__(items)

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("↑ ↓", tr("Choose")), ("Enter", tr("Open")), ("Esc", tr("Back"), self.leave)]
        left, right = self.paint_page(canvas, tr("Workshop"), hints).split_page(
            style.LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.WIDE_GUTTER
        )
        self.menu.paint(canvas, left, style.COMPACT_ROW)
        if item := self.menu.selected:
            canvas.paragraph(item.note, paint_heading(canvas, right, item.label), color=style.MUTED)

    def _item(self, entry: library.Entry) -> Item:
        if entry.is_own:
            kind = tr("your {kind}", kind=tr(_KINDS[entry.kind]))
            where = str(entry.path)
        else:
            kind = tr(_KINDS[entry.kind])
            where = tr("Your changes go into a new file on top of this bundled ruleset.")
        return Item(
            entry.shown_title,
            partial(self._open, partial(Document.open, entry.name)),
            kind,
            note=f"{entry.shown_description} {where}".strip(),
        )

    def _open(self, make: Callable[[], Document]) -> None:
        try:
            self.window.replace(self, WorkshopView(make(), self._when_left))
        except RulesetError as error:
            self.window.notify(error.problems[0].headline)
