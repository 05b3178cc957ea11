"""Turning a game's state into plain data for JSON, and back.

The conversion follows the fields' declared types, so a new field cannot be left out.
"""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ..board.board import Block
from ..rules.formula import Number
from ..rules.piece import Piece
from ..rules.rules import Rules
from .state import State

Plain = dict[str, Any]
_BASIC_FIELDS = Block._fields.index("kind")
_UNUSED_FIELDS = Block()[_BASIC_FIELDS:]


def to_data(state: State) -> Plain:
    """A state as plain data. The rules are left out, and pieces are given by name."""
    plain: Plain = as_data(state)
    return plain


def from_data(rules: Rules, plain: Plain) -> State:
    try:
        state: State = _read(State, plain, rules)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"this is not the state of a game under these rules: {error!r}") from None
    return state


def _field_types(kind: type) -> dict[str, Any]:
    types = get_type_hints(kind)
    if dataclasses.is_dataclass(kind):
        return {field.name: types[field.name] for field in dataclasses.fields(kind) if field.init}
    return types  # of a named tuple


# Not as a decorator: mypy does not believe that a class can be hashed.
_stored_fields: Callable[[type], dict[str, Any]] = cache(_field_types)


def trimmed(block: Block) -> tuple[object, ...]:
    """A block without the fields from `kind` on, if it uses none of them. Stored checksums depend on this."""
    return block[:_BASIC_FIELDS] if block[_BASIC_FIELDS:] == _UNUSED_FIELDS else block


def as_data(value: Any, without: Collection[str] = ()) -> Any:
    """Convert any part of a state to plain data. The fields named in `without` are left out of it, or of its items."""
    match value:
        case Enum():
            return value.value
        case None | int() | str():
            return value
        case Fraction():
            return str(value)
        case Rules():
            return None
        case Piece(kinds=()):
            return [value.name, value.colors]
        case Piece():
            return [value.name, value.colors, as_data((value.kinds, value.numbers))]
        case Block():
            return [as_data(item) for item in trimmed(value)]
        case list() | tuple():
            return [as_data(item, without) for item in value]
        case dict():
            return [[as_data(key), as_data(item)] for key, item in value.items()]
    return {name: as_data(getattr(value, name)) for name in _stored_fields(type(value)) if name not in without}


def _read(kind: Any, data: Any, rules: Rules) -> Any:
    if get_origin(kind):
        return _read_generic(get_origin(kind), get_args(kind), data, rules)
    if kind is Rules:
        return rules
    if kind is Piece:
        return _read_piece(data, rules)
    if kind is Block:
        return Block(*_read_generic(tuple, tuple(_stored_fields(kind).values())[: len(data)], data, rules))
    if kind is Fraction or issubclass(kind, Enum):
        return kind(data)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return kind(**{name: _read(inner, data[name], rules) for name, inner in _stored_fields(kind).items()})
    if issubclass(kind, tuple):
        return kind(*_read_generic(tuple, tuple(_stored_fields(kind).values()), data, rules))
    if type(data) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return data


def _read_piece(data: Any, rules: Rules) -> Piece:
    name, colors, *cells = data
    piece = rules.pieces_by_name[name]
    if colors:
        piece = piece.painted(colors)
    if cells:
        piece = piece.with_cells(*_read(tuple[tuple[str, ...], tuple[Number, ...]], cells[0], rules))
    return piece


def _read_generic(origin: Any, inner: tuple[Any, ...], data: Any, rules: Rules) -> Any:
    if origin in (Union, UnionType):
        if type(data) in inner:
            return data
        return _read(next((kind for kind in inner if kind is not int), int), data, rules)
    if origin is Literal:
        return inner[inner.index(data)]
    if origin in (dict, Mapping):
        return {_read(inner[0], key, rules): _read(inner[1], item, rules) for key, item in data}
    if origin is list or inner[-1] is Ellipsis:
        return origin(_read(inner[0], item, rules) for item in data)
    return tuple(_read(kind, item, rules) for kind, item in zip(inner, data, strict=True))
