"""The server's copy of one seat's game, played from the stream that its client sends."""

from collections import deque
from collections.abc import Callable

from ...config.problems import Invalid
from ...engine.seat import SeatGame
from ...engine.stream import Forfeit, Receive, StreamEntry
from ...storage.stream_text import read_stream, stream_text
from .. import limits
from ..allowance import Allowance
from ..crossing import OpenOffers
from ..messages import Chunk
from ..refusals import Refused

_Task = StreamEntry | Chunk
"""A queued task: a stream entry to apply, or a chunk's end, where the frame and the checksum are compared."""


class Mismatch(Exception):
    """The client's game differs from the server's copy of it."""


class ServerSeat:
    def __init__(self, player: SeatGame, driver: int, seats: int, now: float) -> None:
        self.player = player
        self.driver = driver
        self.fps = float(player.fps)
        self.open = OpenOffers()
        self.corrections = 0
        self.heard_at = now
        self.is_unmanned = False
        """Whether the server is running this game itself, with no keys down, until its client is heard from."""
        self.claimed_frame = 0
        """The frame that the client has reached. The server's copy may still be on its way there."""
        self.corrected_at = now
        self.texts: list[str] = []
        """The stream text that has been sent to the room so far, in parts."""
        self.published_frame = 0
        self._seats = seats
        self._tasks: deque[_Task] = deque()
        self._last_read = 0
        self._last_written = 0
        self._entries = 0
        self._inputs = Allowance(limits.INPUTS_A_SECOND, limits.INPUTS_A_SECOND * limits.BURST_SECONDS, now)

    @property
    def has_work(self) -> bool:
        return bool(self._tasks)

    @property
    def lag(self) -> float:
        """The seconds of play that are waiting."""
        return (self.claimed_frame - self.player.game.frame) / self.fps if self._tasks else 0

    def accept(self, chunk: Chunk, seconds: float, now: float) -> None:
        """Check a chunk's times, and queue it. Raises Refused for one that no honest client sends."""
        try:
            entries = list(read_stream(chunk.inputs, self._seats, self._last_read)) if chunk.inputs else []
        except Invalid:
            raise Refused("stream") from None
        self._entries += len(entries)
        if entries and (self._entries > limits.ENTRIES_A_ROUND or not self._inputs.take(now, len(entries))):
            raise Refused("stream")
        first, last = (entries[0].frame, entries[-1].frame) if entries else (chunk.frame, chunk.frame)
        if first < self.claimed_frame or chunk.frame < last:
            raise Refused("backwards")
        if chunk.frame > max(0, seconds + limits.AHEAD_SECONDS) * self.fps:
            raise Refused("ahead")
        if entries:
            self._last_read = last
        self.claimed_frame = chunk.frame
        self._tasks += entries
        self._tasks.append(chunk)

    def work(self, route: Callable[[], None], has_time: Callable[[], bool]) -> None:
        """Play what is queued, for as long as there is time. `route` is called wherever the game may have attacked.

        Raises Mismatch, or Refused.
        """
        tasks = self._tasks
        while tasks and has_time() and self.run_to(tasks[0].frame, route, has_time):
            task = tasks.popleft()
            if isinstance(task, Chunk):
                self._compare(task)
            else:
                self._apply(task)
                route()

    def run_to(self, frame: int, route: Callable[[], None], has_time: Callable[[], bool]) -> bool:
        """Run the game up to `frame`, routing its attacks. Returns False if the time ran out first."""
        state = self.player.game.state
        while state.frame < frame and not state.ending:
            self.player.run_to(state.frame + 1)
            if state.garbage_queue.outbox:
                route()
            if not has_time():
                return False
        return True

    def take_offers(self) -> None:
        """Accept all the garbage offered to this seat, on behalf of its client."""
        while self.open.offers:
            offer = self.open.offers.popleft()
            self.player.apply(Receive(self.player.game.frame, offer.rows, offer.sender))

    def forfeit(self) -> None:
        self._tasks.clear()
        self.player.apply(Forfeit(self.player.game.frame))

    def start_over(self, now: float) -> None:
        """Drop the client's unplayed inputs, so that it resumes from the server's game. Call `publish` first."""
        self._tasks.clear()
        self.corrections += 1
        self.is_unmanned = False
        self.heard_at = self.corrected_at = now
        self.claimed_frame = self.player.game.frame
        self._last_read = self._last_written
        for offer in self.open.offers:
            offer.made_at = now

    def publish(self) -> tuple[int, str]:
        """Return the number of frames run and the new stream text since the last call."""
        frame = self.player.game.frame
        frames = frame - self.published_frame
        self.published_frame = frame
        stream = self.player.stream
        if not stream:
            return frames, ""
        text = stream_text(stream, self._last_written)
        self._last_written = stream[-1].frame
        self.texts.append(text)
        stream.clear()  # as text it takes a tenth of the memory
        return frames, text

    def _apply(self, entry: StreamEntry) -> None:
        if isinstance(entry, Receive) and not self.player.game.over:
            offer = self.open.offers.popleft() if self.open.offers else None
            if offer is None or (offer.sender, offer.rows) != (entry.sender, entry.rows):
                raise Refused("garbage")
        self.player.apply(entry)

    def _compare(self, chunk: Chunk) -> None:
        game = self.player.game
        if game.frame != chunk.frame or (chunk.checksum and chunk.checksum != game.checksum()):
            raise Mismatch
