"""The limits on one address: its connections, its rooms, its greetings, its guesses, and its time to load rules."""

from .. import limits
from ..allowance import Allowance

_MINUTE = 60


class Address:
    def __init__(self, name: str, now: float) -> None:
        self.name = name
        self.connections = 0
        self.rooms = 0
        self.hellos = Allowance(limits.HELLOS_A_MINUTE / _MINUTE, limits.HELLOS_A_MINUTE, now)
        self.wrong_guesses = Allowance(limits.WRONG_CODES_A_MINUTE / _MINUTE, limits.WRONG_CODES_A_MINUTE, now)
        self.loading = Allowance(limits.LOADING_SHARE, limits.LOADING_BURST_SECONDS, now)

    def can_be_forgotten(self, now: float) -> bool:
        is_gone = not self.connections and not self.rooms
        return is_gone and all(one.is_full(now) for one in (self.hellos, self.wrong_guesses, self.loading))
