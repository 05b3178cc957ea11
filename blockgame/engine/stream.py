"""A stream: all that went into one game, each entry with its frame. With the rules and the seed, that is a replay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .rules.button_event import ButtonEvent
from .rules.inputs import Button
from .rules.rules import Rules
from .rules.tables import Targeting


@dataclass(frozen=True, slots=True)
class Input:
    """A press or a release."""

    frame: int
    """Frames run before it, as in every entry of a stream."""
    button: Button
    pressed: bool
    charged: bool = False
    tenth: int = 0
    """How far into the next frame it came, from 0 to 9."""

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


@dataclass(frozen=True, slots=True)
class Reload:
    """The ruleset's file was saved during a game alone, which went on under the new rules."""

    frame: int
    rules: Rules


StreamEntry = Input | Receive | Aim | Forfeit | Reload


@dataclass
class Cursor:
    """A position in a stream that is being played again. The stream may still be growing."""

    entries: Sequence[StreamEntry]
    position: int = 0

    def due(self, frame: int) -> Iterator[StreamEntry]:
        """Move past the entries up to this frame, and yield each."""
        while self.position < len(self.entries) and self.entries[self.position].frame <= frame:
            self.position += 1
            yield self.entries[self.position - 1]
