"""Loads a stack of rulesets with warnings: things that can be played, but are probably not what the author meant."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..config.budget import OverLoadBudget
from ..config.problems import Invalid, quoted
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Shape
from ..language import tr
from ..loader import colors
from ..loader.build import Loaded, build
from ..loader.kick_tables import tables_named_in
from ..loader.layers import gather
from ..loader.pieces import drawn_at
from .tile_image import read_tile
from .warnings.art import art_warnings
from .warnings.drift import in_oversized_box
from .warnings.kicks import Warnings, repeated_kicks, unreachable_kicks
from .warnings.logic import logic_warnings
from .warnings.no_effect import keys_without_effect
from .warnings.removals import blame_removals, unbuilt_copy
from .warnings.shadows import warn_of_shadows
from .warnings.triggers import trigger_warnings

_DIMMEST = 0.17


def inspect(names: Sequence[str], settings: Iterable[str] = (), unsaved: Mapping[Path, str] | None = None) -> Loaded:
    """Load a stack of rulesets, and collect its warnings as well as its errors."""
    stack = gather(names, settings, unsaved)
    as_read = unbuilt_copy(stack)
    loaded = build(stack)
    warn_of_shadows(stack)
    if loaded.draft is None:
        return loaded
    try:
        with stack.budget.in_force():
            blame_removals(stack, as_read)
            _warn(loaded, loaded.draft)
    except OverLoadBudget:
        if not loaded.errors:
            message = tr("the ruleset is too large to be searched for every warning; it plays all the same")
            stack.warn("unchecked", (), message)
    return loaded


def _warn(loaded: Loaded, rules: Rules) -> None:
    checks = (
        _shapes,
        _identical,
        _colors,
        _unused_kicks,
        unreachable_kicks,
        repeated_kicks,
        _tile,
        art_warnings,
        trigger_warnings,
        logic_warnings,
        keys_without_effect,
    )
    for check in checks:
        for name, (layer, path), message in check(loaded, rules):
            loaded.stack.warn(name, path, message, layer=layer)


def _shapes(loaded: Loaded, rules: Rules) -> Warnings:
    for piece in rules.pieces:
        place = drawn_at(loaded.stack, piece.name)
        first = piece.states[0]
        if in_oversized_box(loaded, piece):
            side = max(first.width, first.height)
            yield (
                "drift",
                place,
                tr("the piece will drift as it turns; draw it in {side}×{side}, or set `pivot`", side=side),
            )
        counts = [shape.count for shape in piece.states]
        if len(set(counts)) > 1:
            yield (
                "cell-counts",
                place,
                tr("its states have {counts} cells; look for a slip", counts=", ".join(map(str, counts))),
            )
        if not all(map(_connected, piece.states)):
            yield "disconnected", place, tr("its cells do not all touch edge to edge; fill the gap")


def _connected(shape: Shape) -> bool:
    """Whether all of a shape's cells touch. Flood-fills one integer that holds all the rows, with a gap between."""
    stride = shape.width + 1
    cells = sum(mask << y * stride for y, mask in enumerate(shape.masks))
    reached = cells & -cells  # the lowest cell
    before = 0
    while reached != before:
        before = reached
        reached = cells & (reached | reached << 1 | reached >> 1 | reached << stride | reached >> stride)
    return reached == cells


def _identical(loaded: Loaded, rules: Rules) -> Warnings:
    seen: dict[frozenset[object], str] = {}
    for piece in rules.pieces:
        twin = seen.setdefault(frozenset(shape.appearance for shape in piece.states), piece.name)
        if twin != piece.name:
            message = tr(
                "the piece is identical to {twin}; to deal one more often, give it a `weight`", twin=quoted(twin)
            )
            yield "identical", drawn_at(loaded.stack, piece.name), message


def _too_dim(name: str) -> str:
    return tr("{name} is hard to see in the well; choose another colour", name=name)


def _too_alike(name: str, other: str) -> str:
    return tr("{name} and {other} are hard to tell apart; choose another colour", name=name, other=other)


def _match_colors(loaded: Loaded, rules: Rules) -> Warnings:
    chosen = list(rules.match.colors.items()) if rules.match else []
    for index, (letter, color) in enumerate(chosen):
        place = loaded.stack.origin(("match", "colors", letter), ("theme", "well"))
        if colors.distance(color, rules.theme.well) < _DIMMEST:
            yield "dim-color", place, _too_dim(letter)
        for other, other_color in chosen[:index]:
            if colors.distance(color, other_color) < colors.ALIKE:
                yield "similar-colors", place, _too_alike(letter, other)


def _colors(loaded: Loaded, rules: Rules) -> Warnings:
    if rules.match:  # a colour-matching game does not show the pieces' own colours
        yield from _match_colors(loaded, rules)
        return
    if rules.theme.palettes:  # palettes also replace the pieces' own colours
        return
    chosen = [piece for piece in rules.pieces if "color" in loaded.merged["pieces"][piece.name]]
    for index, piece in enumerate(chosen):
        key = ("pieces", piece.name, "color")
        if colors.distance(piece.color, rules.theme.well) < _DIMMEST:
            place = loaded.stack.origin(key, ("theme", "well"))
            yield ("dim-color", place, _too_dim(quoted(piece.name)))
        for other in chosen[:index]:
            if colors.distance(piece.color, other.color) < colors.ALIKE:
                place = loaded.stack.origin(key, ("pieces", other.name, "color"))
                yield "similar-colors", place, _too_alike(quoted(piece.name), quoted(other.name))
                break


def _unused_kicks(loaded: Loaded, _: Rules) -> Warnings:
    if loaded.errors:  # the key that names a table may be one of the errors
        return
    # A table counts as used even if a later layer removed the pieces that used it.
    named: set[str | None] = set()
    for layer in loaded.stack.layers:
        users = [layer.values.get("rotation", {}), *layer.values.get("pieces", {}).values()]
        named.update(user.get("kicks") for user in users)
        named.update(*map(tables_named_in, layer.values.get("kicks", {}).values()))
    for name in loaded.merged["kicks"]:
        if name not in named:
            message = tr(
                "no piece uses this table; write kicks = {name} under [rotation] or on a piece", name=quoted(name)
            )
            yield "unused-kicks", loaded.stack.origin(("kicks", name)), message


def _tile(loaded: Loaded, rules: Rules) -> Warnings:
    if rules.theme.tile:
        try:
            read_tile(rules.theme.tile)
        except Invalid as error:
            yield (
                "tile",
                loaded.stack.origin(("theme", "tile")),
                tr("{error}; the usual tile is drawn instead", error=error),
            )
