"""What a game tells its listener once a step is done. Sound, effects and statistics follow these."""

from dataclasses import dataclass, field

from ..board.board import Block, Board, Row
from ..board.clearing import ClearRound
from ..board.group_fall import Drops
from ..movement.finesse import Approach
from ..movement.spins import Spin
from ..rules.formula import Number
from ..rules.piece import Piece
from ..rules.shape import Cell
from ..rules.trigger_tables import TriggerEvent
from .endings import Ending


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
class Placed:
    """A piece became part of the stack."""

    cells: list[Cell]
    approach: Approach


@dataclass(frozen=True)
class Cleared:
    """One round of a chain."""

    round: ClearRound
    chain: int
    frames: int
    """The round's own delay. With none, `Locked` follows at once."""


@dataclass(frozen=True)
class Locked:
    """A lock is fully worked out: its clears, its spin and its combo."""

    piece: Piece
    cells: list[Cell]
    spin: Spin | None
    rounds: tuple[ClearRound, ...]
    lines: int
    is_big: bool
    """It cleared `scoring.difficult_lines` or more."""
    perfect: bool
    combo: int
    back_to_back: bool
    board: Board
    """As it was left, before any garbage rose."""


@dataclass(frozen=True)
class Fused:
    """A box became one body."""

    cells: list[Cell]
    kind: str


@dataclass(frozen=True)
class Painted:
    """A trigger changed what is at some places."""

    before: dict[Cell, Block | None]


@dataclass(frozen=True)
class Removed:
    """A trigger took cells away, and the rest fell at once."""

    cleared: dict[int, Row]
    drops: Drops
    left: tuple[Row, ...] = ()
    """The stack without those cells, before any fell."""


@dataclass(frozen=True)
class LevelRose:
    """A clear or a trigger raised the level."""

    level: int


@dataclass(frozen=True)
class Attacked:
    cells: list[Cell]
    """The cells of the piece that did it. There are none if a trigger sent it between locks."""
    made: int
    sent: int
    """What was left after cancelling."""


@dataclass(frozen=True)
class Received:
    """Another seat's attack joined the garbage queue."""

    rows: int
    sender: int


@dataclass(frozen=True)
class Hit:
    """Pending garbage entered."""

    rows: int


@dataclass(frozen=True)
class Fired:
    trigger: str
    moment: TriggerEvent
    frame: int
    reasons: dict[str, Number]
    """The variables that its condition looked at."""
    values: dict[str, Number]
    """What it set."""
    edited: dict[str, int] = field(default_factory=dict)
    """How many places its `paint` and its `remove` changed."""


@dataclass(frozen=True)
class Said:
    text: str
    """As it is written, so that it can be translated. `filled_in` puts in the figures."""
    figures: dict[str, str] = field(default_factory=dict)
    """For each `{NAME}` in it."""


@dataclass(frozen=True)
class Ended:
    ending: Ending


Event = (
    Dealt
    | Spawned
    | Shifted
    | Turned
    | Held
    | HardDropped
    | Placed
    | Cleared
    | Locked
    | Fused
    | Painted
    | Removed
    | LevelRose
    | Attacked
    | Received
    | Hit
    | Fired
    | Said
    | Ended
)
