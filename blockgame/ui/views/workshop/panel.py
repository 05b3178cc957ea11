"""The base of every page of the workshop, and helpers for their key commands."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ....authoring.workshop.pieces import PieceEditor
from ....language import tr
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...input.navigation import DIRECTIONS
from ..base import BaseView

ARROWS = {nav.name: step for nav, step in DIRECTIONS.items()}
Ask = Callable[[str, str, Callable[[str], None]], None]
"""A function that opens a prompt. Its arguments are the title, the initial text, and a callback for the answer."""
Show = Callable[[BaseView], None]
"""A function that opens a dialog over the workshop."""


class Command(NamedTuple):
    """A workshop command. It defines both the keys and their on-screen hint, so that the two cannot disagree."""

    cap: str
    meaning: str
    """The hint's text. Empty for no hint, when the page shows the key elsewhere."""
    keys: dict[str, Callable[[], object]]
    """The action for each key name. A name has "Shift+" or "Ctrl+" in front where needed."""


class Panel:
    def commands(self) -> list[Command]:
        raise NotImplementedError

    def paint(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        """Handle a mouse press or drag that is not on any clickable control. `primary` means the left button."""

    def release(self) -> None:
        """Handle the end of a press or drag that `point` was told of."""


def arrows(action: Callable[[int, int], object], prefix: str = "") -> dict[str, Callable[[], object]]:
    return {prefix + name: partial(action, *step) for name, step in ARROWS.items()}


def up_and_down(key: str, action: Callable[[int], object]) -> dict[str, Callable[[], object]]:
    return {key: partial(action, 1), f"Shift+{key}": partial(action, -1)}


def piece_switch(editor: PieceEditor) -> Command:
    keys: dict[str, Callable[[], object]] = {
        "PAGEDOWN": lambda: editor.select(editor.index + 1),
        "PAGEUP": lambda: editor.select(editor.index - 1),
    }
    return Command("PgUp PgDn", tr("Other piece"), keys)
