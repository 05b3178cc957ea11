"""Who gets into a room. Whoever has its link comes straight in. Whoever found it in the list nearby has to knock."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from .. import limits, links, messages
from ..refusals import Refused
from .members import Member, tidy_name


class Knock(NamedTuple):
    name: str
    address: str
    at: float
    enter: Callable[[float], None]
    """Makes the one who knocks a member. It is given the time."""


class Door:
    def __init__(self, code: str, *, is_listed: bool) -> None:
        self.code = code
        self.knocks: dict[int, Knock] = {}
        """The unanswered knocks, by connection."""
        self._is_listed = is_listed
        self._removed: set[tuple[str, str]] = set()
        """The address and the name of each player whom the host has removed."""
        self._doubted: set[str] = set()
        """The addresses of those players. Whoever comes from one has to knock, even with the link."""
        self._turned_away: set[str] = set()

    def is_guess(self, code: str) -> bool:
        """Whether a code is neither the room's, nor its announced name."""
        return not self._is_own(code) and not (self._is_listed and code == self.code[: links.NAME_LENGTH])

    def needs_a_knock(self, code: str, name: str, address: str) -> bool:
        """Whether a newcomer has to wait for the host's answer. Raises Refused if they may not even knock.

        An address is not enough to tell who someone is, since a household shares one. So the host decides.
        """
        if (address, tidy_name(name)) in self._removed:
            raise Refused("removed", final=True)
        if self._is_own(code) and address not in self._doubted:
            return False
        if address in self._turned_away:
            raise Refused("turned_away", final=True)
        if len(self.knocks) >= limits.KNOCKS:
            raise Refused("knocks", final=True)
        return True

    def keep_out(self, member: Member) -> None:
        if not member.is_bot:
            self._removed.add((member.address, member.name))
            self._doubted.add(member.address)

    def turn_away(self, knock: Knock) -> None:
        """That address cannot knock again, so nobody can pester the host."""
        self._turned_away.add(knock.address)

    def change_code(self) -> None:
        """Give the room a new code. No removed player has that one, so whoever has it comes straight in."""
        self.code = links.with_new_key(self.code)
        self._turned_away |= self._doubted
        self._removed.clear()
        self._doubted.clear()

    def overdue(self, now: float) -> list[int]:
        return [peer for peer, knock in self.knocks.items() if now - knock.at > limits.KNOCK_SECONDS]

    def entries(self) -> list[messages.Knock]:
        return [messages.Knock(peer, knock.name) for peer, knock in self.knocks.items()]

    def _is_own(self, code: str) -> bool:
        return secrets.compare_digest(code, self.code)
