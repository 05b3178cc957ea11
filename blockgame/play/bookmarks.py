"""Copies of a replay's state along its way, so that seeking back never has to start from the beginning."""

from collections.abc import Callable
from typing import Generic, TypeVar

_FRAMES_APART = 1200

Snapshot = TypeVar("Snapshot")


class Bookmarks(Generic[Snapshot]):
    """`take` copies the state as it is now, which at first is frame 0."""

    def __init__(self, take: Callable[[], Snapshot]) -> None:
        self._take = take
        self._snapshots = [take()]

    def note(self, frame: int) -> None:
        """Call after each frame."""
        if frame == len(self._snapshots) * _FRAMES_APART:
            self._snapshots.append(self._take())

    def on_the_way(self, frame: int, wanted: int) -> Snapshot | None:
        """The snapshot to go on from, to get from `frame` to `wanted`; None if playing on is quicker."""
        index = min(wanted // _FRAMES_APART, len(self._snapshots) - 1)
        return None if index * _FRAMES_APART <= frame <= wanted else self._snapshots[index]
