"""The 3, 2, 1 before a game starts or resumes."""

import math

SECONDS = 1.5
_COUNT_FROM = 3


class Countdown:
    def __init__(self, *, running: bool = True, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._seconds_left = seconds if running else 0

    @property
    def is_running(self) -> bool:
        return self._seconds_left > 0

    @property
    def count(self) -> int:
        """The number to show: 3, 2, 1, and then 0 for none."""
        return min(_COUNT_FROM, math.ceil(self._seconds_left / self._seconds * _COUNT_FROM))

    def restart(self) -> None:
        self._seconds_left = self._seconds

    def set(self, seconds_left: float) -> None:
        """Set the time that is left, to follow another clock such as a server's."""
        self._seconds_left = max(0, seconds_left)

    def skip(self) -> None:
        self._seconds_left = 0

    def run(self, seconds: float) -> float:
        """Let time pass. Returns how much of it came after the countdown's end."""
        beyond = max(0, seconds - self._seconds_left)
        self._seconds_left = max(0, self._seconds_left - seconds)
        return beyond
