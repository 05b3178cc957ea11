"""The countdown before play. Its number hides no cell, so that the player can already plan a move."""

from ...engine.game import Game
from ...engine.rules.rules import Rules
from ...engine.rules.theme import ThemeRules
from ..drawing import shapes, style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from .layout import lay_out

_DIAL_SHARE = 0.48
_DOWN_THE_WELL = 0.45
_DIAL_TINT = 0.2
_NUMBER_SHARE = 0.7
_RIM = 3
_RIPPLE = 0.55


def paint_countdown(canvas: Canvas, rules: Rules, field_area: Box, count: int) -> None:
    """Paint the number beside the well."""
    room = lay_out(rules, canvas.metrics, field_area).callouts
    side = min(room.width, room.height)
    plate = room.centered(side, side)
    canvas.plate(plate, style.BACKGROUND, rounding=style.WIDE_GAP)
    size = max(size for size in style.SIZES if size <= max(side, style.SMALL))
    canvas.text(str(count), plate.center_x, plate.center_y, size, align="center", bold=True)


def dial_in(well: Box, game: Game) -> Box | None:
    """The place for the number in the middle of a well. None if the stack reaches that high."""
    side = min(well.width, well.height / 2) * _DIAL_SHARE
    dial = Box(well.center_x, well.y + well.height * _DOWN_THE_WELL, 0, 0).centered(side, side)
    stack = well.height * len(game.board.rows) / game.current_rules.board.height
    return dial if dial.bottom <= well.bottom - stack else None


def paint_dial(canvas: Canvas, dial: Box, theme: ThemeRules, count: int, ripple: float | None) -> None:
    """Paint the number on a disc. A ring spreads from it as `ripple` runs from 0 to 1."""
    if ripple is not None:
        canvas.sprite(shapes.ring(), dial.inset(-dial.width * _RIPPLE * ripple / 2), theme.accent, (1 - ripple) ** 2)
    canvas.disc(dial, theme.accent)
    canvas.disc(dial.inset(_RIM), style.blend(theme.well, theme.accent, _DIAL_TINT))
    size = max(size for size in style.SIZES if size <= max(dial.height * _NUMBER_SHARE, style.SMALL))
    canvas.text(str(count), dial.center_x, dial.center_y, size, style.on_the_well(theme), align="center", bold=True)
