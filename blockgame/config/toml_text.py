"""Values as TOML 1.0 text, laid out for people to read."""

import dataclasses
import json
import re
from fractions import Fraction

from ..engine.curve import Curve, Points
from ..engine.formula import Formula
from ..engine.keys import Color
from ..engine.shape import Shape
from ..loader.colors import hex_color
from ..loader.picture import Picture, draw
from .schema import keys_of
from .values import decimal_text

_LINE_WIDTH = 100


def key_text(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else value_text(name)


def changed_keys(table: object) -> dict[str, object]:
    """The keys of a declared table that differ from their defaults."""
    changed = {}
    for name, declared in keys_of(type(table)).items():
        value = getattr(table, name)
        if value != declared.default:
            changed[name] = hex_color(value) if declared.type == Color else value
    return changed


def pairs_text(pairs: dict[str, object]) -> str:
    return "".join(f"{key_text(name)} = {assigned_text(name, value)}\n" for name, value in pairs.items())


def value_text(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() | float():
            return str(value)
        case str():
            escaped = json.dumps(value, ensure_ascii=False)
            return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in escaped)
        case Fraction():
            return value_text(Formula(decimal_text(value)))
        case Formula():
            return value.text if re.fullmatch(r"(0|[1-9][0-9]*)(\.[0-9]+)?", value.text) else value_text(value.text)
        case Curve(entries=((_, only),)) | Points(entries=(only,)):
            return value_text(only)
        case Curve():
            return value_text({str(level): formula for level, formula in value.entries})
        case Points():
            return value_text(value.entries)
        case Shape():
            return value_text(Picture(tuple(draw(value.cells, 0, 0, value.right + 1, value.top + 1))))
        case Picture():
            return '"""\n' + "".join(f"{row}\n" for row in value.rows) + '"""'
        case list() | tuple():
            return f"[{', '.join(map(value_text, value))}]"
        case dict():
            inside = ", ".join(f"{key_text(name)} = {value_text(item)}" for name, item in value.items())
            return f"{{ {inside} }}" if inside else "{}"
    assert dataclasses.is_dataclass(value)
    return value_text(changed_keys(value))


def assigned_text(name: str, value: object) -> str:
    """What follows `name =`: one item a line, for lists that would be hard to read on one."""
    text = value_text(value)
    if isinstance(value, list | tuple) and len(value) > 1 and (name == "states" or len(text) > _LINE_WIDTH):
        return "[\n" + "".join(f"    {value_text(item)},\n" for item in value) + "]"
    return text
