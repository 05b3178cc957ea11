"""A token bucket: the limit on a rate that still allows a burst."""


class Allowance:
    def __init__(self, per_second: float, most: float, now: float) -> None:
        self.per_second = per_second
        self._most = most
        self._left = most
        self._filled_at = now

    def left(self, now: float) -> float:
        self._left = min(self._most, self._left + (now - self._filled_at) * self.per_second)
        self._filled_at = now
        return self._left

    def take(self, now: float, amount: float = 1) -> bool:
        """Take `amount` tokens. Returns False, and takes none, if there are too few."""
        if self.left(now) < amount:
            return False
        self._left -= amount
        return True

    def charge(self, now: float, amount: float) -> None:
        """Take tokens for what has already been used. This can leave a debt."""
        self._left = self.left(now) - amount

    def is_full(self, now: float) -> bool:
        return self.left(now) >= self._most
