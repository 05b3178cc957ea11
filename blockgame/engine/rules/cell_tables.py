"""The tables of a ruleset that are about single cells: kinds of cell, boxes, tints and paint."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from . import variables
from .declare import Color, Marks, Size, key
from .formula import Number, Signed, simplest
from .pattern import PLAIN

MAX_KINDS = 32
MAX_BOXES = 16
MAX_TINTS = 16
MAX_SIZES = 16
NO_KIND = "plain"
NO_CELL = "empty"
"""Besides the name of a kind, `paint.kind` may be this or `NO_KIND`."""
Emblem = Literal["bomb", "gem", "spore", "orb", "facets", "metal", "icing", "stone"]
TintStyle = Literal["wash", "outline", "beam", "ice"]
_OF_A_PLACE: dict[str, Any] = {"variables": variables.IN_GAME, "counters": True, "place": True}
_IN_PAINT: dict[str, Any] = {"variables": variables.IN_LOCK_TRIGGERS, "counters": True, "place": True}


@dataclass(frozen=True)
class CellKind:
    """One entry of `[cells]`."""

    mark: Marks | None = key(
        None, 'Its character in pictures. In a colour game it may be one for each colour, like { R = "1", B = "2" }.'
    )
    falls: bool = key(True, "False: the cell stays in place when others fall, as the germs of `match.targets` do.")
    matches: bool = key(True, "False: neither a full row nor its colour clears it, and it joins no group.")
    n: Fraction = key(Fraction(0), "The number that a cell starts with when it is laid or painted as this kind.")
    color: tuple[Color, ...] = key(
        (),
        "Its colour, or a list of colours for `n` of 1, 2 and so on. Left out, the cell keeps its own.",
        0,
        100,
        cosmetic=True,
    )
    picture: str = key("", "Its tile, drawn as one of `theme.pictures` is.", cosmetic=True)
    emblem: Emblem | None = key(
        None,
        "A built-in drawing, which spans a fused box. `bomb`, `gem` and `spore` lie on the usual tile; the others "
        "replace it.",
        cosmetic=True,
    )
    explodes: bool = key(
        False,
        "Plays an explosion when the cell clears. Only `board.clears` decides which other cells clear.",
        cosmetic=True,
    )
    show_n: bool = key(False, "Draws the cell's number `n` on it.", cosmetic=True)

    def color_for(self, number: Number) -> Color | None:
        """The colour of a cell with this `n`. Past the end of the list, the colours start again."""
        return self.color[(int(number) - 1) % len(self.color)] if self.color else None


@dataclass(frozen=True)
class BoxRule:
    """One entry of `[boxes]`: full rectangles to look for."""

    sizes: tuple[Size, ...] = key((), "Their sizes, each as [w, h].", 1, MAX_SIZES)
    or_larger: bool = key(False, "Any larger rectangle counts too, the largest first.")
    of: Signed | None = key(None, "A place formula that each cell must meet.", **_OF_A_PLACE)
    same: Literal["color", "piece"] | None = key(None, "All its cells have one colour, or came from one sort of piece.")
    whole: bool = key(
        False,
        "The box must be made of uncut pieces that lie wholly inside it. Cells from a starting board belong "
        "to no piece.",
    )
    becomes: str | None = key(
        None,
        "The box fuses: its cells get this kind, and hold together. Left out, formulas can find the box but "
        "its cells do not change, and boxes may overlap.",
    )
    n: Signed | None = key(
        None, "The number that its cells get as it fuses.", variables=("w", "h", *variables.IN_GAME), counters=True
    )
    when: Literal["round", "rest"] = key(
        "round", "When boxes fuse. `round`: before each round of clearing. `rest`: once nothing more clears."
    )


@dataclass(frozen=True)
class Tint:
    """One entry of `[tints]`."""

    where: Signed | None = key(None, "A place formula: the places to colour, filled or not.", **_OF_A_PLACE)
    color: Color | None = key(None, "Their colour. Left out, the theme's accent.")
    style: TintStyle = key("wash", "A wash of colour, an outline, an upright beam that glides, or columns of ice.")
    opacity: int = key(40, "How much it covers what lies under it, in per cent.", 0, 100)


@dataclass(frozen=True)
class Paint:
    """A trigger's `paint`. All positions are read before any is written."""

    where: Signed | None = key(None, "A place formula: the places to change. Left out, every cell.", **_IN_PAINT)
    kind: str | None = key(None, "Their new kind, `plain` or `empty`. Painting an empty place makes a cell.")
    color: Signed | None = key(None, "The number of their new colour, from 1; or 0 for grey.", **_IN_PAINT)
    n: Signed | None = key(None, "Their new number.", **_IN_PAINT)
    from_: tuple[Signed, ...] = key(
        (), "Two formulas, `[X, Y]`: each painted cell is first copied from that position.", 2, 2, **_IN_PAINT
    )
    most: Signed | None = key(
        None,
        "Changes at most this many of the places, picked at random.",
        variables=variables.IN_LOCK_TRIGGERS,
        counters=True,
    )


@dataclass(frozen=True)
class Buttons:
    labels: tuple[str, ...] = key((), "What `button_1` and `button_2` are called on the screen.", 0, 2)


class MarkedCell(NamedTuple):
    """What a kind's mark stands for in a picture."""

    kind: str
    color: str
    """The letter of the cell's colour, or "#" for none."""


class Kinds:
    """Lookups over a ruleset's kinds of cell."""

    def __init__(self, cells: Mapping[str, CellKind], boxes: Mapping[str, BoxRule]) -> None:
        self.by_variable = {name.lower(): name for name in cells}
        self.by_mark = {mark: cell for name, kind in cells.items() for mark, cell in marks_of(name, kind.mark)}
        self.first_numbers: dict[str, Number] = {name: simplest(kind.n) for name, kind in cells.items() if kind.n}
        self.fixed = frozenset(name for name, kind in cells.items() if not kind.falls)
        self.unmatched = frozenset(name for name, kind in cells.items() if not kind.matches)
        self.explosive = frozenset(name for name, kind in cells.items() if kind.explodes)
        self.fused = frozenset(box.becomes for box in boxes.values() if box.becomes)
        """The kinds that boxes become. Cells that fused into one box fall together."""
        self._marks = {cell: mark for mark, cell in self.by_mark.items()}

    def mark_of(self, kind: str, color: str) -> str:
        """The character for a cell in a picture. If its kind has no mark, that is the character for its colour."""
        return self._marks.get(MarkedCell(kind, color.upper())) or self._marks.get(MarkedCell(kind, PLAIN), color)


def marks_of(kind: str, marks: str | Mapping[str, str] | None) -> list[tuple[str, MarkedCell]]:
    if isinstance(marks, str):
        return [(marks, MarkedCell(kind, PLAIN))]
    return [(mark, MarkedCell(kind, color)) for color, mark in (marks or {}).items()]


NO_KINDS = Kinds({}, {})
