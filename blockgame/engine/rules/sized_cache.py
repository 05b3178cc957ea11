"""A cache with a limit on the total size of its entries, for results whose size a ruleset decides."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class SizedCache(Generic[Result]):
    """Calls `function` and remembers the result. Past `limit`, the oldest results are forgotten.

    `size_of` is given the result and then the arguments.
    """

    def __init__(self, function: Callable[..., Result], limit: int, size_of: Callable[..., int]) -> None:
        self._function = function
        self._limit = limit
        self._size_of = size_of
        self._entries: dict[tuple[Hashable, ...], tuple[Result, int]] = {}
        self._lock = threading.Lock()  # a server loads rules on a second thread
        self.size = 0

    def __call__(self, *arguments: Hashable) -> Result:
        if entry := self._entries.get(arguments):
            return entry[0]
        result = self._function(*arguments)
        size = self._size_of(result, *arguments)
        with self._lock:
            if size <= self._limit and arguments not in self._entries:
                self._entries[arguments] = result, size
                self.size += size
            while self.size > self._limit:
                self.size -= self._entries.pop(next(iter(self._entries)))[1]
        return result
