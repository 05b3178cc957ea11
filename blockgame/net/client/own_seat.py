"""A seat whose game runs on this machine, with no added delay. Its stream goes to the server as it grows."""

from collections import deque

from ...engine.seat import SeatGame
from ...engine.stream import Receive
from ...storage.stream_text import stream_text
from .. import limits
from ..crossing import Crossings
from ..messages import Chunk, Offer

_CHECKSUM_SECONDS = 2
_MOST_ENTRIES_A_CHUNK = 600
"""The most stream entries sent at once, so that their text stays within `limits.INPUTS_CHARACTERS`."""


class OwnSeat:
    def __init__(self, number: int, corrections: int = 0) -> None:
        self.number = number
        self.player: SeatGame | None = None
        """The seat's local game. None until the stream that the server has confirmed has been played to its end."""
        self.offers: deque[Offer] = deque()
        self._corrections = corrections
        self._crossings = Crossings()
        self._entries_sent = 0
        self._frame_sent = -1
        self._checksum_frame = 0

    def take_up(self, confirmed: SeatGame) -> SeatGame:
        """Start the local game from a copy of the server's, with every key released."""
        self.player = confirmed.copy()
        self._entries_sent = len(confirmed.stream)
        self._checksum_frame = confirmed.game.frame
        self.player.release_all()
        return self.player

    def take_offers(self) -> None:
        while self.player and self.offers:
            offer = self.offers.popleft()
            game = self.player.game
            self.player.apply(Receive(game.frame, self._crossings.rows_to_take(offer, game), offer.sender))

    def is_due(self, seconds_since_sent: float) -> bool:
        """Whether it is time to send a chunk. Only an attack or the game's end cannot wait."""
        if self.player is None:
            return False
        game = self.player.game
        has_inputs = self._entries_sent < len(self.player.stream)
        if game.state.garbage_queue.outbox or (game.over and (has_inputs or game.frame != self._frame_sent)):
            return True
        return seconds_since_sent >= (limits.BATCH_SECONDS if has_inputs else limits.IDLE_SECONDS)

    def chunk(self) -> Chunk | None:
        """The inputs and frames that have not yet been sent to the server; None if there are none."""
        if self.player is None:
            return None
        game = self.player.game
        stream = self.player.stream
        self.player.take_attacks()  # the server finds them in its own copy
        entries = stream[self._entries_sent : self._entries_sent + _MOST_ENTRIES_A_CHUNK]
        if not entries and game.frame == self._frame_sent:
            return None
        text = stream_text(entries, stream[self._entries_sent - 1].frame if self._entries_sent else 0)
        self._entries_sent += len(entries)
        if self._entries_sent < len(stream):
            return Chunk(self.number, self._corrections, text, entries[-1].frame)
        self._frame_sent = game.frame
        checksum = ""
        if game.over or game.frame - self._checksum_frame >= _CHECKSUM_SECONDS * self.player.fps:
            self._checksum_frame = game.frame
            checksum = game.checksum()
        return Chunk(self.number, self._corrections, text, game.frame, checksum)
