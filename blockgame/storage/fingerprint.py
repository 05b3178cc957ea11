"""Fingerprints: hashes that decide whether two rulesets count as the same game in the records."""

import dataclasses
import hashlib
import json
from collections.abc import Collection
from fractions import Fraction

from ..config.schema import keys_of
from ..engine.rules.curve import Curve, Points
from ..engine.rules.declare import PieceChoice, PieceNames
from ..engine.rules.display_only import without_display_only
from ..engine.rules.formula import Formula
from ..engine.rules.pattern import PLAIN, Pattern
from ..engine.rules.piece import Piece, Transition
from ..engine.rules.rules import Rules
from ..engine.rules.shape import Shape
from ..engine.rules.tables import ColorMatchRules, VersusRules

_SHORT = 12

# Stored fingerprints depend on how these fields are hashed. A newer field is hashed only if it is not its default.
_FORMAT_1_PIECE_FIELDS = ("name", "states", "half_pivot", "method", "kicks", "color", "weight", "spawn_offset")


def fingerprint(rules: Rules, level: int) -> str:
    """A hash of how rules play from `level`. Names, colours and defaults are left out, so a new key changes no hash."""
    started = dataclasses.replace(without_display_only(rules), levels=dataclasses.replace(rules.levels, start=level))
    numbers = {piece.name: number for number, piece in enumerate(rules.pieces)}
    essence = {"tables": _plain(started, numbers), "pieces": [_piece(piece, rules) for piece in rules.pieces]}
    if alike := _pieces_of_one_color(rules):
        essence["colors"] = alike
    return _digest(essence)


def medal_fingerprint(rules: Rules, condition: Formula) -> str:
    """A hash that identifies a medal: its condition, and the counters and triggers that only it reads."""
    played = without_display_only(rules)
    goal = dataclasses.replace(rules.goal, rank=(*rules.goal.rank, condition))
    judged = without_display_only(dataclasses.replace(rules, goal=goal))
    counters = {name: counter for name, counter in judged.counters.items() if name not in played.counters}
    triggers = {name: trigger for name, trigger in judged.triggers.items() if name not in played.triggers}
    return _digest(_plain((condition, counters, triggers), {}))[:_SHORT]


def versus_fingerprint(rules: Rules) -> str:
    """A hash of the versus rules (teams, targeting and bonus), without the number of seats."""
    return _digest(_plain(dataclasses.replace(rules.versus, seats=VersusRules.seats), {}))[:_SHORT]


def is_same_game(one: Rules, other: Rules) -> bool:
    """Whether a running game could switch from one ruleset to the other and play on exactly as before."""
    if one.deck != other.deck:
        return False
    return fingerprint(one, one.levels.start) == fingerprint(other, other.levels.start)


def _digest(essence: object) -> str:
    return hashlib.sha256(json.dumps(essence, sort_keys=True).encode()).hexdigest()[:32]


def _pieces_of_one_color(rules: Rules) -> list[int]:
    """For each piece, the index of the first piece of its colour. Empty unless shared colours matter to a box."""
    colors = [piece.color for piece in rules.pieces]
    if rules.match or all(box.same != "color" for box in rules.boxes.values()) or len(set(colors)) == len(colors):
        return []
    return list(map(colors.index, colors))


def _piece(piece: Piece, rules: Rules) -> object:
    turns = [[_turn(by_turn[turn]) for turn in rules.rotation.turns] for by_turn in piece.transitions]
    essence = [_plain(piece.states, {}), turns, _plain(piece.weight, {}), piece.spawn_offset]
    for field in dataclasses.fields(piece):
        value = getattr(piece, field.name)
        if field.name not in _FORMAT_1_PIECE_FIELDS and value != field.default:
            essence.append({field.name: _plain(value, {})})
    return essence


def _turn(transition: Transition) -> object:
    essence: list[object] = [transition.kicks, transition.center_column]
    if transition.is_conditional:
        essence.append([condition.formula.identity if condition else None for condition in transition.conditions])
    return essence


def _as_shape(pattern: Pattern, piece_names: Collection[str]) -> Shape:
    """A pattern as a shape to hash. Its letters are dropped if they only name pieces, since those just give colour."""
    marks = set(pattern.marks.values())
    if marks <= {PLAIN, *piece_names}:
        return Shape.from_cells(pattern.marks)
    return Shape.from_marks(pattern.marks)


def _plain(value: object, numbers: dict[str, int]) -> object:
    match value:
        case Formula():
            return value.identity
        case Fraction():
            return str(value)
        case Curve() | Points():
            return _plain(value.entries, numbers)
        case Shape():
            place = [value.left, value.bottom, value.masks]
            return [*place, value.marks] if value.marks else place
        case Pattern():
            return _plain(_as_shape(value, numbers), numbers) if value.marks else []
        case dict():
            return [[name, _plain(item, numbers)] for name, item in value.items()]
        case tuple():
            return [_plain(item, numbers) for item in value]
    if not dataclasses.is_dataclass(value):
        return value
    table: dict[str, object] = {}
    for name, declared in keys_of(type(value)).items():
        item = getattr(value, declared.attribute)
        if isinstance(value, ColorMatchRules) and name == "colors":  # only the letters count, not the RGB values
            table[name] = list(item)
            continue
        if item != declared.default and not declared.key.cosmetic:
            names_pieces = declared.type in (PieceNames, PieceChoice) and isinstance(item, tuple)
            table[name] = [numbers[piece] for piece in item] if names_pieces else _plain(item, numbers)
    return {name: item for name, item in table.items() if item != {}}
