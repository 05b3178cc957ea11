"""Saving a match while it is played, so that a process that dies leaves a replay of the match so far."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from ...storage import StorageError
from ...storage.match_file import MatchJournal, MatchReplay, write_match

_EVERY_SECONDS = 1


class MatchSaver:
    """Keeps one match's replay at `path`. `report` hears of the first failure in play, and of one at the end."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self.path = path
        self._report = report
        self._journal = MatchJournal(path)
        self._due_at = 0.0
        self._has_failed = False

    def save_if_due(self, now: float, so_far: Callable[[], MatchReplay]) -> None:
        if now < self._due_at:
            return
        self._due_at = now + _EVERY_SECONDS
        try:
            self._journal.catch_up(so_far())
        except StorageError as error:
            if not self._has_failed:
                self._report(str(error))
            self._has_failed = True

    def finish(self, replay: MatchReplay) -> bool:
        """Put the finished replay in place of what was saved. False if it has no round, or was not written."""
        if not replay.rounds:
            with contextlib.suppress(OSError):
                self.path.unlink()
            return False
        try:
            write_match(replay, self.path)
        except StorageError as error:
            self._report(str(error))
            return False
        return True
