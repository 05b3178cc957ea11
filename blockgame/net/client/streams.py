"""A seat's stream as the server has confirmed it, and the game that follows from it."""

from ...config.problems import Invalid
from ...engine.seat import SeatGame
from ...engine.stream import Cursor, StreamEntry
from ...engine.versus.ranking import ROUND_SECONDS
from ...storage.stream_text import read_stream
from .. import limits

_MOST_ENTRIES = 2 * limits.ENTRIES_A_ROUND
"""The most entries in a confirmed stream. This is above a client's limit, because the server adds some of its own."""


class ConfirmedStream:
    def __init__(self, player: SeatGame, seats: int) -> None:
        self.player = player
        self.frame = 0
        """The frame that the server's copy of the game has reached."""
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
        """Append the entries in a batch's text. Raises Invalid if they are unreadable or too many."""
        self.entries += read_stream(text, self._seats, self.entries[-1].frame if self.entries else 0)
        if len(self.entries) > _MOST_ENTRIES:
            raise Invalid("a stream is too long")

    def add_frames(self, frames: int) -> None:
        """Note that the server has run `frames` more frames. Raises Invalid if the round grows too long."""
        self.frame += frames
        if self.frame > self._last_frame:
            raise Invalid("a round is too long")

    def play_to(self, frame: int) -> None:
        """Play the game up to `frame`, but no further than the server has confirmed."""
        self.player.play_to(min(frame, self.frame), self._cursor)
        self.player.take_attacks()  # the server routes them
