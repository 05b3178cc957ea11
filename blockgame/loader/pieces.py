"""From merged `pieces` and `kicks` tables to the engine's pieces."""

from ..config.locate import fold
from ..config.problems import KeyPath, quoted, suggestion
from ..config.validate import Table
from ..engine import kicks
from ..engine.keys import Color
from ..engine.kicks import KickTable
from ..engine.piece import Piece, matrix_states
from .colors import fresh_colors
from .forms import MAX_COORDINATE
from .layers import Layer, Stack
from .spec import FORMS, MAX_PIECES, PieceSpec

MAX_BASES = 64


def drawn_at(stack: Stack, name: str) -> tuple[Layer, KeyPath]:
    """Where a piece got the form that it has."""
    return stack.origin(*(("pieces", name, form) for form in FORMS))


def build_pieces(stack: Stack, merged: Table) -> tuple[Piece, ...]:
    """The pieces that are sound. The others have been reported."""
    tables = _KickTables(stack, merged["kicks"])
    default_kicks = tables.find(merged["rotation"].get("kicks", "auto"), ("rotation", "kicks"))
    specs = {name: PieceSpec(**values) for name, values in merged["pieces"].items()}
    if len(specs) > MAX_PIECES:
        message = f"there are {len(specs)} pieces, past the limit of {MAX_PIECES}"
        stack.error(("pieces", list(specs)[MAX_PIECES]), message)
        return ()
    if not specs and not stack.in_doubt("pieces"):
        stack.error(("pieces",), 'there are no pieces; add [pieces.NAME] with a shape, or extends = "modern"')
    colors = fresh_colors(spec.color for spec in specs.values() if spec.color)
    pieces = []
    for name, spec in specs.items():
        table = default_kicks if spec.kicks is None else tables.find(spec.kicks, ("pieces", name, "kicks"))
        if not stack.in_doubt("pieces", name) and _is_complete(stack, name, spec):
            piece = _build_piece(name, spec, table, spec.color or next(colors))
            if piece.span <= 2 * MAX_COORDINATE + 1:
                pieces.append(piece)
            else:
                layer, path = drawn_at(stack, name)
                stack.error(path, f"a cell is further from the pivot than the limit of {MAX_COORDINATE}", layer=layer)
    return tuple(pieces)


def _is_complete(stack: Stack, name: str, spec: PieceSpec) -> bool:
    if not name.strip():
        stack.error(("pieces", name), "a piece needs a name; write [pieces.NAME]")
    elif not (spec.shape or spec.cells or spec.states):
        others = {other for layer in stack.layers for other in layer.values.get("pieces", ()) if other != name}
        same = next((other for other in sorted(others) if fold(other) == fold(name)), None)
        advice = f"did you mean {quoted(same)}?" if same else "give it `shape`, `cells` or `states`"
        stack.error(("pieces", name), f"the piece is not drawn, here or underneath; {advice}")
    elif spec.cells and spec.pivot:
        stack.error(("pieces", name, "pivot"), "`cells` turn about [0, 0]; move them instead, or use `shape`")
    else:
        return True
    return False


def _build_piece(name: str, spec: PieceSpec, table: KickTable, color: Color) -> Piece:
    forms = spec.states or tuple(form for form in (spec.shape, spec.cells) if form)
    pivot_x, pivot_y = spec.pivot or forms[0].center
    half_pivot = bool(pivot_x % 2)
    states = tuple(form.shape.moved(-(pivot_x // 2), -(pivot_y // 2)) for form in forms)
    method = spec.method or ("table" if spec.states else "matrix")
    if method == "matrix" or not spec.states:
        states = matrix_states(states[0], half_pivot)
    return Piece(name, states, half_pivot, method, table, color, spec.weight, spec.spawn_offset)


class _KickTables:
    def __init__(self, stack: Stack, specs: Table) -> None:
        self._stack = stack
        self._specs = specs
        self._built: dict[str, KickTable] = {}
        for name in specs:
            if fold(name) in kicks.BUILT_IN:
                stack.error(("kicks", name), f"{quoted(name)} is built in; give this table another name")
            self.find(name, ("kicks", name))

    def find(self, name: str, place: KeyPath, children: tuple[str, ...] = ()) -> KickTable:
        """The table that the key at `place` names. After an error, one that lets the checks go on."""
        if fold(name) in kicks.BUILT_IN:
            return kicks.BUILT_IN[fold(name)]
        if name in self._built:
            return self._built[name]
        if name not in self._specs:
            fault = f"there is no kick table {quoted(name)}; {suggestion(name, [*self._specs, *kicks.BUILT_IN])}"
        elif name in children:
            fault = f"the tables are based on one another in a circle: {' → '.join((*children, name))}"
        else:
            spec = self._specs[name]
            base = None
            if "base" in spec and len(children) <= MAX_BASES:
                base = self.find(spec["base"], ("kicks", name, "base"), children=(*children, name))
            entries = tuple((key, value) for key, value in spec.items() if isinstance(value, tuple))
            center_column = spec.get("center_column", base.center_column if base else False)
            self._built[name] = KickTable(name, entries, base, center_column)
            if _depth(self._built[name]) <= MAX_BASES:
                return self._built[name]
            self._built[name] = kicks.NONE
            fault = f"the chain of bases is longer than the limit of {MAX_BASES}"
        if not self._stack.in_doubt("kicks", name):
            self._stack.error(place, fault)
        return kicks.NONE


def _depth(table: KickTable) -> int:
    return 1 + _depth(table.base) if table.base else 0
