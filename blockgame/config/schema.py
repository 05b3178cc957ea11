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
    """The key's name, or `if_` for `if`."""
    type: Any
    """Without the `| None` of a key that may be left out."""
    default: Any
    key: Key


@dataclasses.dataclass(frozen=True)
class ValueType:
    title: str
    """Its name in the manual."""
    read: Callable[[object, Key], Any]
    """Raises Invalid."""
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
    """The proper spelling of such a key; None for any other."""
    like: str
    """The declared key whose kind of value these take."""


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
    """The kind of table that a key holds: one, a list of them, or several by name."""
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
    """The declaration of a list's items. It has no limits, since the list's own are those of its length."""
    return dataclasses.replace(key, low=None, high=None)
