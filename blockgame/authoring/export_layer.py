"""Exports a piece set, mode or skin as one file that can still be stacked on any game."""

from typing import Any, get_origin

from ..config.problems import Invalid
from ..config.schema import inner_table, keys_of
from ..config.toml_text import file_text, key_text
from ..config.validate import Table
from ..engine.rules.rules import Rules
from ..loader.art import remove_art
from ..loader.build import Loaded
from ..loader.layers import Layer, Stack
from ..loader.merge import NAMED_TABLES, merge
from ..loader.spec import FORMAT, Needs, RulesetFile
from ..loader.write import as_toml, piece_tables, typed_as_toml
from .export import Export, allowed_warnings, art_notes, converted_pieces, embedded_tile, uncolored_pieces
from .export_card import card_keys
from .tile_image import refuse_outside

_OF_PIECES = ("pieces", "kicks")


def export_layer(loaded: Loaded, *, tables: bool = False, steady: bool = False) -> Export:
    """Export the layers above the stack's game. Raises Invalid if there are none, or their image is from elsewhere."""
    layers = _above_the_game(loaded.stack)
    files = [layer for layer in layers if not layer.is_setting]
    if not files:
        raise Invalid("a game lies on nothing, so it is no layer; export it without --layer")
    header = _header(files)
    header["allow"] = sorted(allowed_warnings(layers, tables=tables or steady) | _removals_allowed(files))
    merged = merge(Stack(layers))
    values = {name: value for name, value in merged.items() if name not in _OF_PIECES}
    body = _written(RulesetFile, values)
    remove_art(body)
    notes: list[str] = []
    if body.get("theme", {}).pop("tile", None):
        refuse_outside(loaded.rules.theme.tile)
        tile, notes = embedded_tile(loaded.rules)
        if tile:
            body["theme"]["tile"] = tile
    if header["kind"] == "pieces":
        for key in ("kicks", "method"):  # each exported piece states these itself
            body["rotation"].pop(key, None)
        pieces = Rules(pieces=converted_pieces(loaded, tables=tables, steady=steady))
        ending = piece_tables(pieces, boxed="drift" in header["allow"], uncolored=uncolored_pieces(loaded))
    else:
        ending = _changes_to_pieces(layers)
    card = card_keys(loaded, as_layer=True)
    return Export(_text(header | card.top, body, ending | card.tables), [*notes, *art_notes(layers), *card.notes])


def export_pieces(rules: Rules) -> Export:
    """Export only the piece set of already merged rules, such as a replay's, whose layers are no longer known."""
    header = {"format": FORMAT, "name": rules.name, "kind": "pieces"}
    note = "a replay does not keep its layers apart, so this is its piece set"
    return Export(_text(header, {}, piece_tables(rules)), [note])


def _above_the_game(stack: Stack) -> list[Layer]:
    games = [index for index, layer in enumerate(stack.layers) if layer.header.kind == "game" and not layer.is_setting]
    return stack.layers[max(games, default=-1) + 1 :]


def _header(files: list[Layer]) -> dict[str, Any]:
    top = files[-1]
    has_pieces = any(layer.header.kind == "pieces" for layer in files)
    return {
        "format": FORMAT,
        "name": top.title,
        "description": top.header.description,
        "author": top.header.author,
        "kind": "pieces" if has_pieces else top.header.kind,
        "without": _removals(files),
        "needs": as_toml(top.header.needs) if top.header.needs != Needs() else None,
    }


def _removals(files: list[Layer]) -> list[str]:
    """Return the `without` entries to export. A piece set's pieces are exported merged, so need no removals."""
    removals = dict.fromkeys(key for layer in files for key in layer.header.without)
    if any(layer.header.kind == "pieces" for layer in files):
        return [key for key in removals if not key.startswith(_OF_PIECES)]
    return list(removals)


def _removals_allowed(files: list[Layer]) -> set[str]:
    return {"nothing-removed"} if _removals(files) else set()


def _written(table: type, values: Table) -> dict[str, Any]:
    """Convert validated values back to TOML's types. Defaults are kept, since stating one overrides the game below."""
    written: dict[str, Any] = {}
    for name, value in values.items():
        annotation = keys_of(table)[name].type
        inner = inner_table(annotation)
        if inner is None:
            written[name] = typed_as_toml(annotation, value)
        elif get_origin(annotation) is dict:
            written[name] = {entry: _written(inner, item) for entry, item in value.items()}
        elif get_origin(annotation) is tuple:
            written[name] = [_written(inner, item) for item in value]
        else:
            written[name] = _written(inner, value)
    return written


def _changes_to_pieces(layers: list[Layer]) -> dict[str, dict[str, object]]:
    """Return the layers' piece and kick tables as written, since they may change pieces that only the game has."""
    tables: dict[str, dict[str, object]] = {}
    for layer in layers:
        for section in _OF_PIECES:
            for name, pairs in layer.source.data.get(section, {}).items():
                tables.setdefault(f"{section}.{key_text(name)}", {}).update(pairs)
    return tables


def _text(header: dict[str, Any], body: dict[str, Any], ending: dict[str, dict[str, object]]) -> str:
    top = {name: value for name, value in header.items() if value}
    tables: dict[str, dict[str, object]] = {}
    for name, section in body.items():
        if name in (*NAMED_TABLES, "translations"):
            tables |= {f"{name}.{key_text(entry)}": pairs for entry, pairs in section.items()}
        elif not isinstance(section, dict):
            top[name] = section
        elif section or name == "match":  # even an empty [match] makes a colour game
            tables[name] = section
    return file_text(top, tables | ending)
