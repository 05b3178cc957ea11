"""The result of one piece locking: its spin, its clears, its points and its attack."""

from dataclasses import dataclass

from ..board.clearing import ClearRound
from ..movement.active import ActivePiece
from ..movement.spins import Spin
from ..rules.formula import Number
from .endings import Ending


@dataclass(slots=True)
class Lock:
    """The record of one lock. Rounds of clearing are added as the chain runs, and it is scored at the end."""

    active: ActivePiece
    spin: Spin | None = None
    top_out: Ending | None = None
    """The top-out that this lock causes. It takes effect only if the lock does not also win the game."""
    rounds: tuple[ClearRound, ...] = ()
    lines: int = 0
    perfect: bool = False
    is_fault: bool = False
    """Whether the piece was a finesse fault. This is only computed if a formula reads `faults`."""
    base_points: Number = 0
    points: int = 0
    attack: int = 0

    def add(self, round_: ClearRound) -> None:
        self.rounds += (round_,)
        self.lines += round_.lines
