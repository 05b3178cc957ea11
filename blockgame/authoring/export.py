"""Exports a stack of rulesets as one self-contained file, for sharing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ..config.problems import Invalid, counted, quoted
from ..config.toml_text import file_text
from ..engine.rules.declare import formulas_in
from ..engine.rules.piece import Piece
from ..engine.rules.rules import Rules
from ..loader.art import art_in
from ..loader.build import Loaded
from ..loader.layers import DEFAULT_GAME, Layer
from ..loader.own_folder import tile_file
from ..loader.write import rules_as_tables
from .export_card import card_keys
from .tile_image import as_embedded, refuse_outside
from .warnings.drift import in_oversized_box, recentered, steadied
from .warnings.no_effect import idle_keys

_NOT_EXPORTED = {"nothing-removed", "unused-kicks", "shadowed", "tile", "art", "unsuited"}
"""Warnings that cannot arise in an exported file, so its `allow` key need not list them."""


class Export(NamedTuple):
    text: str
    notes: list[str]
    """Messages for the author about what the export added or left out."""


def export_game(loaded: Loaded, *, tables: bool = False, steady: bool = False) -> Export:
    """Export a stack of rulesets as one whole game. Raises Invalid if its tile image is outside its folder.

    `tables` writes out every orientation of pieces that rotate by matrix. `steady` also stops them from drifting.
    """
    refuse_outside(loaded.rules.theme.tile)
    rules = replace(loaded.rules, pieces=converted_pieces(loaded, tables=tables, steady=steady))
    allow = allowed_warnings(loaded.stack.layers, tables=tables or steady)
    if any(loaded.stack.origin(idle.path)[0].has(idle.path) for idle in idle_keys(rules)):
        allow.add("no-effect")  # a key, and the later one that disabled it, are now in one file
    if any(found.formula.pieces - rules.pieces_by_name.keys() for found in formulas_in(rules)):
        allow.add("unknown-piece")  # in the stack, a mode or a removal excused the unknown name
    tile, notes = embedded_tile(rules)
    card = card_keys(loaded)
    top, tables_of_rules = rules_as_tables(rules, allow=allow, uncolored=uncolored_pieces(loaded), tile=tile)
    text = file_text(top | card.top, tables_of_rules | card.tables)
    return Export(text, [*_differences(loaded), *notes, *art_notes(loaded.stack.layers), *card.notes])


def converted_pieces(loaded: Loaded, *, tables: bool, steady: bool) -> tuple[Piece, ...]:
    def converted(piece: Piece) -> Piece:
        if steady:
            return steadied(recentered(piece) if in_oversized_box(loaded, piece) else piece)
        return replace(piece, method="table") if tables else piece

    return tuple(map(converted, loaded.rules.pieces))


def allowed_warnings(layers: Iterable[Layer], *, tables: bool) -> set[str]:
    allow: set[str] = {name for layer in layers for name in layer.header.allow}
    if tables:
        allow.discard("drift")
    return allow - _NOT_EXPORTED


def uncolored_pieces(loaded: Loaded) -> set[str]:
    return {name for name, spec in loaded.merged["pieces"].items() if "color" not in spec}


def embedded_tile(rules: Rules) -> tuple[str | None, list[str]]:
    """Return the theme's tile image encoded as text (None if there is none, or it fails), and notes for the author."""
    tile = rules.theme.tile
    if tile is None:
        return None, []
    try:
        return as_embedded(tile), [f"added the image {tile_file(tile) or 'of theme.tile'}, as text"]
    except Invalid as error:
        return None, [f"left out theme.tile: {error}"]


def art_notes(layers: Iterable[Layer]) -> list[str]:
    """A note for the author if these layers name art files, which one file of text cannot hold."""
    names = {file.written for layer in layers for _, file in art_in(layer.values)}
    return [f"left out {counted(len(names), 'file')} of art and sound; `blockgame pack` keeps them"] if names else []


def _differences(loaded: Loaded) -> Iterator[str]:
    stack = loaded.stack
    if stack.has_default_game:
        yield f"added the rules of {quoted(DEFAULT_GAME)}, so this is a whole game; --layer gives a file that stacks"
    if tests := sum(len(layer.header.tests) for layer in stack.named):
        yield f"left out {counted(tests, 'test')}"
