"""Playing a replay again."""

from ..engine.carry import carried_over
from ..engine.game import Game, Listener
from ..storage.replay import Reload, Replay, Result


class Playback:
    def __init__(self, replay: Replay, listener: Listener | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self._rewind()

    @property
    def finished(self) -> bool:
        return self.game.over or self.game.frame >= self.replay.result.frames

    def step(self) -> None:
        if not self.finished:
            self.game.tick()
            self._apply_inputs()

    def seek(self, frame: int) -> None:
        """Go to a frame without telling the listener. Going back plays from the start."""
        if frame < self.game.frame:
            self._rewind()
        self.game.listener = None
        while self.game.frame < frame and not self.finished:
            self.step()
        self.game.listener = self._listener

    def _rewind(self) -> None:
        replay = self.replay
        self.game = Game(replay.rules, replay.seed, level=replay.level, handling=replay.handling)
        self._next = 0
        self._apply_inputs()
        self.game.listener = self._listener

    def _apply_inputs(self) -> None:
        inputs = self.replay.inputs
        while self._next < len(inputs) and inputs[self._next].frame <= self.game.frame:
            entry = inputs[self._next]
            self._next += 1
            if isinstance(entry, Reload):
                self.game = carried_over(self.game, entry.rules) or self.game
            elif entry.pressed:
                self.game.press(entry.button)
            else:
                self.game.release(entry.button)


def rerun(replay: Replay) -> Result:
    playback = Playback(replay)
    playback.seek(replay.result.frames)
    return Result.of(playback.game)
