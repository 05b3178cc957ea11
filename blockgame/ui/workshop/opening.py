"""Choosing what to open in the workshop."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ...authoring import library
from ...authoring.workshop.document import Document
from ...config.problems import RulesetError
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Hint, Item
from ..views.menu_screen import MenuScreen
from .view import WorkshopView

_KINDS = {"game": "game", "pieces": "piece set", "mode": "mode"}


class OpeningView(MenuScreen):
    def __init__(self, leave: Callable[[Path | None], None], chosen: str) -> None:
        """`chosen` is the ruleset picked in the menu, which is offered first. `leave` is told which file was edited."""
        self._leave = leave
        entries = [entry for entry in library.entries() if entry.is_own or entry.kind != "mode"]
        items = [
            Item("A new piece set", partial(self._open, None), note="Start from one cell, and draw your own pieces.")
        ]
        for entry in sorted(
            entries, key=lambda entry: (entry.name != chosen, not entry.is_own, entry.kind != "pieces")
        ):
            copy = "Your changes go into a new file on top of this bundled ruleset."
            note = f"{entry.description} {entry.path if entry.is_own else copy}".strip()
            items.append(
                Item(
                    entry.title, partial(self._open, entry.name), "your " * entry.is_own + _KINDS[entry.kind], note=note
                )
            )
        super().__init__(items, partial(leave, None))

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("↑ ↓", "Choose"), ("Enter", "Open"), ("Esc", "Back", self.back)]
        left, right = self.paint_page(canvas, "Workshop", hints).split_left(310, 28)
        self.menu.paint(canvas, left, 32)
        if item := self.menu.selected:
            canvas.text(item.label, right.x, right.y + 13, style.FIGURE, bold=True, width=right.width)
            canvas.paragraph(item.note, right.split_top(34)[1], color=style.MUTED)

    def _open(self, name: str | None) -> None:
        try:
            document = Document.open(name) if name else Document.new()
            WorkshopView(document, partial(self._leave, document.path)).show()
        except RulesetError as error:
            self.window.notify(error.problems[0].headline)
