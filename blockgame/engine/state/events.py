"""The events that a game sends to its listener after each step. Sound, effects and statistics react to them."""

from dataclasses import dataclass, field

from ..board.board import Block, Board, Row
from ..board.clearing import ClearRound
from ..board.group_fall import Drops
from ..movement.finesse import Approach
from ..movement.spins import Spin
from ..rules.formula import FormulaError, Number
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
    """The piece moved left or right."""


@dataclass(frozen=True)
class Turned:
    """The piece rotated."""


@dataclass(frozen=True)
class Held:
    """A piece went into the hold slot."""


@dataclass(frozen=True)
class HardDropped:
    piece: Piece
    cells: list[Cell]
    rows: int


@dataclass(frozen=True)
class PieceLocked:
    """A piece became part of the stack. Nothing has cleared yet: `LockScored` follows, with the result."""

    cells: list[Cell]
    approach: Approach


@dataclass(frozen=True)
class Cleared:
    """Cells were cleared. A chain sends one of these for each of its rounds."""

    round: ClearRound
    chain: int
    frames: int
    """The `round_delay`. If it is 0, the next event follows at once."""


@dataclass(frozen=True)
class LockScored:
    """A lock is over, with all its clears, and has been scored. `PieceLocked` came at its start."""

    piece: Piece
    cells: list[Cell]
    spin: Spin | None
    rounds: tuple[ClearRound, ...]
    lines: int
    is_big: bool
    """Whether the lock cleared `scoring.difficult_lines` or more."""
    perfect: bool
    combo: int
    back_to_back: bool
    board: Board
    """The board after the clears, and before any garbage rose."""
    base_points: Number = 0
    """The lock's points, without the combo and the level's multiplier."""
    attack: int = 0
    round_frames: int = 0
    """The `round_delay`. If it is 0, the lock's `Cleared` events came in this same step."""


@dataclass(frozen=True)
class Fused:
    """A rectangle of cells fused into a box."""

    cells: list[Cell]
    kind: str


@dataclass(frozen=True)
class Painted:
    """A trigger's `paint` changed some cells."""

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
    """The cells of the piece that made the attack. Empty if a trigger sent it between locks."""
    made: int
    sent: int
    """The rows that were left after cancelling incoming garbage."""


@dataclass(frozen=True)
class GarbageReceived:
    """Another seat's attack joined the garbage queue."""

    rows: int
    sender: int


@dataclass(frozen=True)
class Hit:
    """Pending garbage entered the board."""

    rows: int


@dataclass(frozen=True)
class Fired:
    """A trigger fired."""

    trigger: str
    moment: TriggerEvent
    frame: int
    reasons: dict[str, Number]
    """The variables that the trigger's condition read, with their values."""
    values: dict[str, Number]
    """The counters that the trigger set, with their new values."""
    edited: dict[str, int] = field(default_factory=dict)
    """How many cells the trigger's `paint` and `remove` changed."""


@dataclass(frozen=True)
class NotFired:
    """A trigger heard its event, and did not fire. Unless it has an `error`, this comes only while tracing."""

    trigger: str
    moment: TriggerEvent
    frame: int
    part: str = ""
    """The part of the condition that did not hold, or the formula with the error. Empty if `every` was not reached."""
    reasons: dict[str, Number] = field(default_factory=dict)
    """The variables that this part read, with their values."""
    counted: int = 0
    """How many events have counted towards `every`."""
    error: FormulaError | None = None
    """Why one of the trigger's formulas had no value."""


@dataclass(frozen=True)
class TriggerSaid:
    """A trigger's `say` has a line to show."""

    text: str
    """The line as the ruleset has it, so that it can be translated. `filled_in` puts in the values."""
    values: dict[str, str] = field(default_factory=dict)
    """The value of each `{NAME}` in the text."""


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
    | PieceLocked
    | Cleared
    | LockScored
    | Fused
    | Painted
    | Removed
    | LevelRose
    | Attacked
    | GarbageReceived
    | Hit
    | Fired
    | NotFired
    | TriggerSaid
    | Ended
)
