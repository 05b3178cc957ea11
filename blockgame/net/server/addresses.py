"""The limits on one address: its connections, its rooms, its greetings, and its guesses at codes and passwords."""

from .. import limits
from ..allowance import Allowance

_MINUTE = 60


class Address:
    def __init__(self, now: float) -> None:
        self.connections = 0
        self.rooms = 0
        self.hellos = Allowance(limits.HELLOS_A_MINUTE / _MINUTE, limits.HELLOS_A_MINUTE, now)
        self.wrong_guesses = Allowance(limits.WRONG_CODES_A_MINUTE / _MINUTE, limits.WRONG_CODES_A_MINUTE, now)

    def can_be_forgotten(self, now: float) -> bool:
        is_gone = not self.connections and not self.rooms
        return is_gone and self.hellos.is_full(now) and self.wrong_guesses.is_full(now)
