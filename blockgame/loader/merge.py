"""Merging a ruleset's layers into one set of tables, from the bottom up."""

from collections.abc import Collection
from dataclasses import replace

from ..config.locate import fold, split_key
from ..config.notation import lookalike_error
from ..config.problems import closest, quoted, suggestion
from ..config.schema import keys_of
from ..config.validate import Table
from ..engine.rules.tables import GravityRules
from ..engine.rules.theme import GAME_OWNED, ThemeRules
from ..language import tr
from .art import scene_gives_way, uncover_art
from .layers import Layer, Stack
from .spec import FORMS, Header, transition_name

_MID_GREY = 3 * 128
_MERGED_BY_NAME = ("cells", "boxes", "tints", "counters", "triggers", "stages")
NAMED_TABLES = ("pieces", "kicks", *_MERGED_BY_NAME)


def merge(stack: Stack) -> Table:
    """Lay each layer over those below it. A key that a higher layer sets replaces the same key underneath."""
    merged: Table = {"pieces": {}, "kicks": {}, "rotation": {}}
    on_piece_set = False
    on_skin = False
    for stacked in list(stack.layers):
        gives_way = stacked.header.kind == "mode" and scene_gives_way(stacked.values, merged)
        layer = _without_scene(stack, stacked) if gives_way else stacked
        is_skin = layer.header.kind == "skin"
        if is_skin and not on_skin:
            merged["theme"] = {name: value for name, value in merged.get("theme", {}).items() if name in GAME_OWNED}
        on_skin = is_skin
        is_piece_set = layer.header.kind == "pieces"
        if is_piece_set and not on_piece_set:
            for name in merged["pieces"]:  # a new piece of the same name is another piece
                merged.get("theme", {}).get("tiles", {}).pop(name, None)
            merged["pieces"] = {}
            merged["rotation"].pop("kicks", None)
        on_piece_set = is_piece_set
        for index, written in enumerate(layer.header.without):
            _remove(stack, layer, merged, index, written)
        _uncover(layer, merged.get("theme", {}))
        uncover_art(layer.values, merged)
        if layer.values.get("goal"):  # medals underneath were meant for another goal
            merged.get("goal", {}).pop("medals", None)
        _replace_pieces(stack, layer, merged)
        _apply(stack, layer, merged)
        _keep_text_readable(layer, merged.get("theme", {}))
    return merged


def _without_scene(stack: Stack, layer: Layer) -> Layer:
    """Take the scene out of a layer of the stack, so that `Stack.origin` finds the one underneath."""
    theme = {name: value for name, value in layer.values["theme"].items() if name != "scene"}
    plain = replace(layer, values=layer.values | {"theme": theme})
    for layers in (stack.layers, stack.named):
        layers[:] = [plain if other is layer else other for other in layers]
    return plain


def _keep_text_readable(layer: Layer, theme: Table) -> None:
    """If a layer sets a background that the text underneath would be lost on, make that text dark or light."""
    own = layer.values.get("theme", {})
    if "background" in own and "text" not in own:
        is_light = sum(own["background"]) > _MID_GREY
        if is_light == (sum(theme.get("text", ThemeRules.text)) > _MID_GREY):
            theme["text"] = ThemeRules.background if is_light else ThemeRules.text


def _uncover(layer: Layer, theme: Table) -> None:
    """Remove a lower skin's backdrops and palettes, if they would hide this layer's background or piece colours."""
    if "background" in layer.values.get("theme", ()):
        theme.pop("backdrops", None)
    colors_a_piece = any("color" in piece for piece in layer.values.get("pieces", {}).values())
    if colors_a_piece and layer.header.kind != "pieces" and theme.pop("palettes", None):
        theme.pop("pictures", None)


def _replace_pieces(stack: Stack, layer: Layer, merged: Table) -> None:
    """Put each piece that `replaces` another at the old piece's position in the list. The order affects the deal."""
    successors: dict[str, str] = {}
    for name, piece in layer.values.get("pieces", {}).items():
        old = piece.get("replaces")
        if old in merged["pieces"] and old not in successors:
            successors[old] = name
        elif old is not None and not stack.doubtful:
            advice = suggestion(old, (other for other in merged["pieces"] if other not in successors))
            message = tr("there is no piece {old} left underneath; {advice}", old=quoted(old), advice=advice)
            stack.warn("nothing-removed", ("pieces", name, "replaces"), message, layer=layer)
    pieces: Table = {}
    for name, piece in merged["pieces"].items():
        if name in successors:
            pieces[successors[name]] = {}
        elif name not in successors.values():
            pieces[name] = piece
    merged["pieces"] = pieces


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
        elif name in keys_of(Header):
            continue
        elif name in _MERGED_BY_NAME:
            entries = merged.setdefault(name, {})
            for entry_name, entry in value.items():
                entries[entry_name] = _merged(stack, layer, (name, entry_name), entries.get(entry_name, {}), entry)
        elif isinstance(value, dict):
            merged[name] = _merged(stack, layer, (name,), merged.get(name, {}), value)
        else:
            merged[name] = value


def _merged(stack: Stack, layer: Layer, path: tuple[str, ...], below: Table, above: Table) -> Table:
    """Two tables merged key by key, at every depth. If two keys exclude each other, the upper layer's key stays."""
    result = dict(below)
    rivals = _rivals(path)
    given = [name for name in above if name in rivals]
    if len(given) > 1:
        stack.error((*path, given[1]), tr("{given} is given too; keep one of them", given=given[0]), layer=layer)
    if given:
        result = {name: value for name, value in result.items() if name not in rivals}
    for name, value in above.items():
        if isinstance(value, dict):
            lower = result.get(name)
            result[name] = _merged(stack, layer, (*path, name), lower if isinstance(lower, dict) else {}, value)
        elif name not in given[1:]:
            result[name] = value
    return result


def _rivals(path: tuple[str, ...]) -> Collection[str]:
    """The keys of the table at `path` that exclude one another."""
    match path:
        case ("gravity",) | ("stages", _, "gravity"):
            return keys_of(GravityRules)
        case ("counters", _):
            return "start", "value"
        case ("garbage",) | ("stages", _, "garbage"):
            return "holes", "pattern"
    return ()


def _apply_piece(stack: Stack, layer: Layer, name: str, piece: Table, merged: Table) -> None:
    forms = [form for form in FORMS if form in piece]
    if forms:
        for replaced in (*FORMS, "pivot", "method", "kinds"):
            merged.pop(replaced, None)
        method = piece.get("method", layer.values.get("rotation", {}).get("method"))
        if error := _form_error(forms, method):
            stack.error(("pieces", name, forms[-1]), error, layer=layer)
            stack.doubtful.add(("pieces", name))
    merged.update(piece)


def _form_error(forms: list[str], method: str | None) -> str | None:
    if len(forms) > 1:
        return tr("the piece also has `{forms}`; keep one of them", forms=forms[0])
    if method == "table" and forms != ["states"]:
        return tr('table rotation needs every state drawn; write states = [picture, …], or method = "matrix"')
    if method == "matrix" and forms == ["states"]:
        return tr('matrix rotation turns one drawing; write `shape` or `cells` instead, or method = "table"')
    return None


def _remove(stack: Stack, layer: Layer, merged: Table, index: int, written: str) -> None:
    key_path = ("without", index)
    path = _read_dotted_key(written)
    if not path:
        message = tr(
            '{written} is not a dotted key; write it like "pieces.S" or \'pieces."a b"\'', written=quoted(written)
        )
        stack.error(key_path, message, layer=layer)
    elif advice := _advice_if_absent(merged, path):
        if not stack.doubtful:
            message = tr(
                "nothing underneath has {written}; {advice}",
                written=quoted(written),
                advice=lookalike_error(written) or advice,
            )
            stack.warn("nothing-removed", key_path, message, layer=layer)
    else:
        _delete(merged, path)


def _read_dotted_key(written: str) -> list[str]:
    """A dotted key's parts, spelt as in the merged tables; none if the text is not a dotted key."""
    try:
        parts, end = split_key(written)
    except ValueError:
        return []
    if end < len(written) or written.rstrip().endswith("."):
        return []
    path: list[str] = []
    for part, _ in parts:
        is_name = (len(path) == 1 and path[0] in NAMED_TABLES) or path[2:] == ["set"]
        path.append(part if is_name else transition_name(part) or fold(part))
    return path


def _advice_if_absent(merged: Table, path: list[str]) -> str | None:
    value: object = merged
    for name in path:
        if not isinstance(value, dict):
            return tr("take it out")
        if name not in value:
            match = closest(name, value)
            return tr("did you mean {match}?", match=quoted(match)) if match else tr("take it out")
        value = value[name]
        if value == {} and len(path) == 1:
            return tr("take it out")
    return None


def _delete(merged: Table, path: list[str]) -> None:
    *parents, name = path
    table = merged
    for parent in parents:
        table = table[parent]
    if not parents and name in ("pieces", "kicks", "rotation"):
        table[name] = {}  # later layers count on these being there
    else:
        del table[name]
    if path == ["rotation", "method"]:
        for piece in merged["pieces"].values():  # `_apply` had copied it to each piece
            piece.pop("method", None)
