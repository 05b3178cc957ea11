"""Cancelling between attacks that cross each other on the network.

Without network delay, a seat's attack would cancel the garbage on its way to that seat. To get the same result, the
server subtracts the attack from the garbage offers that the seat has not yet taken. The seat's client works out the
same amounts by itself.
"""

from collections import deque
from dataclasses import dataclass

from ..engine.game import Game
from .messages import Offer


@dataclass
class OpenOffer:
    sender: int
    rows: int
    """The rows that have not been cancelled."""
    made_at: float


class OpenOffers:
    """The server's list of the garbage offered to one seat that its client has not yet taken."""

    def __init__(self) -> None:
        self.offers: deque[OpenOffer] = deque()
        self.cancelled = 0

    def cancel(self, attack: int) -> int:
        """Cancel open offers with the seat's own attack, oldest first. Returns what is left of the attack."""
        for offer in self.offers:
            taken = min(attack, offer.rows)
            offer.rows -= taken
            attack -= taken
            self.cancelled += taken
        return attack


class Crossings:
    """The client's calculation of how much of each garbage offer its own attacks have already cancelled."""

    def __init__(self) -> None:
        self._spent = 0
        """How much of the seat's total attack is used up, and can cancel no later offer."""

    def rows_to_take(self, offer: Offer, game: Game) -> int:
        if not game.current_rules.attack.cancel:
            return offer.rows
        start = max(self._spent, offer.seen)
        crossed = max(0, min(offer.rows, game.state.garbage_queue.sent - start))
        self._spent = start + crossed
        return offer.rows - crossed
