"""The empty well, the frame around it, and the boxes of the hold slot and the queue."""

from ...engine.rules.declare import Color
from ...engine.rules.rules import Rules
from ...engine.rules.theme import ThemeRules
from ...language import tr
from ..drawing import shapes, style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.pieces import paint_well
from .layout import EDGE, TAB_HEIGHT, FieldLayout

_USUAL_GRID_SETTING = 50
_DANGER_DEPTH = 0.3
_DANGER_OPACITY = 0.3
_GLOW = 26
_GLOW_OPACITY = 0.2
_LINE_WHITENESS = 0.35
_METAL = ((226, 232, 242), (150, 158, 176), (84, 90, 108))
_TAB_PADDING = 9


def paint_frame(
    canvas: Canvas, layout: FieldLayout, rules: Rules, theme: ThemeRules, grid: int, in_danger: bool, panels: bool
) -> None:
    """`grid` is the player's setting for the strength of the grid lines."""
    ruling = grid / _USUAL_GRID_SETTING if theme.grid else 0
    casing = layout.casing
    stripes = _stripes(theme, in_danger)
    if theme.glow and panels:
        _paint_glow(canvas, casing.inset(-EDGE), style.DANGER if in_danger else theme.accent)
    canvas.rect(casing, theme.well)
    paint_well(canvas, layout.grid, rules.board.width, rules.board.height, theme.well, style.on_the_well(theme), ruling)
    if in_danger:
        top = layout.well._replace(height=layout.well.height * _DANGER_DEPTH)
        canvas.sprite(shapes.fade("down"), top, style.DANGER if theme.glow else theme.text, _DANGER_OPACITY)
    # Open at the top, where pieces enter.
    _paint_sides(canvas, casing, stripes)
    if panels and rules.queue.hold:
        _paint_panel(canvas, tr("Hold"), layout.hold, theme, stripes)
    if panels and layout.previews:
        first = layout.previews[0]
        _paint_panel(canvas, tr("Next"), first._replace(height=layout.previews[-1].bottom - first.y), theme, stripes)


def _stripes(theme: ThemeRules, in_danger: bool) -> tuple[Color, ...]:
    """The frame's colours, from the inside out."""
    if in_danger and theme.glow:
        return (style.DANGER,)
    if theme.frame == "metal":
        return _METAL
    if theme.frame == "double":
        return theme.text, theme.well, theme.accent
    return (style.blend(theme.accent, theme.text, _LINE_WHITENESS),)


def _paint_sides(canvas: Canvas, box: Box, stripes: tuple[Color, ...]) -> None:
    thickness = EDGE if len(stripes) == 1 else 2 * EDGE / len(stripes)
    for color in stripes:
        outer = Box(box.x - thickness, box.y, box.width + 2 * thickness, box.height + thickness)
        canvas.rect(outer._replace(width=thickness), color)
        canvas.rect(outer._replace(x=box.right, width=thickness), color)
        canvas.rect(outer.bottom_strip(thickness), color)
        box = outer


def _paint_glow(canvas: Canvas, box: Box, color: Color) -> None:
    box = box.below(EDGE)
    canvas.sprite(shapes.fade("left"), box._replace(x=box.x - _GLOW, width=_GLOW), color, _GLOW_OPACITY)
    canvas.sprite(shapes.fade("right"), box._replace(x=box.right, width=_GLOW), color, _GLOW_OPACITY)


def _paint_panel(canvas: Canvas, caption: str, panel: Box, theme: ThemeRules, stripes: tuple[Color, ...]) -> None:
    color = stripes[0]
    tab = Box(panel.x, panel.y - TAB_HEIGHT, panel.width, TAB_HEIGHT)
    canvas.rect(Box(tab.x - EDGE, tab.y, tab.width + 2 * EDGE, tab.height + panel.height + EDGE), color)
    canvas.rect(panel, theme.well)
    words = tab.inset(_TAB_PADDING, 0)
    canvas.text(caption.upper(), words.x, words.center_y, style.BODY, theme.well, bold=True, width=words.width)
