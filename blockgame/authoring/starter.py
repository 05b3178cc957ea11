"""The commented files that `blockgame new` and the workshop start from."""

from random import Random
from typing import NamedTuple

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


class PolyominoSet(NamedTuple):
    """The polyominoes for a new ruleset: all of one size, or a random sample of them."""

    cells: int
    free: bool = False
    """Whether to keep only one of each pair of mirror images."""
    sample: int | None = None
    seed: int = 0

    @property
    def comment(self) -> str:
        which = "Every piece" if self.sample is None else f"A sample (--seed {self.seed}) of the pieces"
        mirrors = "without mirror images" if self.free else "mirror images included"
        return f"{which} of {counted(self.cells, 'cell')}, {mirrors}. Delete those you dislike."

    @property
    def numbered(self) -> list[tuple[int, Shape]]:
        """The shapes, each with its number in the whole list."""
        shapes = list(enumerate(polyominoes(self.cells, free=self.free), 1))
        return shapes if self.sample is None else sorted(Random(self.seed).sample(shapes, self.sample))


def starting_text(name: str, parent: str | None = None, kind: str = "game", pieces: PolyominoSet | None = None) -> str:
    """Return a new ruleset's text. It extends `parent`, of that `kind`, and has `pieces` if they are given."""
    header: dict[str, object] = {"name": name}
    if kind != "game" or (pieces and not parent):
        header["kind"] = "pieces" if pieces else kind
    if parent:
        header["extends"] = parent
        if pieces and kind != "mode":
            header["without"] = ["pieces"]
    text = f"#:schema ./{SCHEMA_FILE}\n# Save this file while `blockgame play` runs it, and the game follows.\n\n"
    text += pairs_text(header)
    if not pieces:
        return text + (_IDEAS if parent else _SETTINGS + _OWN_PIECES)
    text += f"\n# {pieces.comment}\n"
    for number, shape in pieces.numbered:
        picture = Picture(tuple(draw(shape.cells, 0, 0, shape.width, shape.height)))
        text += f"\n[pieces.P{number}]\n{pairs_text({'shape': picture})}"
    return text


def polyominoes(cells: int, *, free: bool = False) -> list[Shape]:
    """List the polyominoes of a size that are distinct under rotation, each lying flat with its fuller side down.

    With `free`, two that are mirror images count as one.
    """
    shapes = {Shape(0, 0, (1,))}
    for _ in range(cells - 1):
        shapes = {
            lying_flat(Shape.from_cells([*shape.cells, extra]))
            for shape in shapes
            for cell in shape.cells
            for extra in neighbours(cell)
            if extra not in shape.cells
        }
    if free:
        shapes = {min(shape, _mirrored(shape), key=_flatness) for shape in shapes}
    return sorted(shapes, key=_flatness)


def _mirrored(shape: Shape) -> Shape:
    return lying_flat(Shape.from_cells([(-x, y) for x, y in shape.cells]))


def lying_flat(shape: Shape) -> Shape:
    """Return the one orientation that stands for a shape and all its rotations."""
    turns = matrix_states(shape, half_pivot=False)
    return Shape(0, 0, min(turns, key=_flatness).masks)


def _flatness(shape: Shape) -> tuple[int, int, tuple[int, ...]]:
    return shape.height, -shape.masks[0].bit_count(), shape.masks
