"""The garbage queue: attacks that wait to enter, those that wait to be sent, and the totals of both."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..rules.formula import Number
from .dice import Dice

_MOST_ATTACKS = 1000
"""Past this many, new garbage joins the last attack, so that a trigger on every frame cannot fill the memory."""


class IncomingAttack(NamedTuple):
    rows: int
    ready_frame: int
    """The frame from which the garbage may enter."""
    sender: int | None = None
    """In a match, the seat that sent the attack."""
    hole: int | None = None
    """The column of its hole, if a trigger chose one."""
    begun: bool = False
    """Whether some of the rows have entered already. The rest then use the same hole."""


@dataclass(slots=True)
class GarbageQueue:
    """One game's side of a fight: the garbage that waits for it, and what it has sent."""

    dice: Dice
    attacks: tuple[IncomingAttack, ...] = ()
    """The pending attacks, the oldest first."""
    outbox: tuple[int, ...] | None = None
    """Attacks that have been sent, until the match collects them. None in a solo game."""
    hole: int | None = 0
    """The column of the latest hole. A solo game starts from 0, because its replays depend on that."""
    made: int = 0
    sent: int = 0
    received: int = 0
    cancelled: int = 0
    entered: int = 0
    carried: Number = 0
    """The fraction of a row that `attack.carry` keeps."""
    last_sender: int | None = None
    """The seat whose garbage last entered, and which gets the knockout."""

    @classmethod
    def seeded(cls, seed: int) -> "GarbageQueue":
        return cls(Dice(f"attack {seed}"))

    @property
    def pending(self) -> int:
        return self.received - self.cancelled - self.entered

    def copy(self) -> "GarbageQueue":
        return replace(self, dice=self.dice.copy())

    def ready(self, frame: int) -> int:
        """The pending rows that may enter by this frame."""
        return sum(attack.rows for attack in self.attacks if attack.ready_frame <= frame)

    def receive(self, attack: IncomingAttack) -> None:
        if attack.rows <= 0:
            return
        self.received += attack.rows
        if len(self.attacks) < _MOST_ATTACKS:
            self.attacks += (attack,)
        else:
            *earlier, last = self.attacks
            self.attacks = (*earlier, last._replace(rows=last.rows + attack.rows))

    def cancel(self, most: int) -> int:
        """Take away pending rows, the oldest first. Returns how many there were to take."""
        left = most
        kept = []
        for attack in self.attacks:
            taken = min(left, attack.rows)
            left -= taken
            if taken < attack.rows:
                kept.append(attack._replace(rows=attack.rows - taken) if taken else attack)
        self.attacks = tuple(kept)
        self.cancelled += most - left
        return most - left

    def send(self, rows: int) -> None:
        self.sent += rows
        if rows and self.outbox is not None:
            self.outbox += (rows,)

    def take_ready(self, frame: int, most: int) -> list[IncomingAttack]:
        """Remove and return the garbage that enters now."""
        taken = []
        kept = []
        for attack in self.attacks:
            rows = min(most, attack.rows) if attack.ready_frame <= frame else 0
            most -= rows
            if rows:
                taken.append(attack._replace(rows=rows))
            if rows and attack.sender is not None:
                self.last_sender = attack.sender
            if rows < attack.rows:
                kept.append(attack._replace(rows=attack.rows - rows, begun=attack.begun or rows > 0))
        self.attacks = tuple(kept)
        self.entered += sum(attack.rows for attack in taken)
        return taken
