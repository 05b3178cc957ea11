"""The palette of polyominoes, from which pieces are picked or sampled instead of drawn."""

from collections.abc import Iterable
from functools import cache
from random import Random

from ...engine.rules.shape import Shape
from ...language import tr
from ...loader.build import build
from ...loader.layers import DEFAULT_GAME, gather
from ...loader.picture import Picture, draw
from ..starter import lying_flat, polyominoes
from .document import Refused
from .pieces import PieceEditor

GROUPS = {"1–3": (1, 2, 3), "4": (4,), "5": (5,), "6": (6,)}
"""The sizes on each of the palette's pages, by the page's label."""
SAMPLE_SIZE = 5
_LARGEST = 6
_NAMED_IN = (DEFAULT_GAME, "pentomino", "tiny")


@cache
def shapes_in(group: str) -> dict[Shape, str]:
    """Return a page's shapes, each with its name in a bundled set, or else its number as `blockgame new` has it."""
    shapes = [shape for cells in GROUPS[group] for shape in polyominoes(cells)]
    return {shape: _usual_names().get(shape, f"P{number}") for number, shape in enumerate(shapes, 1)}


@cache
def _usual_names() -> dict[Shape, str]:
    drafts = (build(gather([name])).draft for name in _NAMED_IN)
    return {lying_flat(piece.states[0]): piece.name for rules in drafts if rules for piece in rules.pieces}


def in_set(editor: PieceEditor) -> dict[Shape, int]:
    """Return the index of each piece that is small enough for the palette, by its shape there."""
    shapes = (piece.states[0] for piece in editor.document.rules.pieces)
    return {lying_flat(shape): index for index, shape in enumerate(shapes) if shape.count <= _LARGEST}


def toggle(editor: PieceEditor, group: str, shape: Shape) -> None:
    """Add a shape to the set, or take it out if the set has it."""
    index = in_set(editor).get(shape)
    if index is None:
        _add(editor, group, [shape])
    else:
        editor.select(index)
        editor.delete()


def add_sample(editor: PieceEditor, group: str, random: Random) -> None:
    """Add a few shapes at random, from those that the set lacks."""
    taken = in_set(editor)
    lacking = [shape for shape in shapes_in(group) if shape not in taken]
    if not lacking:
        raise Refused(tr("The set has all of these already."))
    _add(editor, group, random.sample(lacking, min(SAMPLE_SIZE, len(lacking))))


def _add(editor: PieceEditor, group: str, shapes: Iterable[Shape]) -> None:
    names = shapes_in(group)
    editor.add_pictures(
        {names[shape]: Picture(tuple(draw(shape.cells, 0, 0, shape.width, shape.height))) for shape in shapes}
    )
