"""The logo: the game's name, built from tiles."""

from ...engine.rules.shape import Cell
from . import tiles
from .canvas import Canvas
from .geometry import Box, Grid
from .joins import joins_at

_PICTURE = """
##. #.. ### ### #.# ### ### ##### ###
#.# #.. #.# #.. #.# #.. #.# #.#.# #..
### #.. #.# #.. ##. #.# ### #.#.# ##.
#.# #.. #.# #.. ### #.# #.# #...# #..
### ### ### ### #.# ### #.# #...# ###
"""
_COLORS = (
    (63, 200, 228),
    (80, 128, 240),
    (177, 104, 224),
    (238, 92, 104),
    (244, 152, 62),
    (242, 207, 70),
    (104, 204, 96),
)


def paint_logo(canvas: Canvas, box: Box) -> Box:
    """Paint the logo at the left of `box`, and return the space to its right."""
    rows = _PICTURE.strip().splitlines()
    letters: dict[Cell, int] = {}
    for y, row in enumerate(reversed(rows)):
        letters |= {(x, y): row.count(" ", 0, x) for x, sign in enumerate(row) if sign == "#"}
    columns = len(rows[0])
    size = canvas.metrics.snap(min(box.height / len(rows), box.width / columns))
    logo, rest = box.split_left(size * columns)
    grid = Grid.fitted(canvas.metrics, logo, columns, len(rows))
    for cell, letter in letters.items():
        canvas.cells(grid, [cell], _COLORS[letter % len(_COLORS)], tiles.Tile(joins=joins_at(cell, letters)))
    return rest
