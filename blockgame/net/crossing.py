"""Attacks that cross in flight.

With no delay, a seat's attack would cancel the garbage that is on its way to it. So it does here: the server takes it
off the offers that the seat has not yet taken, and the seat's client works out the same amounts without being told.
"""

from collections import deque
from dataclasses import dataclass

from ..engine.game import Game
from .messages import Offer


@dataclass
class OpenOffer:
    sender: int
    rows: int
    """What is left of it."""
    made_at: float


class OpenOffers:
    """The server's side: the offers to one seat that its stream has not yet taken."""

    def __init__(self) -> None:
        self.offers: deque[OpenOffer] = deque()
        self.cancelled = 0

    def cancel(self, attack: int) -> int:
        """Set the seat's own attack against them, the oldest first. Returns what is left of it."""
        for offer in self.offers:
            taken = min(attack, offer.rows)
            offer.rows -= taken
            attack -= taken
            self.cancelled += taken
        return attack


class Crossings:
    """The client's side."""

    def __init__(self) -> None:
        self._spent = 0
        """The seat's own attack, counted from its first, that can cancel no later offer."""

    def rows_to_take(self, offer: Offer, game: Game) -> int:
        if not game.current_rules.attack.cancel:
            return offer.rows
        start = max(self._spent, offer.seen)
        crossed = max(0, min(offer.rows, game.state.garbage_queue.sent - start))
        self._spent = start + crossed
        return offer.rows - crossed
