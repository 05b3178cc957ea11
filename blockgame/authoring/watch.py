"""Noticing that files have changed."""

from collections.abc import Callable, Iterable
from pathlib import Path

POLL_SECONDS = 0.1
_Stamps = dict[Path, tuple[int, int, int] | None]


class Watcher:
    """Watches files by polling. Unlike system notifications, that still works when an editor replaces the file."""

    def __init__(self, files: Callable[[], Iterable[Path]]) -> None:
        self._files = files
        self._reported = self._seen = self._stamps()
        self._waited = 0.0

    def changed(self, seconds: float) -> bool:
        """Whether a file has changed and then been stable for one poll. `seconds` is the time since the last call."""
        self._waited += seconds
        if self._waited < POLL_SECONDS:
            return False
        self._waited = 0
        # Waiting a poll skips the moment at which a file is missing or half written.
        before = self._seen
        self._seen = self._stamps()
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True

    def _stamps(self) -> _Stamps:
        stamps: _Stamps = {}
        for path in self._files():
            try:
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
            except OSError:
                stamps[path] = None
        return stamps
