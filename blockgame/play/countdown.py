"""The 3, 2, 1 before a game starts or resumes."""

import math

SECONDS = 1.5
_COUNT_FROM = 3


class Countdown:
    def __init__(self, *, running: bool = True, seconds: float = SECONDS) -> None:
        """The count takes the last `SECONDS` of `seconds`. A match shows its card before that."""
        self._seconds_left = seconds if running else 0

    @property
    def is_running(self) -> bool:
        return self._seconds_left > 0

    @property
    def is_leading_in(self) -> bool:
        return self._seconds_left > SECONDS

    @property
    def part_of_count(self) -> float:
        """How much of the present number's time has passed, from 0 to 1."""
        return max(0, self.count - self._seconds_left / SECONDS * _COUNT_FROM)

    @property
    def count(self) -> int:
        """The number to show: 3, 2, 1, and then 0 for none."""
        return min(_COUNT_FROM, math.ceil(self._seconds_left / SECONDS * _COUNT_FROM))

    def restart(self, lead_in: float = 0) -> None:
        self._seconds_left = SECONDS + lead_in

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
