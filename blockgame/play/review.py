"""What a replay shows on a closer look: where each piece locked, the finesse faults, and the keys."""

from bisect import bisect_left, bisect_right

from ..engine.rules.inputs import Button
from ..engine.state import events
from ..engine.stream import Input
from ..storage.replay import Replay
from .playback import Playback

_FRAMES_A_SLICE = 60
_TAP_FRAMES = 6
"""A key is shown for this long after it is let go, or a tap could not be seen."""


class Review:
    """It plays the replay through once, a slice at a time, so that a long one opens at once."""

    def __init__(self, replay: Replay) -> None:
        self.locks: list[int] = []
        self.faults: list[int] = []
        """Both as frames."""
        self._playback = Playback(replay, self._on_event)
        self._inputs: dict[Button, list[Input]] = {button: [] for button in Button}
        for entry in replay.inputs:
            if isinstance(entry, Input):
                self._inputs[entry.button].append(entry)

    def read_on(self) -> bool:
        """False once there is nothing left to read."""
        if self._playback.finished:
            return False
        for _ in range(_FRAMES_A_SLICE):
            self._playback.step()
        return True

    def next_lock(self, frame: int) -> int:
        """The end of the replay, if no piece locks after this frame."""
        while (not self.locks or self.locks[-1] <= frame) and self.read_on():
            pass
        index = bisect_right(self.locks, frame)
        return self.locks[index] if index < len(self.locks) else self._playback.replay.result.frames

    def previous_lock(self, frame: int) -> int:
        self.next_lock(frame)
        index = bisect_left(self.locks, frame)
        return self.locks[index - 1] if index else 0

    def follows_fault(self, frame: int) -> bool:
        """Whether the last piece to have locked by this frame was one."""
        index = bisect_right(self.locks, frame)
        return index > 0 and self.locks[index - 1] in self.faults

    def is_down(self, button: Button, frame: int) -> bool:
        inputs = self._inputs[button]
        index = bisect_right(inputs, frame, key=lambda entry: entry.frame)
        if not index:
            return False
        last = inputs[index - 1]
        return last.pressed or frame - last.frame < _TAP_FRAMES

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Placed):
            frame = self._playback.game.frame
            self.locks.append(frame)
            if event.approach.is_fault():
                self.faults.append(frame)
