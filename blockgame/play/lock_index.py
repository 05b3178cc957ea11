"""An index of one seat of a replay: the frames in which its pieces locked, and its finesse faults."""

from bisect import bisect_left, bisect_right

from ..engine.state import events
from ..storage.replay import Replay
from .playback import Playback

_FRAMES_A_SLICE = 60


class LockIndex:
    """Finds one seat's locks and finesse faults. The round is played in slices, so a long one opens at once."""

    def __init__(self, replay: Replay, round_index: int = 0, seat: int = 0) -> None:
        self.seat = seat
        self.locks: list[int] = []
        self.faults: list[int] = []
        """`locks` and `faults` hold frame numbers of the round."""
        self.playback = Playback(replay, self._on_event, only=seat)
        if round_index:
            self.playback.go_to_round(round_index)

    def read_on(self) -> bool:
        """Play one more slice. Returns False if there was nothing left to play."""
        frame = self.playback.round.frame
        while self.playback.round.frame < frame + _FRAMES_A_SLICE and not self.playback.round_finished:
            self.playback.step()
        return self.playback.round.frame > frame

    def next_lock(self, frame: int) -> int:
        """The frame of the first lock after `frame`, or the round's last frame if no piece locks after it."""
        while (not self.locks or self.locks[-1] <= frame) and self.read_on():
            pass
        index = bisect_right(self.locks, frame)
        return self.locks[index] if index < len(self.locks) else self.playback.recorded.frames

    def previous_lock(self, frame: int) -> int:
        self.next_lock(frame)
        index = bisect_left(self.locks, frame)
        return self.locks[index - 1] if index else 0

    def follows_fault(self, frame: int) -> bool:
        """Whether the last piece to have locked by this frame was a finesse fault."""
        index = bisect_right(self.locks, frame)
        return index > 0 and self.locks[index - 1] in self.faults

    def _on_event(self, seat: int, event: events.Event) -> None:
        if seat == self.seat and isinstance(event, events.PieceLocked):
            self.locks.append(self.playback.round.frame)
            if event.approach.is_fault():
                self.faults.append(self.playback.round.frame)
