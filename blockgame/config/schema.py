"""Reading the declarations of a file's keys: its tables, which are dataclasses, and the types of their values.

A table may also have two class variables: `value_types`, the types that it and the tables in it need beyond the
basic ones, and `key_pattern`, for keys that are too many to declare one by one. A file's top table may have a class
method `misplaced(path, meant)`, which explains a key that is known but not allowed at `path`.
"""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from ..engine.rules.declare import Key, declaration
from . import values

Json = dict[str, Any]


@dataclasses.dataclass(frozen=True)
class DeclaredKey:
    attribute: str
    """The name of the dataclass field. It is the key's name, with `_` added to a keyword such as `if`."""
    type: Any
    """The field's type, without the `| None` of an optional key."""
    default: Any
    key: Key


@dataclasses.dataclass(frozen=True)
class ValueType:
    """How one type of value is read, and how it is described in the manual and in the JSON Schema."""

    title: str
    """The type's name in the manual."""
    read: Callable[[object, Key], Any]
    """Converts what TOML gave to the value that the rules hold. Raises Invalid."""
    schema: Json

    @classmethod
    def plain(cls, title: str, read: Callable[[object], Any], schema: Json) -> "ValueType":
        """A type that is read the same under every key."""
        return cls(title, lambda value, _: read(value), schema)


@dataclasses.dataclass(frozen=True)
class KeyPattern:
    regex: str
    example: str
    spell: Callable[[str], str | None]
    """Gives the proper spelling of a key that fits the pattern, and None for any other key."""
    like: str
    """The declared key whose type of value these keys take."""


ValueTypes = Mapping[object, ValueType]

_BASIC_TYPES: ValueTypes = {
    int: ValueType("whole number", lambda value, key: values.read_whole(value, key.low, key.high), {"type": "integer"}),
    Fraction: ValueType(
        "number", lambda value, key: values.read_number(value, key.low, key.high), {"type": ["number", "string"]}
    ),
    bool: ValueType.plain("true or false", values.read_flag, {"type": "boolean"}),
    str: ValueType.plain("text", values.read_text, {"type": "string"}),
}


def value_type(root: type, annotation: object) -> ValueType | None:
    """The type of a value in a file whose top table is `root`. None for tables and lists, which hold other types."""
    if get_origin(annotation) is Literal:
        words = get_args(annotation)
        title = " / ".join(f"`{word}`" for word in words)
        return ValueType.plain(title, lambda value: values.read_word(value, words), {"enum": list(words)})
    own: ValueTypes = getattr(root, "value_types", {})
    return own.get(annotation) or _BASIC_TYPES.get(annotation)


def key_pattern(table: type) -> KeyPattern | None:
    return getattr(table, "key_pattern", None)


def _declared_keys(table: type) -> dict[str, DeclaredKey]:
    declared = {}
    for field in dataclasses.fields(table):
        if key := declaration(field):
            optional = get_origin(field.type) in (Union, UnionType) and NoneType in get_args(field.type)
            annotation = get_args(field.type)[0] if optional else field.type
            declared[field.name.removesuffix("_")] = DeclaredKey(field.name, annotation, field.default, key)
    return declared


# Not as a decorator: mypy does not believe that a class can be hashed.
keys_of: Callable[[type], dict[str, DeclaredKey]] = cache(_declared_keys)


def inner_table(annotation: Any) -> type | None:
    """The dataclass of the tables that a key holds, alone, in a list or by name. None if it holds no tables."""
    for candidate in (annotation, *get_args(annotation)):
        if isinstance(candidate, type) and dataclasses.is_dataclass(candidate) and keys_of(candidate):
            return candidate
    return None


def walk_keys(table: type, prefix: str = "") -> Iterator[tuple[str, DeclaredKey]]:
    """Every key under a table, with its dotted name."""
    for name, declared in keys_of(table).items():
        yield prefix + name, declared
        if inner := inner_table(declared.type):
            named = ".NAME" if get_origin(declared.type) is dict else ""
            yield from walk_keys(inner, f"{prefix}{name}{named}.")


def item_key(key: Key) -> Key:
    """The declaration for the items of a list. The list's own limits are for its length, so they are dropped."""
    return dataclasses.replace(key, low=None, high=None)
