"""The 3, 2, 1 before a game starts or resumes."""

import math

SECONDS = 1.5
_COUNT_FROM = 3


class Countdown:
    def __init__(self, *, running: bool = True) -> None:
        self._seconds_left = SECONDS if running else 0

    @property
    def is_running(self) -> bool:
        return self._seconds_left > 0

    @property
    def count(self) -> int:
        """The number to show: 3, 2, 1, and then 0 for none."""
        return math.ceil(self._seconds_left / SECONDS * _COUNT_FROM)

    def restart(self) -> None:
        self._seconds_left = SECONDS

    def skip(self) -> None:
        self._seconds_left = 0

    def run(self, seconds: float) -> None:
        self._seconds_left = max(0, self._seconds_left - seconds)
