"""Frame pacing: when to draw the next frame."""


class Pacer:
    """Schedules drawing at an even frame rate, independent of the update rate."""

    def __init__(self) -> None:
        self._due = 0.0

    def wait(self, now: float, frame_rate: int) -> float:
        """Return the seconds until the next frame is due. Call this once for each frame drawn."""
        self._due += 1 / frame_rate
        if self._due <= now:  # missed frames are not made up
            self._due = now + 1 / frame_rate
        return self._due - now
