"""Frame pacing: when to draw the next frame."""


class Pacer:
    """Frames fall on an even beat of their own, whatever the beat of the updates."""

    def __init__(self) -> None:
        self._due = 0.0

    def wait(self, now: float, frame_rate: int) -> float:
        """A frame is being drawn. Gives the seconds until the next."""
        self._due += 1 / frame_rate
        if self._due <= now:  # missed frames are not made up
            self._due = now + 1 / frame_rate
        return self._due - now
