"""Loading the rules that clients send, one file at a time, on a thread. The time is charged to the sender's address."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import monotonic

from ...engine.rules.rules import Rules
from .. import limits, online_rules
from ..allowance import Allowance


@dataclass(eq=False)
class _Request:
    allowance: Allowance
    characters: int


class Loader:
    """The address with the most time left goes first, so one that sends slow rules delays only itself."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[_Request] = []
        self.is_busy = False
        self._rests_until = 0.0
        """After a long load it rests for about as long again, which leaves time for the costly rooms."""

    async def load(self, text: str, allowance: Allowance, is_wanted: Callable[[], bool]) -> Rules | None:
        """The rules, or None if they stopped being wanted while they waited. Raises Invalid."""
        request = _Request(allowance, len(text))
        self._waiting.append(request)
        try:
            while self.is_busy or monotonic() < self._rests_until or request is not self._next():
                await asyncio.sleep(limits.TICK_SECONDS)
                if not is_wanted():
                    return None
        finally:
            self._waiting.remove(request)
        self.is_busy = True
        began = monotonic()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, online_rules.rules_from, text)
        finally:
            self.is_busy = False
            now = monotonic()
            allowance.charge(now, now - began)
            self._rests_until = now + (now - began) - limits.TICK_SECONDS

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _next(self) -> _Request | None:
        now = monotonic()
        allowed = [request for request in self._waiting if request.allowance.left(now) > 0]
        return max(allowed, key=lambda request: (request.allowance.left(now), -request.characters), default=None)
