"""Playing a replay again."""

from ..engine.game import Game, Listener
from ..storage.replay import Reload, Replay, Result

_MARK_FRAMES = 1200
"""A copy of the game is kept this often, so that no step back runs more frames than this."""


class Playback:
    def __init__(self, replay: Replay, listener: Listener | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self.game = Game(
            replay.rules, replay.seed, level=replay.level, handling=replay.handling, edition=replay.edition
        )
        self._next = 0
        self._apply_inputs()
        self._marks = [(self.game.copy(), self._next)]
        self.game.listener = listener

    @property
    def finished(self) -> bool:
        return self.game.over or self.game.frame >= self.replay.result.frames

    def step(self) -> None:
        if self.finished:
            return
        self.game.tick()
        self._apply_inputs()
        if self.game.frame == len(self._marks) * _MARK_FRAMES:
            self._marks.append((self.game.copy(), self._next))

    def seek(self, frame: int) -> None:
        """Go to a frame without telling the listener."""
        mark, next_input = self._marks[min(frame // _MARK_FRAMES, len(self._marks) - 1)]
        if not mark.frame <= self.game.frame <= frame:
            self.game = mark.copy()
            self._next = next_input
        self.game.listener = None
        while self.game.frame < frame and not self.finished:
            self.step()
        self.game.listener = self._listener

    def _apply_inputs(self) -> None:
        inputs = self.replay.inputs
        while self._next < len(inputs) and inputs[self._next].frame <= self.game.frame:
            entry = inputs[self._next]
            self._next += 1
            if isinstance(entry, Reload):
                self._reload(entry)
            else:
                entry.send_to(self.game)

    def _reload(self, entry: Reload) -> None:
        if reloaded := self.game.reloaded(entry.rules):
            reloaded.listener = self.game.listener
            self.game = reloaded


def rerun(replay: Replay) -> Result:
    playback = Playback(replay)
    playback.seek(replay.result.frames)
    return Result.of(playback.game)
