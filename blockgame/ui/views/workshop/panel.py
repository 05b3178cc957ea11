"""What the workshop asks of each of its pages."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from ....authoring.workshop.pieces import PieceEditor
from ....language import tr
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...input.navigation import DIRECTIONS

ARROWS = {nav.name: step for nav, step in DIRECTIONS.items()}
Ask = Callable[[str, str, Callable[[str], None]], None]
"""Opens a prompt: its title, the text to start from, and what to do with the answer."""


class Command(NamedTuple):
    """One list of these gives both the keys and the hints for them, so the two cannot disagree."""

    cap: str
    meaning: str
    """Empty for a key that is shown elsewhere on the page."""
    keys: dict[str, Callable[[], object]]
    """By key name, with "Shift+" or "Ctrl+" in front where needed."""


class Panel(Protocol):
    def commands(self) -> list[Command]: ...

    def paint(self, canvas: Canvas, box: Box) -> None: ...

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        """A mouse button went down, or was dragged, somewhere that has no spot of its own."""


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
