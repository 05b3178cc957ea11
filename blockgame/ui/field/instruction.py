"""A lesson's instruction in the well: what to do, the key for it, and an arrow at the gap."""

import math
from typing import NamedTuple

from ...engine.board.board import Board
from ...engine.rules.declare import Color
from ...engine.rules.shape import Cell
from ...engine.rules.theme import ThemeRules
from ..drawing import shapes, style, tiles
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.joins import joins_at
from .layout import FieldLayout

_TOP_ROWS = 2
"""The rows that are left free at the top of the well, so that the entering piece does not cover the words."""
_NARROWEST = 200
_SIZES = (style.STAT, style.CARD_TITLE, style.LARGE, style.BODY)
_WORDS_SHARE = 0.3
"""The words get the largest size at which they take no more than this share of the well's height."""
_LEADING = 1.3
_CAP = 46
_CAP_DEPTH = 4
_ARROW_KEYS = {"↓": 0, "←": 90, "↑": 180, "→": 270}
_ARROW_CELLS = 1.3
_BOB_CELLS = 0.2
_BOB_SECONDS = 1.1


class Instruction(NamedTuple):
    text: str
    key: str = ""
    meaning: str = ""
    """What the key does."""
    gap: tuple[Cell, ...] = ()
    """The cells that the piece should go to."""


def paint_instruction(canvas: Canvas, layout: FieldLayout, theme: ThemeRules, instruction: Instruction) -> None:
    well = layout.well
    ink = style.on_the_well(theme)
    box = well.centered(max(_NARROWEST, well.width) - style.SECTION_GAP, well.height).below(
        _TOP_ROWS * layout.grid.size
    )
    for size in _SIZES:
        lines = canvas.even_lines_of(instruction.text, box.width, size)
        if len(lines) * size * _LEADING <= well.height * _WORDS_SHARE:
            break
    for text in lines[: int(box.height / (size * _LEADING))]:
        line, box = box.split_top(size * _LEADING)
        canvas.text(text, line.center_x, line.center_y, size, ink, align="center", width=line.width)
    if instruction.key:
        line, box = box.below(style.WIDE_GAP).split_top(_CAP, style.GAP)
        _paint_key(canvas, line, instruction.key, theme)
        _paint_line(canvas, box._replace(height=style.CAPTION_HEIGHT), instruction.meaning, style.LARGE, theme.accent)
    shape = dict.fromkeys(instruction.gap, True)
    for cell in shape:  # one outline round the whole gap, so that it is not taken for filled cells
        canvas.cells(layout.grid, [cell], style.GOOD, tiles.HOLLOW._replace(joins=joins_at(cell, shape)))


def paint_arrow(canvas: Canvas, layout: FieldLayout, gap: tuple[Cell, ...], board: Board, now: float) -> None:
    """Paint an arrow that bobs over the gap or, if that is under a roof, over the way in."""
    columns = [x for x, _ in gap]
    top = max(y for _, y in gap)
    middle = (min(columns) + max(columns)) / 2
    open_columns = set(range(board.width)).difference(*board.rows[top:])
    if not open_columns >= {math.floor(middle), math.ceil(middle)}:
        middle = min(open_columns, key=lambda x: abs(x - middle), default=middle)
    row = max(len(board.rows), top + 1) + _BOB_CELLS * (2 + math.sin(now * math.tau / _BOB_SECONDS))
    box = layout.grid.box(middle + (1 - _ARROW_CELLS) / 2, row, _ARROW_CELLS, _ARROW_CELLS)
    canvas.sprite(shapes.arrow(round(box.width * canvas.metrics.scale)), box, style.GOOD)


def _paint_line(canvas: Canvas, box: Box, text: str, largest: float, color: Color) -> None:
    size = canvas.size_to_fit(text, box.width, largest, bold=True)
    canvas.text(text, box.center_x, box.center_y, size, color, align="center", bold=True, width=box.width)


def _paint_key(canvas: Canvas, box: Box, key: str, theme: ThemeRules) -> None:
    width = max(_CAP, canvas.width_of(key, style.STAT, bold=True) + style.WIDE_GUTTER)
    cap = box.centered(min(width, box.width), box.height)
    canvas.plate(cap, style.blend(theme.accent, style.BLACK, 0.5))
    canvas.plate(cap.above(_CAP_DEPTH), theme.accent)
    ink = style.WELL if style.stands_out(style.WELL, theme.accent) else style.WHITE
    face = cap.above(_CAP_DEPTH)
    if key in _ARROW_KEYS:  # the font's arrows are too thin for a key this large
        sign = face.centered(style.STAT, style.STAT)
        canvas.sprite(shapes.arrow(round(sign.width * canvas.metrics.scale)), sign, ink, angle=_ARROW_KEYS[key])
    else:
        _paint_line(canvas, face, key, style.STAT, ink)
