"""Writing values as TOML 1.0 text, laid out for people to read."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from .problems import is_printable
from .values import decimal_text

_LINE_WIDTH = 100


@dataclass(frozen=True)
class Rows:
    """Plain text that is written as a multi-line string."""

    rows: tuple[str, ...]


def key_text(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value_text(name)


def pairs_text(pairs: Mapping[str, object]) -> str:
    return "".join(f"{key_text(name)} = {assigned_text(name, value)}\n" for name, value in pairs.items())


def file_text(top: Mapping[str, object], tables: Mapping[str, Mapping[str, object]]) -> str:
    """A whole file: the `top` keys, and then `tables` under their dotted names."""
    return pairs_text(top) + "".join(f"\n[{name}]\n{pairs_text(pairs)}" for name, pairs in tables.items())


def value_text(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value)
        case Decimal():
            return f"{value:f}"
        case Fraction():
            text = decimal_text(value)
            return value_text(text) if "/" in text else text
        case str():
            return "".join(map(_escaped, json.dumps(value, ensure_ascii=False)))
        case Rows():
            return '"""\n' + "".join(f"{row}\n" for row in value.rows) + '"""'
        case list() | tuple():
            return f"[{', '.join(map(value_text, value))}]"
        case dict():
            inside = ", ".join(f"{key_text(name)} = {value_text(item)}" for name, item in value.items())
            return f"{{ {inside} }}" if inside else "{}"
    raise TypeError(f"TOML has no {type(value).__name__}")


def assigned_text(name: str, value: object) -> str:
    """A value as it is written after `name =`. A list that is hard to read on one line gets a line for each item."""
    text = value_text(value)
    if isinstance(value, list | tuple) and len(value) > 1 and (name == "states" or len(text) > _LINE_WIDTH):
        return "[\n" + "".join(f"    {value_text(item)},\n" for item in value) + "]"
    return text


def _escaped(char: str) -> str:
    if is_printable(char):
        return char
    if "\ud800" <= char <= "\udfff":  # a byte of a file's name that is not UTF-8; TOML has no escape for it
        return "\ufffd"
    return f"\\U{ord(char):08x}"
