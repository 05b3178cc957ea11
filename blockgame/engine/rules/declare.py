"""How a ruleset key is declared. Validation, the JSON Schema, export and the reference all read this."""

from collections.abc import Iterator
from dataclasses import Field, dataclass, field, fields, is_dataclass
from typing import Annotated, Any, NamedTuple, TypeVar

from .curve import Curve, Points
from .formula import Formula

# The labels tell the loader how to read a value whose Python type alone would not.
Color = Annotated[tuple[int, int, int], "color"]
Offset = Annotated[tuple[int, int], "offset"]
PieceNames = Annotated[tuple[str, ...], "piece names"]
PieceChoice = Annotated[bool | tuple[str, ...], "all, none or some pieces"]
Size = Annotated[tuple[int, int], "width and height"]
Marks = Annotated[str | dict[str, str], "a mark, or one for each colour"]
FlagOrFormula = Annotated[bool | Formula, "true, false or a formula"]

Item = TypeVar("Item")


class Named(dict[str, Item]):
    """A table whose keys the ruleset's author chooses. Nothing changes it after loading, so it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __eq__(self, other: object) -> bool:
        """The order counts: it is the order in which triggers run, and colours are dealt."""
        return isinstance(other, dict) and list(self.items()) == list(other.items())

    def __ne__(self, other: object) -> bool:
        return not self == other


@dataclass(frozen=True)
class Key:
    """What is declared about one key, apart from its type and its default."""

    doc: str
    low: float | None = None
    high: float | None = None
    """The limits of a number, or of a list's length."""
    variables: tuple[str, ...] = ("level",)
    """The built-in variables that a formula under this key may use."""
    counters: bool = False
    """Whether the formula may use the ruleset's counters too. Its names are then checked after merging."""
    place: bool = False
    """Whether a formula under this key is a place formula, which has a value for each position of the board."""
    cosmetic: bool = False
    """Whether the key changes nothing in play, so that records ignore it."""
    acts: bool = False
    """For a key of a trigger: whether it changes the game itself, and not only counters."""
    keeps_board: bool = False
    """For a trigger's key that changes the game: whether it never adds or removes a cell."""
    edits: bool = False
    """For a trigger's key that changes the game: whether it changes single cells, and so waits for a chain to end."""


def key(
    default: object, doc: str, low: float | None = None, high: float | None = None, *, compare: bool = True, **more: Any
) -> Any:
    """Declare a key of a table: its default, its text in the reference, and its limits."""
    return field(default=default, metadata={"key": Key(doc, low, high, **more)}, compare=compare)


def declaration(declared: Field[Any]) -> Key | None:
    return declared.metadata.get("key")


class KeyedFormula(NamedTuple):
    path: tuple[str | int, ...]
    key: Key
    formula: Formula
    is_cosmetic: bool
    """Whether the formula's key, or a table that contains the key, is cosmetic."""


class KeyedCurve(NamedTuple):
    path: tuple[str, ...]
    built_in: tuple[str, ...]
    """The variables that its formulas may use, besides counters."""
    curve: Curve


def curves_in(holder: Any, path: tuple[str, ...] = ()) -> Iterator[KeyedCurve]:
    """The curves in the tables of a ruleset, or of a stage."""
    for table in fields(holder):
        keys = getattr(holder, table.name)
        for declared in fields(keys) if is_dataclass(keys) else ():
            about = declaration(declared)
            if about and isinstance(curve := getattr(keys, declared.name), Curve):
                yield KeyedCurve((*path, table.name, declared.name), about.variables, curve)


def formulas_in(table: Any, path: tuple[str | int, ...] = (), is_cosmetic: bool = False) -> Iterator[KeyedFormula]:
    """The formulas that can read the state of a game, in a table and in all the tables inside it."""
    for declared in fields(table):
        about = declaration(declared)
        value = getattr(table, declared.name)
        if about and value is not declared.default:
            name = declared.name.removesuffix("_")
            yield from _formulas_under(value, (*path, name), about, is_cosmetic or about.cosmetic)


def _formulas_under(
    value: object, path: tuple[str | int, ...], about: Key, is_cosmetic: bool
) -> Iterator[KeyedFormula]:
    match value:
        case Points(entries=(formula,)) | (Formula() as formula):
            if about.counters:
                yield KeyedFormula(path, about, formula, is_cosmetic)
        case Points(entries=items) | (tuple() as items):
            for index, item in enumerate(items if about.counters else ()):
                yield from _formulas_under(item, (*path, index), about, is_cosmetic)
        case dict():
            for name, item in value.items():
                yield from _formulas_under(item, (*path, name), about, is_cosmetic)
        case _ if is_dataclass(value):
            yield from formulas_in(value, path, is_cosmetic)
