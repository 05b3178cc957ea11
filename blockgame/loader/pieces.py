"""Building the engine's pieces from the merged `pieces` and `kicks` tables."""

from dataclasses import replace

from ..config.budget import spend
from ..config.locate import fold
from ..config.problems import KeyPath, quoted
from ..config.validate import Table
from ..engine.rules.declare import Color
from ..engine.rules.kicks import TURN_STEPS, KickTable
from ..engine.rules.pattern import EMPTY, PLAIN
from ..engine.rules.piece import Piece, matrix_states
from ..engine.rules.shape import FIRST_MARK, Shape
from ..language import tr
from .colors import fresh_colors
from .forms import MAX_COORDINATE, Form
from .kick_tables import KickTables, lookup_cost, probe_fault
from .kinds import with_kinds
from .layers import Layer, Stack
from .spec import FORMS, MAX_PIECES, PieceSpec

MAX_PARTS = 26
# In the units of the budget.
_PIECE_COST = 100
_TURN_COST = 5


def drawn_at(stack: Stack, name: str) -> tuple[Layer, KeyPath]:
    """Where a piece got the form that it has."""
    return stack.origin(*(("pieces", name, form) for form in FORMS))


def build_pieces(stack: Stack, merged: Table) -> tuple[Piece, ...]:
    """Build the pieces that are sound, and report the others."""
    tables = KickTables(stack, merged["kicks"])
    default_kicks = tables.find(merged["rotation"].get("kicks", "auto"), ("rotation", "kicks"))
    specs = {name: PieceSpec(**values) for name, values in merged["pieces"].items()}
    if len(specs) > MAX_PIECES:
        message = tr("there are {count} pieces, past the limit of {limit}", count=len(specs), limit=MAX_PIECES)
        stack.error(("pieces", list(specs)[MAX_PIECES]), message)
        return ()
    if not specs and not stack.in_doubt("pieces"):
        stack.error(("pieces",), tr('there are no pieces; add [pieces.NAME] with a shape, or extends = "modern"'))
    colors = fresh_colors(spec.color for spec in specs.values() if spec.color)
    lookup_costs: dict[str, int] = {}
    pieces = []
    for name, spec in specs.items():
        table = default_kicks if spec.kicks is None else tables.find(spec.kicks, ("pieces", name, "kicks"))
        if not stack.in_doubt("pieces", name) and _is_complete(stack, name, spec):
            piece = _build_piece(name, spec, table, spec.color or next(colors), has_parts="match" in merged)
            if spec.kinds or "cells" in merged:
                spend(_PIECE_COST + len(merged.get("cells", ())), ("pieces", name))
                piece = with_kinds(stack, piece, spec, merged, drawn_at(stack, name)[0])
            if table.name not in lookup_costs:
                lookup_costs[table.name] = lookup_cost(table)
            spend(_cost_of(piece, lookup_costs[table.name]), ("pieces", name))
            if piece.parts > MAX_PARTS:
                layer, path = drawn_at(stack, name)
                stack.error(
                    path,
                    tr("it has {parts} different marks, past the limit of {limit}", parts=piece.parts, limit=MAX_PARTS),
                    layer=layer,
                )
            elif piece.span <= 2 * MAX_COORDINATE + 1:
                pieces.append(piece)
                if tables.have_conditions and (fault := probe_fault(piece)):
                    stack.error(("pieces", name, "kicks") if spec.kicks else ("rotation", "kicks"), fault)
            else:
                layer, path = drawn_at(stack, name)
                stack.error(
                    path,
                    tr("a cell is further from the pivot than the limit of {limit}", limit=MAX_COORDINATE),
                    layer=layer,
                )
    return tuple(pieces)


def _cost_of(piece: Piece, lookup: int) -> int:
    """The work of building a piece, and of finding the kicks for each of its turns."""
    turns = len(piece.states) * len(TURN_STEPS)
    return _PIECE_COST + piece.states[0].count // 2 + turns * (_TURN_COST + lookup)


def _is_complete(stack: Stack, name: str, spec: PieceSpec) -> bool:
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


def _build_piece(name: str, spec: PieceSpec, table: KickTable, color: Color, *, has_parts: bool) -> Piece:
    forms = spec.states or tuple(form for form in (spec.shape, spec.cells) if form)
    pivot_x, pivot_y = spec.pivot or forms[0].center
    half_pivot = bool(pivot_x % 2)
    method = spec.method or ("table" if spec.states else "matrix")
    if method == "matrix":
        forms = forms[:1]
    shapes = _with_marks(forms) if has_parts else [form.shape for form in forms]
    states = tuple(shape.moved(-(pivot_x // 2), -(pivot_y // 2)) for shape in shapes)
    if method == "matrix" or not spec.states:
        states = matrix_states(states[0], half_pivot)
    return Piece(name, states, half_pivot, method, table, color, spec.weight, spec.spawn_offset)


def _with_marks(forms: tuple[Form, ...]) -> list[Shape]:
    """The shapes with a mark for each part. Their characters are renamed a, b, c… in alphabetical order."""
    written = [_marks_of(form) for form in forms]
    characters = sorted(set("".join(written)), key=lambda character: (character.lower(), character))
    if len(characters) == 1:
        return [form.shape for form in forms]
    renamed = {ord(character): ord(FIRST_MARK) + place for place, character in enumerate(characters)}
    return [replace(form.shape, marks=marks.translate(renamed)) for form, marks in zip(forms, written, strict=True)]


def _marks_of(form: Form) -> str:
    """The characters of a drawing's cells, in reading order."""
    if form.picture is None:
        return PLAIN * form.shape.count
    return "".join(form.picture.rows).replace(EMPTY, "")
