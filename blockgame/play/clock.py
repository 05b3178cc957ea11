"""Clocks that convert real time into whole game frames."""

from ..engine.rules.inputs import TENTHS_PER_FRAME

_ROUNDING = 1e-7
_STALL_SECONDS = 0.5
_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 10)


class FrameClock:
    def __init__(self) -> None:
        self._last: float | None = None
        self._owed = 0.0

    def start_at(self, time: float) -> None:
        self._last = time

    def stop(self) -> None:
        self._last = None

    def seconds_since_last(self, now: float) -> float:
        """The seconds since the last call. A stall counts as 0, so the game does not race ahead afterwards."""
        elapsed = 0 if self._last is None else now - self._last
        if elapsed < 0:  # a key's time can be a little earlier than the last update
            return 0
        self._last = now
        return elapsed if elapsed <= _STALL_SECONDS else 0

    def frames_due(self, now: float, fps: float) -> int:
        self._owed += self.seconds_since_last(now) * fps
        frames = int(self._owed + _ROUNDING)
        self._owed -= frames
        return frames

    @property
    def part_of_frame(self) -> float:
        """How much of the next frame has passed, from 0 to 1."""
        return self._owed + _ROUNDING


def tenth_of(part_of_frame: float) -> int:
    """The tenth, from 0 to 9, in which a part of a frame ends."""
    return max(0, min(int(part_of_frame * TENTHS_PER_FRAME), TENTHS_PER_FRAME - 1))


class PlaybackClock:
    """A clock for watching, which can be paused, slowed down and sped up."""

    def __init__(self) -> None:
        self.speed: float = 1
        self.paused = False
        self._clock = FrameClock()

    def change_speed(self, steps: int) -> None:
        index = _SPEEDS.index(self.speed) + steps
        self.speed = _SPEEDS[max(0, min(index, len(_SPEEDS) - 1))]

    def frames_due(self, now: float, fps: float) -> int:
        frames = self._clock.frames_due(now, fps * self.speed)
        return 0 if self.paused else frames
