"""The result of one piece locking: its spin, its clears, its points and its attack."""

from dataclasses import dataclass

from ..board.clearing import ClearRound
from ..movement.active import ActivePiece
from ..movement.spins import Spin
from ..rules.formula import Number
from .endings import Ending


@dataclass(slots=True)
class Lock:
    """One lock. It gathers its rounds of clearing as the chain runs, and is scored when that is over."""

    active: ActivePiece
    spin: Spin | None = None
    top_out: Ending | None = None
    """Judged as the piece locks, and acted on only if the lock does not win the game."""
    rounds: tuple[ClearRound, ...] = ()
    lines: int = 0
    perfect: bool = False
    is_fault: bool = False
    """Of finesse. It is judged only for rules that ask."""
    base_points: Number = 0
    points: int = 0
    attack: int = 0

    def add(self, round_: ClearRound) -> None:
        self.rounds += (round_,)
        self.lines += round_.lines
