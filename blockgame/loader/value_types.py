"""For each type that a key can have: how to read it, its JSON Schema, and its name in the manual."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

from ..config import values
from ..engine.curve import Curve, Points
from ..engine.formula import Formula
from ..engine.keys import Color, Key, Offset, PieceChoice, PieceNames
from ..engine.shape import Shape
from . import forms, spec
from .colors import read_color
from .picture import Picture, read_picture

Json = dict[str, Any]
_LARGEST_BOARD = 100, 240


@dataclass(frozen=True)
class ValueType:
    title: str
    read: Callable[[object, Key], Any]
    schema: Json


def _either(*schemas: Json) -> Json:
    return {"anyOf": list(schemas)}


def _list_of(schema: Json) -> Json:
    return {"type": "array", "items": schema}


def _plain(title: str, read: Callable[[object], Any], schema: Json) -> ValueType:
    return ValueType(title, lambda value, _: read(value), schema)


def _read_board(value: object) -> Picture:
    return read_picture(value, *_LARGEST_BOARD)


_TEXT = {"type": "string"}
_FORMULA = {"type": ["number", "string"]}
_PAIR = _list_of({"type": "integer"}) | {"minItems": 2, "maxItems": 2}
_POINT = _PAIR | {"items": {"type": "number", "multipleOf": 0.5}}
_NAMES = _either(_TEXT, _list_of(_TEXT))
_PICTURE = _either(_TEXT, _list_of(_TEXT), _list_of(_list_of({"type": ["integer", "string"]})))
_STATE = {
    "type": "object",
    "properties": {"shape": _PICTURE, "cells": _list_of(_POINT), "offset": _PAIR},
    "additionalProperties": False,
}
_LEVELS = {"type": "object", "patternProperties": {"^[0-9]+$": _FORMULA}, "additionalProperties": False}

_TYPES: dict[object, ValueType] = {
    int: ValueType("whole number", lambda v, key: values.read_whole(v, key.low, key.high), {"type": "integer"}),
    Fraction: ValueType("number", lambda v, key: values.read_number(v, key.low, key.high), _FORMULA),
    bool: _plain("true or false", values.read_flag, {"type": "boolean"}),
    str: _plain("text", values.read_text, _TEXT),
    Color: _plain("colour", read_color, _TEXT),
    Offset: _plain("[x, y]", values.read_offset, _PAIR),
    PieceNames: _plain("piece names", values.read_names, _NAMES),
    PieceChoice: _plain("true, false or piece names", values.read_choice, _either({"type": "boolean"}, _NAMES)),
    Formula: ValueType("formula", values.read_amount, _FORMULA),
    Curve: ValueType("curve", values.read_curve, _either(_FORMULA, _LEVELS)),
    Points: ValueType("points", values.read_points, _either(_FORMULA, _list_of(_FORMULA))),
    Picture: _plain("picture", _read_board, _PICTURE),
    Shape: _plain("picture", lambda value: _read_board(value).shape, _PICTURE),
    spec.ShapeForm: _plain("picture", forms.read_shape, _PICTURE),
    spec.CellsForm: _plain("list of [x, y]", forms.read_cells, _list_of(_POINT)),
    spec.StateForms: _plain("list of states", forms.read_states, _either(_TEXT, _list_of(_either(_PICTURE, _STATE)))),
    spec.Pivot: _plain("[x, y]", forms.read_point, _POINT),
    spec.BoardCell: _plain("[x, y]", lambda value: values.read_offset(value, 1000), _PAIR),
}


def value_type(annotation: object) -> ValueType | None:
    """None for tables and lists, which are made of other types."""
    if get_origin(annotation) is Literal:
        words = get_args(annotation)
        title = " / ".join(f"`{word}`" for word in words)
        return _plain(title, lambda value: values.read_word(value, words), {"enum": list(words)})
    return _TYPES.get(annotation)
