"""How a ruleset key is declared. Validation, the JSON Schema, export and the reference all read this."""

from dataclasses import Field, dataclass, field
from typing import Annotated, Any, TypeVar

from .formula import Formula

# The labels tell the loader how to read a value whose Python type alone would not.
Color = Annotated[tuple[int, int, int], "color"]
Offset = Annotated[tuple[int, int], "offset"]
PieceNames = Annotated[tuple[str, ...], "piece names"]
PieceChoice = Annotated[bool | tuple[str, ...], "all, none or some pieces"]
FlagOrFormula = Annotated[bool | Formula, "true, false or a formula"]

Entry = TypeVar("Entry")


class Named(dict[str, Entry]):
    """Entries under names of the author's own. It is never changed, so rules that hold one can be hashed."""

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
    """What a formula here may name."""
    counters: bool = False
    """It may name the ruleset's counters too, so its names are checked once the layers are merged."""
    cosmetic: bool = False
    """It changes nothing in play, so records ignore it."""
    acts: bool = False
    """In a trigger, it is an action that changes the game itself, and not only counters."""


def key(
    default: object, doc: str, low: float | None = None, high: float | None = None, *, compare: bool = True, **more: Any
) -> Any:
    """Declare a key of a table: its default, its text in the reference, and its limits."""
    return field(default=default, metadata={"key": Key(doc, low, high, **more)}, compare=compare)


def declaration(declared: Field[Any]) -> Key | None:
    return declared.metadata.get("key")
