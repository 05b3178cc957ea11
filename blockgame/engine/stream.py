"""A stream: the inputs of one game, each with its frame. With the rules and the seed, it is the whole game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from .rules.button_event import ButtonEvent
from .rules.inputs import Button
from .rules.tables import Targeting


@dataclass(frozen=True, slots=True)
class Input:
    """A press or a release."""

    frame: int
    """Frames run before it, as in every entry of a stream."""
    button: Button
    pressed: bool
    charged: bool = False

    @property
    def event(self) -> ButtonEvent:
        return ButtonEvent(self.button, self.pressed, self.charged)


@dataclass(frozen=True, slots=True)
class Receive:
    """Garbage from another seat of a match."""

    frame: int
    rows: int
    sender: int


@dataclass(frozen=True, slots=True)
class Aim:
    """A choice of target in a match: a way of targeting, or one seat."""

    frame: int
    target: Targeting | int


@dataclass(frozen=True, slots=True)
class Forfeit:
    """The player left the match, or was put out of it."""

    frame: int


SeatEntry = Input | Receive | Aim | Forfeit


class _Timed(Protocol):
    @property
    def frame(self) -> int: ...


Entry = TypeVar("Entry", bound=_Timed)


@dataclass
class Cursor(Generic[Entry]):
    """A place in a stream that is being played again. The stream may still be growing."""

    entries: Sequence[Entry]
    position: int = 0

    def due(self, frame: int) -> Iterator[Entry]:
        """Move past the entries up to this frame, and give each."""
        while self.position < len(self.entries) and self.entries[self.position].frame <= frame:
            self.position += 1
            yield self.entries[self.position - 1]
