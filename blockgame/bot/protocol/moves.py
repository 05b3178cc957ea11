"""The Tetris Bot Protocol's seven pieces, and its notation for placements."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from ...engine.game import Game
from ...engine.movement.spins import Spin
from ...engine.rules.piece import Piece
from ...engine.rules.shape import Cell, Shape
from ..choice import Choice, all_choices
from .messages import Message, MessageError

_CELLS_AT_NORTH = {
    "I": ((0, 0), (-1, 0), (1, 0), (2, 0)),
    "J": ((0, 0), (-1, 0), (1, 0), (-1, 1)),
    "L": ((0, 0), (-1, 0), (1, 0), (1, 1)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "S": ((0, 0), (-1, 0), (0, 1), (1, 1)),
    "T": ((0, 0), (-1, 0), (1, 0), (0, 1)),
    "Z": ((0, 0), (1, 0), (0, 1), (-1, 1)),
}
LETTERS = tuple(_CELLS_AT_NORTH)
_ORIENTATIONS = ("north", "east", "south", "west")
_SPINS: dict[str, Spin | None] = {"none": None, "mini": "mini", "full": "full"}


class SuggestedMove(NamedTuple):
    """A placement in the protocol's terms, with no route. Naming a piece other than the one in play means hold."""

    letter: str
    orientation: str
    x: int
    y: int
    spin: Spin | None = None

    @classmethod
    def from_data(cls, data: object) -> "SuggestedMove":
        match data:
            case {"location": {"type": letter, "orientation": orientation, "x": int(x), "y": int(y)}, **rest}:
                if letter in LETTERS and orientation in _ORIENTATIONS:
                    return cls(letter, orientation, x, y, _SPINS.get(str(rest.get("spin"))))
        raise MessageError(data)

    @classmethod
    def of(cls, choice: Choice) -> "SuggestedMove":
        """Convert a choice. Of orientations with the same cells, the piece's own is used, as a spin ends in it."""
        placement = choice.placement
        letter = letter_of(choice.search.piece)
        own_first = _ORIENTATIONS[placement.orientation :] + _ORIENTATIONS[: placement.orientation]
        shapes = {orientation: _shape(letter, orientation) for orientation in own_first}
        orientation = next(name for name, shape in shapes.items() if shape.masks == placement.shape.masks)
        shape = shapes[orientation]
        return cls(letter, orientation, placement.x - shape.left, placement.y - shape.bottom, choice.spin)

    def to_data(self) -> Message:
        location = {"type": self.letter, "orientation": self.orientation, "x": self.x, "y": self.y}
        return {"location": location, "spin": self.spin or "none"}

    @property
    def cells(self) -> frozenset[Cell]:
        """The cells that the move fills. Compare moves by these: I, O, S and Z can be written in several ways."""
        return frozenset(_shape(self.letter, self.orientation).at(self.x, self.y))


def choices_by_cells(game: Game) -> dict[frozenset[Cell], Choice]:
    return {frozenset(choice.placement.cells): choice for choice in all_choices(game)}


def letter_of(piece: Piece) -> str:
    """The protocol's name for a piece, whatever its ruleset calls it. Empty if it is none of the seven."""
    return _letter_with(tuple(shape.masks for shape in piece.states))


@cache
def _letter_with(states: Collection[tuple[int, ...]]) -> str:
    for letter in LETTERS:
        if {_shape(letter, orientation).masks for orientation in _ORIENTATIONS} == set(states):
            return letter
    return ""


@cache
def _shape(letter: str, orientation: str) -> Shape:
    cells = list(_CELLS_AT_NORTH[letter])
    for _ in range(_ORIENTATIONS.index(orientation)):
        cells = [(y, -x) for x, y in cells]
    return Shape.from_cells(cells)
