"""Warnings about the pictures, sounds and font that a ruleset names."""

from itertools import islice

from ...config.problems import quoted, suggestion
from ...engine.rules.rules import Rules
from ...engine.rules.theme import SOUNDS
from ...language import tr
from ...loader.art import MAX_ART_FILES, NamedArt, art_in
from ...loader.build import Loaded
from ...loader.layers import Layer, Stack
from ...loader.own_folder import located_art
from ..art_files import art_error
from .kicks import Warnings


def art_warnings(loaded: Loaded, rules: Rules) -> Warnings:
    stack = loaded.stack
    found = [(stack.origin(art.key_path)[0], art) for art in islice(art_in(loaded.merged), MAX_ART_FILES)]
    for layer in stack.named:  # a cover is not merged
        if picture := layer.header.cover.picture:
            found.append((layer, NamedArt(("cover", "picture"), located_art(picture, layer.path))))
    for layer, art in found:
        if error := _name_error(stack, rules, layer, art):
            yield "art", (layer, art.key_path), error
        elif error := art_error(art):
            yield "art", (layer, art.key_path), tr("{error}; the built-in one is used instead", error=error)


def _name_error(stack: Stack, rules: Rules, layer: Layer, art: NamedArt) -> str | None:
    """Say so if a sound or a tile is listed under a name that the game will never ask for."""
    match art.key_path:
        case ("theme", "sounds", name) if name not in SOUNDS:
            return tr("there is no built-in sound {name}; {advice}", name=quoted(name), advice=suggestion(name, SOUNDS))
        case ("theme", "tiles", name) if layer.header.kind not in ("skin", "mode"):  # those lie on many games
            known = _tile_names(stack, rules)
            if name not in known and not stack.doubtful:
                advice = suggestion(name, known)
                return tr("there is no piece, kind or colour {name}; {advice}", name=quoted(name), advice=advice)
    return None


def _tile_names(stack: Stack, rules: Rules) -> list[str]:
    """The names that a tile may have, with those of the pieces, kinds and colours that a higher layer removed."""
    names = [*rules.color_letters.lower(), *rules.color_letters]
    for layer in stack.layers:
        letters = "".join(layer.values.get("match", {}).get("colors", ()))
        names += [*layer.values.get("pieces", ()), *layer.values.get("cells", ()), *letters.lower(), *letters]
    return list(dict.fromkeys(names))
