"""A seat's stream as the server has confirmed it, and the game that follows from it."""

from ...config.problems import Invalid
from ...engine.seat import SeatGame
from ...engine.stream import Cursor, StreamEntry
from ...engine.versus.ranking import ROUND_SECONDS
from ...storage.stream_text import read_stream
from .. import limits

_MOST_ENTRIES = 2 * limits.ENTRIES_A_ROUND
"""The server adds entries of its own to a client's."""


class ConfirmedStream:
    def __init__(self, player: SeatGame, seats: int) -> None:
        self.player = player
        self.frame = 0
        """The server's copy has run this far."""
        self.entries: list[StreamEntry] = []
        self._cursor = Cursor(self.entries)
        self._seats = seats
        self._last_frame = (ROUND_SECONDS + limits.RETURN_SECONDS + limits.AHEAD_SECONDS) * player.fps

    @property
    def is_caught_up(self) -> bool:
        game = self.player.game
        entries = self.entries
        has_entry_due = self._cursor.position < len(entries) and entries[self._cursor.position].frame <= self.frame
        return game.over or (game.frame >= self.frame and not has_entry_due)

    def add_entries(self, text: str) -> None:
        """Raises Invalid."""
        self.entries += read_stream(text, self._seats, self.entries[-1].frame if self.entries else 0)
        if len(self.entries) > _MOST_ENTRIES:
            raise Invalid("a stream is too long")

    def add_frames(self, frames: int) -> None:
        """Raises Invalid."""
        self.frame += frames
        if self.frame > self._last_frame:
            raise Invalid("a round is too long")

    def play_to(self, frame: int) -> None:
        """No further than the server has confirmed."""
        self.player.play_to(min(frame, self.frame), self._cursor)
        self.player.take_attacks()  # the server routes them
