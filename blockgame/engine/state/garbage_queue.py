"""One game's side of a fight: what it has sent, and the garbage that is waiting for it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ..rules.formula import Number
from .dice import Dice

_MOST_ATTACKS = 1000
"""Later garbage joins the last packet, so that a trigger on every frame cannot fill the memory."""


class IncomingAttack(NamedTuple):
    rows: int
    ready_frame: int
    """The frame from which it may enter."""
    begun: bool = False
    """Some of its rows have entered, and the rest keep their hole."""


@dataclass(slots=True)
class GarbageQueue:
    dice: Dice
    attacks: tuple[IncomingAttack, ...] = ()
    """The oldest first."""
    outbox: tuple[int, ...] = ()
    """Attacks that have been sent, until a match delivers them."""
    hole: int = 0
    made: int = 0
    sent: int = 0
    received: int = 0
    cancelled: int = 0
    entered: int = 0
    carried: Number = 0
    is_in_match: bool = False

    @classmethod
    def seeded(cls, seed: int) -> "GarbageQueue":
        return cls(Dice(f"attack {seed}"))

    @property
    def pending(self) -> int:
        return self.received - self.cancelled - self.entered

    def copy(self) -> "GarbageQueue":
        return replace(self, dice=self.dice.copy())

    def ready(self, frame: int) -> int:
        return sum(packet.rows for packet in self.attacks if packet.ready_frame <= frame)

    def receive(self, rows: int, ready_frame: int) -> None:
        if rows <= 0:
            return
        self.received += rows
        if len(self.attacks) < _MOST_ATTACKS:
            self.attacks += (IncomingAttack(rows, ready_frame),)
        else:
            *earlier, last = self.attacks
            self.attacks = (*earlier, last._replace(rows=last.rows + rows))

    def cancel(self, attack: int) -> int:
        """Returns what is left of the attack."""
        kept = []
        for packet in self.attacks:
            taken = min(attack, packet.rows)
            attack -= taken
            self.cancelled += taken
            if taken < packet.rows:
                kept.append(packet._replace(rows=packet.rows - taken))
        self.attacks = tuple(kept)
        return attack

    def send(self, rows: int) -> None:
        self.sent += rows
        if rows and self.is_in_match:
            self.outbox += (rows,)

    def take_ready(self, frame: int, most: int) -> list[IncomingAttack]:
        """What enters now."""
        taken = []
        kept = []
        for packet in self.attacks:
            rows = min(most, packet.rows) if packet.ready_frame <= frame else 0
            most -= rows
            if rows:
                taken.append(packet._replace(rows=rows))
            if rows < packet.rows:
                kept.append(packet._replace(rows=packet.rows - rows, begun=packet.begun or rows > 0))
        self.attacks = tuple(kept)
        self.entered += sum(packet.rows for packet in taken)
        return taken

    def next_hole(self, width: int) -> int:
        """Never where the last one was."""
        self.hole = (self.hole + 1 + self.dice.below(width - 1)) % width
        return self.hole
