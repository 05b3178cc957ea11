"""The mouse wheel and the touchpad, in whole notches."""

_MOST_AT_ONCE = 3


class Wheel:
    def __init__(self) -> None:
        self._left_over = 0.0

    def notches(self, amount: float) -> int:
        """How many whole notches a scroll completes. A touchpad sends many small fractions, which are added up."""
        if amount * self._left_over < 0:
            self._left_over = 0
        self._left_over += amount
        whole = int(self._left_over)
        self._left_over -= whole
        return max(-_MOST_AT_ONCE, min(_MOST_AT_ONCE, whole))
