"""Sharing the server's time among its rooms, so that no room can stall the others.

A game's step cannot be interrupted, and under the costliest rules one takes tens of milliseconds. So a room that has
lately needed more than its slice is treated as costly. It plays nothing as its messages arrive, and waits in one queue
with all other costly rooms. That queue gets at most half of the server's time.
"""

from collections.abc import Callable, Sequence
from time import perf_counter, thread_time

_SLICE_SECONDS = 0.005
"""The longest that a room may work at a stretch, plus the step that it is in."""
_QUEUE_SECONDS = 0.02
"""The same for all the costly rooms together, in one tick."""
_COSTLY_SECONDS = 10
"""How long a room counts as costly after it has used up a slice."""


class Turn:
    """One room's time. Its games ask `has_time` before each step."""

    def __init__(self) -> None:
        self.worked = 0.0
        """Seconds that the room has worked. Its owner charges them, and sets this back to 0."""
        self.is_from_queue = False
        """Whether the room is running in the queue of costly rooms. Only there may it open a round."""
        self.place = 0.0
        """Its place in that queue. The longer its last turn took, the further back it is."""
        self._costly_until = 0.0
        self._allowed = 0.0
        self._began = 0.0
        self._cpu_began = 0.0

    def has_time(self) -> bool:
        """The clock on the wall is quicker to read. CPU time is asked too, since the machine may have been busy."""
        return self._allowed > 0 and (
            perf_counter() - self._began < self._allowed or thread_time() - self._cpu_began < self._allowed
        )

    def is_costly(self, now: float) -> bool:
        return now < self._costly_until

    def run(self, work: Callable[[], None], now: float, queue_ends: float | None = None) -> None:
        """Run some work of the room's: in its own slice, or in the queue's time until `queue_ends`."""
        self._began, self._cpu_began = perf_counter(), thread_time()
        self.is_from_queue = queue_ends is not None
        if queue_ends is not None:
            self._allowed = queue_ends - self._began
        else:
            self._allowed = 0 if self.is_costly(now) else _SLICE_SECONDS
        try:
            work()
        finally:
            taken = perf_counter() - self._began
            self.worked += taken
            if taken > _SLICE_SECONDS and thread_time() - self._cpu_began > _SLICE_SECONDS:
                self._costly_until = now + _COSTLY_SECONDS


class Scheduler:
    """Decides which rooms are run in a tick."""

    def __init__(self) -> None:
        self._rests_until = 0.0

    def run_all(self, turns: Sequence[Turn], work: Callable[[Turn], None], now: float) -> None:
        """Call `work` for each room. If one turns out to be very slow, the rest wait for the next tick."""
        for turn in turns:
            worked, was_costly = turn.worked, turn.is_costly(now)
            work(turn)
            if turn.worked - worked > _QUEUE_SECONDS and not was_costly:
                self._rest(now, turn.worked - worked)
                return

    def serve_queue(self, waiting: Sequence[Turn], work: Callable[[Turn, float], None], now: float) -> None:
        """Call `work` for the rooms at the head of the queue, with the time at which it must stop."""
        if now < self._rests_until:
            return
        began = perf_counter()
        for turn in sorted(waiting, key=lambda turn: turn.place):
            worked = turn.worked
            work(turn, began + _QUEUE_SECONDS)
            turn.place = now + 2 * len(waiting) * (turn.worked - worked)
            if perf_counter() > began + _QUEUE_SECONDS:
                break
        self._rest(now, perf_counter() - began)

    def _rest(self, now: float, worked: float) -> None:
        """Keep the queue waiting for as long again as was just worked."""
        self._rests_until = max(self._rests_until, now + 2 * worked)
