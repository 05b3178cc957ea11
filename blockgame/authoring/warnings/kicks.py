"""Warnings about entries of kick tables that can never take effect."""

from collections import defaultdict
from collections.abc import Iterator

from ...config.locate import fold
from ...config.problems import KeyPath
from ...engine.rules.kicks import Group, Kick
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Rules
from ...engine.rules.shape import Cell
from ...language import tr
from ...loader.build import Loaded
from ...loader.kick_lists import Use
from ...loader.layers import Layer
from ...loader.spec import WarningName, transition_name

Warnings = Iterator[tuple[WarningName, tuple[Layer, KeyPath], str]]


def unreachable_kicks(loaded: Loaded, rules: Rules) -> Warnings:
    if loaded.errors:  # the piece that makes the turn may have failed to load
        return
    for name, pieces in _users(rules).items():
        layer, _ = loaded.stack.origin(("kicks", name))
        # Do not blame a table when a later layer redraws or removes the pieces that it was written for.
        if name not in loaded.merged["kicks"] or _is_redrawn_above(loaded, layer):
            continue
        made = {turn for piece in pieces for turn in _turns_of(piece)}
        most = max(len(piece.states) for piece in pieces)
        for key in loaded.merged["kicks"][name]:
            if transition_name(key) and key not in made:
                count = tr("1 state") if most == 1 else tr("{count} states", count=most)
                states = tr("they have at most {count}, numbered from 0", count=count)
                message = tr(
                    "no piece that uses this table makes this turn; {states}, and a turn goes 1 or 2 along",
                    states=states,
                )
                yield "unreachable-kicks", (layer, _as_written(layer, name, key)), message


def repeated_kicks(loaded: Loaded, _: Rules) -> Warnings:
    for name, table in loaded.merged["kicks"].items():
        layer, _path = loaded.stack.origin(("kicks", name))
        for key, items in table.items():
            if not isinstance(items, tuple):
                continue
            for place, offset in _repeats(items):
                message = tr(
                    "{offset} is earlier in this list too, so it never wins here; take it out", offset=list(offset)
                )
                yield "repeated-kicks", (layer, (*_as_written(layer, name, key), *place)), message


def _repeats(items: tuple[Kick | Use, ...]) -> Iterator[tuple[KeyPath, Cell]]:
    """Yield the kick offsets that repeat an earlier one. An offset under a condition may recur, in case that fails."""
    always_tried = set()
    for index, item in enumerate(items):
        if isinstance(item, Group):
            for inner, offset in enumerate(item.offsets):
                if offset in always_tried or offset in item.offsets[:inner]:
                    yield (index, "at", inner), offset
        elif isinstance(item, tuple):
            if item in always_tried:
                yield (index,), item
            always_tried.add(item)


def _users(rules: Rules) -> dict[str, list[Piece]]:
    """Map each kick table's name to the pieces that use it, directly or as another table's base or mirror."""
    users = defaultdict(list)
    for piece in rules.pieces:
        for table in piece.kicks.chain():
            users[table.name].append(piece)
    return users


def _turns_of(piece: Piece) -> Iterator[str]:
    for source, by_turn in enumerate(piece.transitions):
        for transition in by_turn.values():
            yield f"{source}>{transition.orientation}"


def _is_redrawn_above(loaded: Loaded, layer: Layer) -> bool:
    layers = loaded.stack.layers
    above = layers[layers.index(layer) + 1 :]
    return any(other.has(("pieces",)) or other.has(("rotation",)) or other.header.without for other in above)


def _as_written(layer: Layer, name: str, key: str) -> KeyPath:
    """The path of a turn's list in the file's own spelling, such as "0>R" for "0>1"."""
    tables = next(value for written, value in layer.source.data.items() if fold(written) == "kicks")
    spelling = next((written for written in tables.get(name, ()) if transition_name(written) == key), key)
    return "kicks", name, spelling
