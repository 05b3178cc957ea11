"""Laying the layers on one another."""

from ..config.locate import fold, split_key
from ..config.problems import closest, quoted
from ..config.schema import keys_of
from ..config.validate import Table
from .layers import Layer, Stack
from .spec import FORMS, Header, transition_name

NAMED_TABLES = ("pieces", "kicks")


def merge(stack: Stack) -> Table:
    merged: Table = {"pieces": {}, "kicks": {}, "rotation": {}}
    on_piece_set = False
    for layer in stack.layers:
        is_piece_set = layer.header.kind == "pieces"
        if is_piece_set and not on_piece_set:
            merged["pieces"] = {}
            merged["rotation"].pop("kicks", None)
        on_piece_set = is_piece_set
        for index, written in enumerate(layer.header.without):
            _remove(stack, layer, merged, index, written)
        _apply(stack, layer, merged)
    return merged


def _apply(stack: Stack, layer: Layer, merged: Table) -> None:
    rotation = layer.values.get("rotation", {})
    for piece in merged["pieces"].values():
        if "kicks" in rotation:
            piece.pop("kicks", None)
        if "method" in rotation:
            piece["method"] = rotation["method"]
    for name, value in layer.values.items():
        if name == "pieces":
            for piece_name, piece in value.items():
                _apply_piece(stack, layer, piece_name, piece, merged["pieces"].setdefault(piece_name, {}))
        elif name == "kicks":
            merged["kicks"].update({table_name: dict(table) for table_name, table in value.items()})
        elif name == "gravity" and value:
            first, *others = value
            if others:
                stack.error(("gravity", others[0]), f"{first} is given too; keep one of them", layer=layer)
            merged["gravity"] = {first: value[first]}
        elif name not in keys_of(Header):
            merged[name] = merged.get(name, {}) | value if isinstance(value, dict) else value


def _apply_piece(stack: Stack, layer: Layer, name: str, piece: Table, merged: Table) -> None:
    forms = [form for form in FORMS if form in piece]
    if forms:
        for replaced in (*FORMS, "pivot", "method"):
            merged.pop(replaced, None)
        method = piece.get("method", layer.values.get("rotation", {}).get("method"))
        if fault := _form_fault(forms, method):
            stack.error(("pieces", name, forms[-1]), fault, layer=layer)
            stack.doubtful.add(("pieces", name))
    merged.update(piece)


def _form_fault(forms: list[str], method: str | None) -> str | None:
    if len(forms) > 1:
        return f"the piece also has `{forms[0]}`; keep one of them"
    if method == "table" and forms != ["states"]:
        return 'table rotation needs every state drawn; write states = [picture, …], or method = "matrix"'
    if method == "matrix" and forms == ["states"]:
        return 'matrix rotation turns one drawing; write `shape` or `cells` instead, or method = "table"'
    return None


def _remove(stack: Stack, layer: Layer, merged: Table, index: int, written: str) -> None:
    place = ("without", index)
    try:
        parts, end = split_key(written)
    except ValueError:
        parts, end = [], 0
    if not parts or end < len(written) or written.rstrip().endswith("."):
        message = f'{quoted(written)} is not a dotted key; write it like "pieces.S" or \'pieces."a b"\''
        stack.error(place, message, layer=layer)
        return
    table: object = merged
    for depth, (part, _) in enumerate(parts):
        is_name = depth == 1 and fold(parts[0][0]) in NAMED_TABLES
        name = part if is_name else transition_name(part) or fold(part)
        if not isinstance(table, dict) or table.get(name, {}) == {}:
            match = closest(part, table) if isinstance(table, dict) and name not in table else None
            advice = f"did you mean {quoted(match)}?" if match else "take it out"
            if not stack.doubtful:
                stack.warn("nothing-removed", place, f"nothing underneath has {quoted(written)}; {advice}", layer=layer)
            return
        if depth < len(parts) - 1:
            table = table[name]
        elif depth == 0 and isinstance(table[name], dict):
            table[name] = {}
        elif table.pop(name) and table is merged["rotation"] and name == "method":
            for piece in merged["pieces"].values():  # it had reached these
                piece.pop("method", None)
