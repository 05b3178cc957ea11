"""Building the engine's pieces from the merged `pieces` and `kicks` tables.

A ruleset draws a piece in one of two ways. With the matrix method it draws one `shape`, which is turned about a pivot.
With the table method it draws all the `states`. Both end here as the same thing: a list of shapes around the pivot.
"""

from dataclasses import replace

from ..config.locate import fold
from ..config.problems import KeyPath, quoted
from ..config.validate import Table
from ..engine.rules.curve import Curve
from ..engine.rules.declare import Color
from ..engine.rules.kicks import KickTable
from ..engine.rules.pattern import EMPTY, PLAIN
from ..engine.rules.piece import Piece, matrix_states
from ..engine.rules.shape import FIRST_MARK, Shape
from ..engine.rules.tables import MAX_WEIGHT
from ..language import tr
from .colors import fresh_colors
from .forms import MAX_COORDINATE, Form
from .kick_tables import KickTables
from .kinds import with_kinds
from .layers import Layer, Stack
from .spec import FORMS, MAX_PIECES, PieceSpec

MAX_PARTS = 26


def build_pieces(stack: Stack, merged: Table) -> tuple[Piece, ...]:
    """Build the pieces that are valid. The errors of the other pieces are added to `stack`."""
    tables = KickTables(stack, merged["kicks"])
    default_kicks = tables.find(merged["rotation"].get("kicks", "auto"), ("rotation", "kicks"))
    specs = {name: PieceSpec(**values) for name, values in merged["pieces"].items()}
    if not _check_count(stack, list(specs)):
        return ()
    spare_colors = fresh_colors(spec.color for spec in specs.values() if spec.color)
    pieces = []
    for name, spec in specs.items():
        kicks = default_kicks if spec.kicks is None else tables.find(spec.kicks, ("pieces", name, "kicks"))
        if stack.in_doubt("pieces", name) or not _check_keys(stack, name, spec):
            continue
        piece = _build_piece(name, spec, kicks, spec.color or next(spare_colors), is_color_game="match" in merged)
        if spec.kinds or "cells" in merged:
            piece = with_kinds(stack, piece, spec, merged, drawn_at(stack, name)[0])
        if _check_size(stack, piece):
            tables.check_piece(piece, ("pieces", name, "kicks") if spec.kicks else ("rotation", "kicks"))
            pieces.append(piece)
    return tuple(pieces)


def _build_piece(name: str, spec: PieceSpec, kicks: KickTable, color: Color, *, is_color_game: bool) -> Piece:
    method = spec.method or ("table" if spec.states else "matrix")
    forms = spec.states or tuple(form for form in (spec.shape, spec.cells) if form)
    if method == "matrix":
        forms = forms[:1]
    shapes = _with_marks(forms) if is_color_game else [form.shape for form in forms]

    # The pivot is given in half cells, since a piece such as the I turns about a corner between four cells.
    pivot_x, pivot_y = spec.pivot or forms[0].center
    half_pivot = bool(pivot_x % 2)
    states = tuple(shape.moved(-(pivot_x // 2), -(pivot_y // 2)) for shape in shapes)
    if method == "matrix" or not spec.states:
        states = matrix_states(states[0], half_pivot)
    return Piece(name, states, half_pivot, method, kicks, color, _weight_of(spec.weight), spec.spawn_offset)


def _weight_of(curve: Curve) -> int | Curve:
    """A weight that never changes as a plain number. Any other stays a curve."""
    (_, first), *others = curve.entries
    is_fixed = not others and first.constant in range(MAX_WEIGHT + 1)
    return int(first.constant or 0) if is_fixed else curve


def _with_marks(forms: tuple[Form, ...]) -> list[Shape]:
    """The shapes for a colour game, where cells drawn with one character are dealt one colour.

    The characters are renamed a, b, c… in alphabetical order.
    """
    written = [_marks_of(form) for form in forms]
    characters = sorted(set("".join(written)), key=lambda character: (character.lower(), character))
    if len(characters) == 1:
        return [form.shape for form in forms]
    renamed = {ord(character): ord(FIRST_MARK) + index for index, character in enumerate(characters)}
    return [replace(form.shape, marks=marks.translate(renamed)) for form, marks in zip(forms, written, strict=True)]


def _marks_of(form: Form) -> str:
    """The characters of a drawing's cells, in reading order."""
    if form.picture is None:
        return PLAIN * form.shape.count
    return "".join(form.picture.rows).replace(EMPTY, "")


def drawn_at(stack: Stack, name: str) -> tuple[Layer, KeyPath]:
    """The layer and the key that give a piece its drawing, for a message to point at."""
    return stack.origin(*(("pieces", name, form) for form in FORMS))


# Each check reports what is wrong, and returns whether building can go on.


def _check_count(stack: Stack, names: list[str]) -> bool:
    if len(names) > MAX_PIECES:
        message = tr("there are {count} pieces, past the limit of {limit}", count=len(names), limit=MAX_PIECES)
        stack.error(("pieces", names[MAX_PIECES]), message)
    elif not names and not stack.in_doubt("pieces"):
        stack.error(
            ("pieces",),
            tr('there are no pieces; add [pieces.NAME] with a shape, or extends = "modern", or kind = "mode"'),
        )
    return 0 < len(names) <= MAX_PIECES


def _check_keys(stack: Stack, name: str, spec: PieceSpec) -> bool:
    if not name.strip():
        stack.error(("pieces", name), tr("a piece needs a name; write [pieces.NAME]"))
    elif not (spec.shape or spec.cells or spec.states):
        others = {other for layer in stack.layers for other in layer.values.get("pieces", ()) if other != name}
        same = next((other for other in sorted(others) if fold(other) == fold(name)), None)
        advice = tr("did you mean {match}?", match=quoted(same)) if same else tr("give it `shape`, `cells` or `states`")
        stack.error(("pieces", name), tr("the piece is not drawn, here or underneath; {advice}", advice=advice))
    elif spec.cells and spec.pivot:
        stack.error(("pieces", name, "pivot"), tr("`cells` turn about [0, 0]; move them instead, or use `shape`"))
    else:
        return True
    return False


def _check_size(stack: Stack, piece: Piece) -> bool:
    if piece.parts > MAX_PARTS:
        message = tr("it has {parts} different marks, past the limit of {limit}", parts=piece.parts, limit=MAX_PARTS)
    elif piece.span > 2 * MAX_COORDINATE + 1:
        message = tr("a cell is further from the pivot than the limit of {limit}", limit=MAX_COORDINATE)
    else:
        return True
    layer, path = drawn_at(stack, piece.name)
    stack.error(path, message, layer=layer)
    return False
