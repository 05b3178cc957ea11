"""What a game tells its listener. Sound, effects and statistics follow these, and cannot affect play."""

from dataclasses import dataclass

from .clearing import Clear
from .piece import Piece
from .referee import Ending
from .shape import Cell
from .spins import Spin


@dataclass(frozen=True)
class Dealt:
    """A piece left the queue."""

    piece: Piece


@dataclass(frozen=True)
class Spawned:
    """A piece is in play, from the queue or from hold."""

    piece: Piece


@dataclass(frozen=True)
class Shifted:
    pass


@dataclass(frozen=True)
class Turned:
    pass


@dataclass(frozen=True)
class Held:
    pass


@dataclass(frozen=True)
class HardDropped:
    piece: Piece
    cells: list[Cell]
    rows: int


@dataclass(frozen=True)
class Locked:
    piece: Piece
    cells: list[Cell]
    spin: Spin | None
    clear: Clear | None
    perfect: bool
    combo: int
    back_to_back: bool


@dataclass(frozen=True)
class LevelRose:
    """A clear raised the level."""

    level: int


@dataclass(frozen=True)
class Ended:
    ending: Ending


Event = Dealt | Spawned | Shifted | Turned | Held | HardDropped | Locked | LevelRose | Ended
