"""For each type that a ruleset adds to the basic ones: how to read it, its JSON Schema, and its name in the manual."""

from itertools import dropwhile
from typing import Annotated

from ..config import values
from ..config.json_schema import either, list_of
from ..config.locate import fold
from ..config.problems import Invalid, read_at
from ..config.schema import ValueType, ValueTypes
from ..engine.rules.curve import Curve, Points
from ..engine.rules.declare import Color, FlagOrFormula, Key, Marks, Offset, PieceChoice, PieceNames, Size
from ..engine.rules.formula import Formula, Signed
from ..engine.rules.pattern import EMPTY, Pattern
from ..engine.rules.theme import ArtFile
from ..language import tr
from . import forms, formulas, kick_lists
from .art import art_named
from .colors import read_color
from .picture import Picture, read_mark, read_picture

ShapeForm = Annotated[forms.Form, "shape"]
CellsForm = Annotated[forms.Form, "cells"]
StateForms = Annotated[tuple[forms.Form, ...], "states"]
Pivot = Annotated[tuple[int, int], "pivot"]
BoardCell = Annotated[tuple[int, int], "board cell"]
Link = Annotated[tuple[int, int, int, int], "link"]
KickItem = Annotated[object, "kick"]
PlainValue = Annotated[object, "plain value"]

_MAX_BOARD_CELL = 1000
_LINK_LENGTH = 4
_LARGEST_BOARD = 100, 240


def _read_board(value: object) -> Picture:
    return read_picture(value, *_LARGEST_BOARD, is_board=True)


def _read_pattern(value: object) -> Pattern:
    rows = [row.rstrip(EMPTY) for row in _read_board(value).rows]
    return Pattern(tuple(dropwhile(lambda row: not row, rows)))


def _read_link(value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) != _LINK_LENGTH:
        raise Invalid(tr("expected two cells, [x1, y1, x2, y2], not {value}", value=values.describe(value)))
    return tuple(values.read_whole(number, 0, _MAX_BOARD_CELL) for number in value)


def _read_marks(value: object) -> str | dict[str, str]:
    if not isinstance(value, dict):
        return read_mark(value)
    return {color: read_at(color, read_mark, mark) for color, mark in value.items()}


def _read_size(value: object) -> tuple[int, int]:
    width, height = values.read_pair(value)
    return values.read_whole(width, 1, _LARGEST_BOARD[0]), values.read_whole(height, 1, _LARGEST_BOARD[1])


def _read_names(value: object) -> tuple[str, ...]:
    return tuple(map(values.read_text, value if isinstance(value, list) else [value]))


def _read_plain(value: object) -> object:
    """Read an option's value. It is checked properly later, by the key that the option sets."""
    if not isinstance(value, bool):
        values.read_text(value)
    return value


def _is_flag(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and fold(value) in ("true", "false"))


def _read_choice(value: object) -> bool | tuple[str, ...]:
    return values.read_flag(value) if _is_flag(value) else _read_names(value)


def _read_flag_or_formula(value: object, key: Key) -> bool | Formula:
    return values.read_flag(value) if _is_flag(value) else formulas.read_amount(value, key)


_TEXT = {"type": "string"}
_FORMULA = {"type": ["number", "string"]}
_PAIR = list_of({"type": "integer"}) | {"minItems": 2, "maxItems": 2}
_POINT = _PAIR | {"items": {"type": "number", "multipleOf": 0.5}}
_NAMES = either(_TEXT, list_of(_TEXT))
_PICTURE = either(_TEXT, list_of(_TEXT), list_of(list_of({"type": ["integer", "string"]})))
_STATE = {
    "type": "object",
    "properties": {"shape": _PICTURE, "cells": list_of(_POINT), "offset": _PAIR},
    "additionalProperties": False,
}
_KICK = _PAIR | {
    "type": ["array", "object"],
    "properties": {"if": _FORMULA, "at": either(_PAIR, list_of(_PAIR)), "use": _TEXT},
    "additionalProperties": False,
}
_LEVELS = {"type": "object", "patternProperties": {"^[0-9]+$": _FORMULA}, "additionalProperties": False}

RULESET_TYPES: ValueTypes = {
    Color: ValueType.plain("colour", read_color, _TEXT),
    ArtFile: ValueType.plain("file", lambda value: art_named(values.read_text(value)), _TEXT),
    Offset: ValueType.plain("[x, y]", lambda value: values.read_offset(value, kick_lists.MAX_OFFSET), _PAIR),
    Size: ValueType.plain("[w, h]", _read_size, _PAIR),
    Marks: ValueType.plain("mark", _read_marks, either(_TEXT, {"type": "object", "additionalProperties": _TEXT})),
    KickItem: ValueType.plain("kicks", kick_lists.read_item, _KICK),
    PlainValue: ValueType.plain("values", _read_plain, {"type": ["number", "string", "boolean"]}),
    PieceNames: ValueType.plain("piece names", _read_names, _NAMES),
    PieceChoice: ValueType.plain("true, false or piece names", _read_choice, either({"type": "boolean"}, _NAMES)),
    Formula: ValueType("formula", formulas.read_amount, _FORMULA),
    FlagOrFormula: ValueType("true, false or formula", _read_flag_or_formula, either({"type": "boolean"}, _FORMULA)),
    Curve: ValueType("curve", formulas.read_curve, either(_FORMULA, _LEVELS, list_of(_FORMULA))),
    Points: ValueType("points", formulas.read_points, either(_FORMULA, list_of(_FORMULA))),
    Picture: ValueType.plain("picture", _read_board, _PICTURE),
    Pattern: ValueType.plain("picture", _read_pattern, _PICTURE),
    Signed: ValueType("formula", formulas.read_formula, _FORMULA),
    ShapeForm: ValueType.plain("picture", forms.read_shape, _PICTURE),
    CellsForm: ValueType.plain("list of [x, y]", forms.read_cells, list_of(_POINT)),
    StateForms: ValueType.plain("list of states", forms.read_states, either(_TEXT, list_of(either(_PICTURE, _STATE)))),
    Link: ValueType.plain("[x1, y1, x2, y2]", _read_link, _PAIR | {"minItems": 4, "maxItems": 4}),
    Pivot: ValueType.plain("[x, y]", forms.read_point, _POINT),
    BoardCell: ValueType.plain("[x, y]", lambda value: values.read_offset(value, _MAX_BOARD_CELL), _PAIR),
}
