"""From the wall clock to whole game frames."""

_STALL_SECONDS = 0.5


class FrameClock:
    def __init__(self) -> None:
        self._last: float | None = None
        self._owed = 0.0

    def stop(self) -> None:
        self._last = None

    def seconds_since_last(self, now: float) -> float:
        """A stall counts as no time at all, so that the game does not race ahead afterwards."""
        elapsed = 0 if self._last is None else now - self._last
        self._last = now
        return elapsed if 0 <= elapsed <= _STALL_SECONDS else 0

    def frames_due(self, now: float, fps: float) -> int:
        self._owed += self.seconds_since_last(now) * fps
        frames = int(self._owed + 1e-9)
        self._owed -= frames
        return frames
