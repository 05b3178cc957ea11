"""From Rules back to one self-contained file that loads to equal rules."""

from collections.abc import Collection

from ..config.toml_text import changed_keys, key_text, pairs_text
from ..engine import kicks
from ..engine.curve import Curve
from ..engine.kicks import KickTable
from ..engine.piece import Piece
from ..engine.rules import Rules
from ..engine.shape import Shape, bounds
from .colors import hex_color
from .forms import MAX_BOX, as_written
from .picture import Picture, draw
from .spec import FORMAT


def write_rules(rules: Rules, *, allow: Collection[str] = (), uncolored: Collection[str] = ()) -> str:
    """`uncolored` names the pieces whose colour is left for the loader to choose again."""
    header = {"format": FORMAT, "name": rules.name, "description": rules.description, "author": rules.author}
    top: dict[str, object] = {name: value for name, value in (header | {"allow": sorted(allow)}).items() if value}
    tables: dict[str, dict[str, object]] = {}
    for name, section in changed_keys(rules).items():
        if isinstance(section, tuple):
            top[name] = section
            continue
        pairs = changed_keys(section)
        pairs.pop("tile", None)  # another file
        curves = {key: value for key, value in pairs.items() if isinstance(value, Curve) and len(value.entries) > 6}
        tables[name] = {key: value for key, value in pairs.items() if key not in curves}
        for key, curve in curves.items():
            tables[f"{name}.{key}"] = {str(level): formula for level, formula in curve.entries}
    for piece in rules.pieces:
        pairs = piece_keys(piece, boxed="drift" in allow)
        if piece.name in uncolored:
            del pairs["color"]
        tables[f"pieces.{key_text(piece.name)}"] = pairs
    kick_tables = {f"kicks.{key_text(table.name)}": _kick_keys(table) for table in used_kick_tables(rules)}
    tables = {name: pairs for name, pairs in tables.items() if pairs} | kick_tables
    return pairs_text(top) + "".join(f"\n[{name}]\n{pairs_text(pairs)}" for name, pairs in tables.items())


def used_kick_tables(rules: Rules) -> list[KickTable]:
    used: dict[str, KickTable] = {}
    for piece in rules.pieces:
        table: KickTable | None = piece.kicks
        while table and table.name not in kicks.BUILT_IN and table.name not in used:
            used[table.name], table = table, table.base
    return list(used.values())


def piece_keys(piece: Piece, *, boxed: bool = False) -> dict[str, object]:
    """`boxed` keeps a square around the pivot even where that is larger than the piece needs."""
    pairs: dict[str, object] = {"color": hex_color(piece.color)}
    if piece.kicks != kicks.AUTO:
        pairs["kicks"] = piece.kicks.name
    if piece.weight != 1:
        pairs["weight"] = piece.weight
    if piece.spawn_offset != (0, 0):
        pairs["spawn_offset"] = piece.spawn_offset
    return pairs | _form_keys(piece, boxed)


def _form_keys(piece: Piece, boxed: bool) -> dict[str, object]:
    drawn = piece.states[:1] if piece.method == "matrix" else piece.states
    box = bounds(drawn)
    if piece.span <= MAX_BOX and (boxed or piece.method == "table" or piece.span <= max(box[2:])):
        box = piece.square
    if max(box[2:]) > MAX_BOX:
        states = [{"shape": _rows(shape, bounds([shape])), "offset": (shape.left, shape.bottom)} for shape in drawn]
        return {"pivot": as_written((piece.half_pivot, piece.half_pivot)), "states": states}
    picture = Picture(tuple(_rows(drawn[0], box)))
    pivot = piece.half_pivot - 2 * box[0], piece.half_pivot - 2 * box[1]
    pairs: dict[str, object] = {} if pivot == picture.center else {"pivot": as_written(pivot)}
    return pairs | ({"shape": picture} if piece.method == "matrix" else {"states": [_rows(s, box) for s in drawn]})


def _rows(shape: Shape, box: tuple[int, int, int, int]) -> list[str]:
    return draw(shape.cells, *box)


def _kick_keys(table: KickTable) -> dict[str, object]:
    pairs: dict[str, object] = {"base": table.base.name} if table.base else {}
    if table.center_column != bool(table.base and table.base.center_column):
        pairs["center_column"] = table.center_column
    return pairs | dict(table.entries)
