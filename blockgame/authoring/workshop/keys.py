"""The model of the workshop's Rules page. It is built from the key declarations, so a new key is editable at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple, get_args, get_origin

import tomli

from ...config.schema import DeclaredKey, inner_table, keys_of
from ...config.toml_text import key_text, value_text
from ...engine.rules.curve import Curve
from ...engine.rules.declare import PieceNames
from ...engine.rules.formula import Formula, Signed
from ...engine.rules.pattern import Pattern
from ...engine.rules.piece import Piece
from ...engine.rules.rules import Tables
from ...language import later, tr
from ...loader.picture import Picture
from ...loader.spec import Header, Kind, PieceSpec
from ...loader.write import typed_as_toml
from .document import Document, Refused
from .formula_field import FormulaField

ABOUT = "about"
_NOT_ABOUT = ("format", "tests")
_FIRST_TABLES = ("goal", "queue", "randomizer", "garbage", "scoring", "counters", "triggers")
"""The tables to list first, because authors need them most."""
_NEW_ENTRIES: dict[str, tuple[tuple[str, ...], object]] = {
    "counters": (("start",), 0),
    "triggers": (("on",), "clear"),
    "stages": (("drop", "ghost"), True),
}
"""For each table of named entries, the key and value that a new entry starts with, since it cannot be empty."""


@dataclass(frozen=True)
class Row:
    path: tuple[str, ...]
    declared: DeclaredKey
    value: object
    is_own: bool
    """Whether the edited file sets this key itself, rather than inheriting it."""

    @property
    def text(self) -> str:
        """The value as it would be typed."""
        if self.value is None:
            return ""
        if isinstance(self.value, Pattern):
            return "/".join(row.ljust(self.value.width, ".") for row in self.value.rows)
        if isinstance(self.value, Picture):
            return "/".join(self.value.rows)
        if self.declared.type == PieceNames and isinstance(self.value, tuple):
            return " ".join(self.value)
        written = typed_as_toml(self.declared.type, self.value)
        return written if isinstance(written, str) else value_text(written)

    @property
    def choices(self) -> tuple[object, ...]:
        if self.declared.type is bool:
            return False, True
        if self.declared.type is Kind:  # a campaign is no ruleset
            return tuple(kind for kind in get_args(Kind) if kind != "campaign")
        return get_args(self.declared.type) if get_origin(self.declared.type) is Literal else ()

    @property
    def can_step(self) -> bool:
        return bool(self.choices) or self.declared.type is int


class Page(NamedTuple):
    name: str
    doc: str
    rows: list[Row]

    @property
    def has_entries(self) -> bool:
        """Whether the page lists entries that the author names: counters, triggers or stages."""
        return self.name in _NEW_ENTRIES


def page_names() -> list[str]:
    tables = [name for name in keys_of(Tables) if name != "translations"]  # it has no declared keys to list
    return list(dict.fromkeys([ABOUT, *_FIRST_TABLES, *tables]))


def page(document: Document, name: str) -> Page:
    layer = document.loaded.stack.named[0]
    if name == ABOUT:
        doc = later("The title, and what this file lies on.")
        keys = [(key, declared) for key, declared in keys_of(Header).items() if key not in _NOT_ABOUT]
        found = [leaf for key, declared in keys for leaf in _leaves((key,), declared, layer.header)]
    else:
        declared = keys_of(Tables)[name]
        doc = declared.key.doc
        found = list(_leaves((name,), declared, document.rules))
    return Page(name, doc, [Row(path, declared, value, layer.has(path)) for path, declared, value in found])


def weight_row(document: Document, piece: Piece) -> Row:
    path = ("pieces", piece.name, "weight")
    return Row(path, keys_of(PieceSpec)["weight"], piece.weight, document.loaded.stack.named[0].has(path))


def type_in(document: Document, row: Row, text: str) -> None:
    """Set a key from typed text. An empty text takes the key out of the file."""
    if not text.strip():
        reset(document, row)
        return
    with document.editing() as toml:
        toml.set(row.path, _value_of(text.strip(), row.declared))


def formula_field(document: Document, row: Row) -> FormulaField | None:
    """Return the field in which to type the row's value, if that is a formula or a curve."""
    if row.declared.type not in (Formula, Signed, Curve):
        return None
    is_curve = row.declared.type is Curve
    return FormulaField(document, row.path, row.declared.key, lambda target, text: type_in(target, row, text), is_curve)


def step(document: Document, row: Row, by: int) -> None:
    value: object
    if row.choices:
        index = row.choices.index(row.value) + by if row.value in row.choices else 0
        value = row.choices[index % len(row.choices)]
    elif row.declared.type is int and isinstance(row.value, int):
        value = row.value + by
    elif row.declared.type is int:
        value = int(row.declared.key.low or 0)
    else:
        return
    with document.editing() as toml:
        toml.set(row.path, value)


def reset(document: Document, row: Row) -> None:
    if not row.is_own:
        raise Refused(tr("This file does not set that key, so it already has the value from underneath."))
    with document.editing() as toml:
        toml.remove(*row.path)


def add_entry(document: Document, table: str, name: str) -> None:
    name = name.strip()
    if not name:
        raise Refused(tr("It needs a name."))
    if name in getattr(document.rules, table):
        raise Refused(tr("That name is taken."))
    path, value = _NEW_ENTRIES[table]
    with document.editing() as toml:
        toml.set((table, name, *path), value)


def remove_entry(document: Document, row: Row) -> None:
    """Remove the counter, trigger or stage that the row belongs to."""
    table, name, *_ = row.path
    with document.editing() as toml:
        if toml.has(table, name):
            toml.remove(table, name)
        else:
            toml.append(("without",), f"{table}.{key_text(name)}")


def _leaves(
    path: tuple[str, ...], declared: DeclaredKey, holder: object
) -> Iterator[tuple[tuple[str, ...], DeclaredKey, object]]:
    """Yield the path, declaration and value of every key under a table. A list of tables counts as one value."""
    value = getattr(holder, declared.attribute, None)
    inner = inner_table(declared.type)
    if inner is None or get_origin(declared.type) is tuple:
        yield path, declared, value
        return
    tables = {(*path, name): table for name, table in value.items()} if isinstance(value, dict) else {path: value}
    for place, table in tables.items():
        for name, key in keys_of(inner).items():
            yield from _leaves((*place, name), key, table)


def _value_of(text: str, declared: DeclaredKey) -> object:
    """The value of typed text, read as TOML or else as bare words."""
    if declared.type in (str, Pattern, Picture):
        return text
    is_list_of_words = declared.type == PieceNames or get_origin(declared.type) is tuple
    try:
        return tomli.loads(f"value = {text}", parse_float=Decimal)["value"]
    except (ValueError, RecursionError):
        return text.replace(",", " ").split() if is_list_of_words else text
