"""Buttons for the mouse."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import style
from .canvas import Canvas
from .geometry import Box

BUTTON_HEIGHT = 26
_PADDING = 9
_RING = 2
_LIP = 4
_LIP_SHADE = 0.3


class Button(NamedTuple):
    label: str
    click: Callable[[], object]
    hover: Callable[[], object] | None = None
    is_lit: bool = False
    """Whether it stands out, as the present choice or the usual next step."""


def paint_button(canvas: Canvas, box: Box, button: Button) -> None:
    canvas.plate(box, style.ACCENT if button.is_lit else style.RAISED)
    room = box.width - style.TILE_GAP
    size = canvas.size_to_fit(button.label, room, style.BODY)
    color = style.WELL if button.is_lit else style.TEXT
    canvas.text(button.label, box.center_x, box.center_y, size, color, align="center", width=room)
    canvas.spot(box, button.click, button.hover)


def paint_primary(canvas: Canvas, box: Box, label: str, *, is_selected: bool) -> None:
    """Paint a page's main action, such as Play or Start."""
    if is_selected:
        canvas.plate(box.inset(-_RING), style.WHITE, rounding=style.ROUNDING + _RING)
    canvas.plate(box, style.blend(style.ACCENT, style.BLACK, _LIP_SHADE))
    top = box.above(_LIP)
    canvas.plate(top, style.ACCENT)
    room = box.width - 2 * _PADDING
    size = canvas.size_to_fit(label, room, style.CARD_TITLE, bold=True)
    canvas.text(label, top.center_x, top.center_y, size, style.WELL, align="center", bold=True, width=room)


def paint_buttons(canvas: Canvas, box: Box, buttons: Iterable[Button]) -> Box:
    """Paint buttons from left to right in as many rows as fit, and return the room under them."""
    x, y = box.x, box.y
    for button in buttons:
        width = min(max(BUTTON_HEIGHT, canvas.width_of(button.label) + 2 * _PADDING), box.width)
        if x + width > box.right and x > box.x:
            x = box.x
            y += BUTTON_HEIGHT + style.TILE_GAP
        if y + BUTTON_HEIGHT > box.bottom + style.ROUNDING_SLACK:
            break
        paint_button(canvas, Box(x, y, width, BUTTON_HEIGHT), button)
        x += width + style.TILE_GAP
    return box.below(y - box.y + BUTTON_HEIGHT + style.GAP)
