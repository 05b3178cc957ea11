"""Writing `Rules` back as one self-contained file, which loads to equal rules. Art files are left out."""

import dataclasses
import re
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from ..config.schema import keys_of
from ..config.toml_text import file_text, key_text
from ..engine.rules import kicks
from ..engine.rules.cell_tables import NO_KIND
from ..engine.rules.curve import Curve, Points
from ..engine.rules.declare import Color, Named
from ..engine.rules.formula import Formula
from ..engine.rules.kicks import Group, KickTable
from ..engine.rules.pattern import EMPTY, Pattern
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Shape, bounds
from ..engine.rules.theme import ArtFile
from .art import remove_art
from .colors import hex_color
from .forms import MAX_BOX, as_written
from .picture import Picture, draw
from .spec import FORMAT

_LONGEST_INLINE_CURVE = 6
_TOML_NUMBER = re.compile(r"(0|[1-9][0-9]*)(\.[0-9]+)?")
_WRITTEN_APART = ("name", "states", "half_pivot", "method", "kicks", "color", "colors", "numbers")
"""The fields of `Piece` that are not written as a key of the same name."""


def as_toml(value: object) -> object:
    """A value from the rules, in the plain types that TOML has."""
    match value:
        case Formula():
            return Decimal(value.text) if _TOML_NUMBER.fullmatch(value.text) else value.text
        case Curve(entries=((_, only),)) | Points(entries=(only,)):
            return as_toml(only)
        case Curve():
            return {str(level): as_toml(formula) for level, formula in value.entries}
        case Points():
            return as_toml(value.entries)
        case ArtFile():
            return value.written
        case Group():
            return {"if": value.condition.formula.text, "at": value.offsets}
        case Pattern():
            return _picture_of(value)
        case tuple():
            return tuple(map(as_toml, value))
        case dict():
            return {name: as_toml(item) for name, item in value.items()}
    if dataclasses.is_dataclass(value) and keys_of(type(value)):
        return changed_keys(value)
    return value


def _picture_of(pattern: Pattern) -> Picture:
    rows = tuple(row.ljust(pattern.width, EMPTY) for row in pattern.rows)
    marks = set("".join(rows))
    if EMPTY not in marks and len(marks) > 1:  # or a reader could take one of its letters for the empty mark
        rows = (EMPTY * pattern.width, *rows)
    return Picture(rows)


def typed_as_toml(annotation: object, value: Any) -> object:
    """A key's value in TOML's types. A colour is only a tuple, so the key's type has to tell it apart."""
    if annotation == Color:
        return hex_color(value)
    if annotation == tuple[Color, ...]:
        return hex_color(value[0]) if len(value) == 1 else [hex_color(color) for color in value]
    if annotation == dict[str, Color]:
        return {name: hex_color(color) for name, color in value.items()}
    if annotation == tuple[tuple[Color, ...], ...]:
        return [[hex_color(color) for color in colors] for colors in value]
    return as_toml(value)


def changed_keys(table: object) -> dict[str, object]:
    """The keys of a declared table that differ from their defaults."""
    changed: dict[str, object] = {}
    for name, declared in keys_of(type(table)).items():
        value = getattr(table, declared.attribute)
        if value != declared.default:
            changed[name] = typed_as_toml(declared.type, value)
    return changed


def write_rules(
    rules: Rules, *, allow: Collection[str] = (), uncolored: Collection[str] = (), tile: str | None = None
) -> str:
    """The rules as TOML. The `uncolored` pieces get no colour, and `tile` is an embedded image."""
    return file_text(*rules_as_tables(rules, allow=allow, uncolored=uncolored, tile=tile))


def rules_as_tables(
    rules: Rules, *, allow: Collection[str], uncolored: Collection[str], tile: str | None
) -> tuple[dict[str, object], dict[str, dict[str, object]]]:
    """The top-level keys of the rules, and their tables."""
    header = {"format": FORMAT, "name": rules.name, "description": rules.description, "author": rules.author}
    top: dict[str, object] = {name: value for name, value in (header | {"allow": sorted(allow)}).items() if value}
    tables: dict[str, dict[str, object]] = {}
    entries: dict[str, dict[str, object]] = {}
    sections = changed_keys(rules)
    sections["theme"] = changed_keys(rules.theme)  # a theme with nothing but art equals the default
    remove_art(sections)
    for name, section in sections.items():
        if isinstance(getattr(rules, name), Named):
            assert isinstance(section, dict)
            entries |= {f"{name}.{key_text(entry)}": pairs for entry, pairs in section.items()}
        elif isinstance(section, dict):
            tables |= _section_tables(name, section)
        else:
            top[name] = section
    tables.get("theme", {}).pop("tile", None)  # another file
    if tile:
        tables.setdefault("theme", {})["tile"] = tile
    tables = {name: pairs for name, pairs in tables.items() if pairs or name == "match"}
    tables |= piece_tables(rules, boxed="drift" in allow, uncolored=uncolored) | entries
    return top, tables


def piece_tables(rules: Rules, *, boxed: bool = False, uncolored: Collection[str] = ()) -> dict[str, dict[str, object]]:
    """The pieces and their kicks, by their tables' dotted names."""
    tables = {}
    for piece in rules.pieces:
        pairs = piece_keys(piece, boxed=boxed)
        if rules.cells and not piece.kinds and piece.states[0].marks:  # or a part's letter could be read as a mark
            pairs["kinds"] = (NO_KIND,) * piece.states[0].count
        if piece.name in uncolored:
            del pairs["color"]
        tables[f"pieces.{key_text(piece.name)}"] = pairs
    return tables | {f"kicks.{key_text(table.name)}": _kick_keys(table) for table in used_kick_tables(rules)}


def _section_tables(name: str, pairs: dict[str, object]) -> dict[str, dict[str, object]]:
    """A section, and then each of its long curves as a table of its own."""
    tables: dict[str, dict[str, object]] = {name: {}}
    for key, value in pairs.items():
        if isinstance(value, dict) and len(value) > _LONGEST_INLINE_CURVE:
            tables[f"{name}.{key_text(key)}"] = value
        else:
            tables[name][key] = value
    return tables


def used_kick_tables(rules: Rules) -> list[KickTable]:
    used = {table.name: table for piece in rules.pieces for table in piece.kicks.chain()}
    return [table for name, table in used.items() if name not in kicks.BUILT_IN]


def piece_keys(piece: Piece, *, boxed: bool = False) -> dict[str, object]:
    """A piece as keys. `boxed` keeps a square around the pivot, even one larger than the piece needs."""
    pairs: dict[str, object] = {"color": hex_color(piece.color)}
    if piece.kicks != kicks.AUTO:
        pairs["kicks"] = piece.kicks.name
    for field in dataclasses.fields(piece):
        value = getattr(piece, field.name)
        if field.name not in _WRITTEN_APART and value != field.default:
            pairs[field.name] = as_toml(value)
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
    if piece.method == "matrix":
        return pairs | {"shape": picture}
    return pairs | {"states": [_rows(shape, box) for shape in drawn]}


def _rows(shape: Shape, box: tuple[int, int, int, int]) -> list[str]:
    return draw(shape.marked if shape.marks else shape.cells, *box)


def _kick_keys(table: KickTable) -> dict[str, object]:
    links = {name: other for name, other in (("base", table.base), ("mirror", table.mirror)) if other}
    pairs: dict[str, object] = {name: other.name for name, other in links.items()}
    if table.center_column != any(other.center_column for other in links.values()):
        pairs["center_column"] = table.center_column
    return pairs | {key: as_toml(items) for key, items in table.entries}
