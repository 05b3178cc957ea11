"""The commented files that `blockgame new` and the workshop start from."""

from ..config.problems import counted
from ..config.toml_text import pairs_text
from ..engine.rules.piece import matrix_states
from ..engine.rules.shape import Shape, neighbours
from ..loader.picture import Picture, draw

MAX_POLYOMINO = 7
SCHEMA_FILE = "blockgame.schema.json"

_OWN_PIECES = '''
# Draw a piece with # for a cell and . for a gap. It turns about the centre of its square.
[pieces.Corner]
color = "tomato"   # a CSS name or "#rrggbb"; left out, one is chosen
shape = """
#.
##
"""

[pieces.Bar]
weight = 2   # dealt twice as often
shape = "###"

# Or draw every state yourself, in clockwise order.
[pieces.Step]
states = [
    ["##.", ".##", "..."],
    ["..#", ".##", ".#."],
]
'''
_SETTINGS = """
[board]
width = 10
height = 20

[gravity]
frames_per_row = "max(3, 50 - 4 * level)"   # a number, a formula, or a table by level
"""
_IDEAS = """
# State only what should differ. Take the # off some lines to try them.

# [board]
# width = 12

# [gravity]
# frames_per_row = 20

# [pieces.Dot]
# shape = "#"
"""


def starting_text(name: str, parent: str | None = None, kind: str = "game", cells: int | None = None) -> str:
    """Return a new ruleset's text. It extends `parent`, of that `kind`; `cells` adds every polyomino of that size."""
    header: dict[str, object] = {"name": name}
    if kind != "game" or (cells and not parent):
        header["kind"] = "pieces" if cells else kind
    if parent:
        header["extends"] = parent
        if cells and kind != "mode":
            header["without"] = ["pieces"]
    text = f"#:schema ./{SCHEMA_FILE}\n# Save this file while `blockgame play` runs it, and the game follows.\n\n"
    text += pairs_text(header)
    if not cells:
        return text + (_IDEAS if parent else _SETTINGS + _OWN_PIECES)
    text += f"\n# Every piece of {counted(cells, 'cell')}, mirror images included. Delete those you dislike.\n"
    for number, shape in enumerate(polyominoes(cells), 1):
        picture = Picture(tuple(draw(shape.cells, 0, 0, shape.width, shape.height)))
        text += f"\n[pieces.P{number}]\n{pairs_text({'shape': picture})}"
    return text


def polyominoes(cells: int) -> list[Shape]:
    """List the polyominoes of a size that are distinct under rotation, each lying flat with its fuller side down."""
    shapes = {Shape(0, 0, (1,))}
    for _ in range(cells - 1):
        shapes = {
            _lying_flat(Shape.from_cells([*shape.cells, extra]))
            for shape in shapes
            for cell in shape.cells
            for extra in neighbours(cell)
            if extra not in shape.cells
        }
    return sorted(shapes, key=_flatness)


def _lying_flat(shape: Shape) -> Shape:
    turns = matrix_states(shape, half_pivot=False)
    return Shape(0, 0, min(turns, key=_flatness).masks)


def _flatness(shape: Shape) -> tuple[int, int, tuple[int, ...]]:
    return shape.height, -shape.masks[0].bit_count(), shape.masks
