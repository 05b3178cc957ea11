"""Playing a game's replay again, forwards or from any frame."""

from ..engine.game import Game, Listener
from ..engine.stream import Cursor
from ..storage.replay import Reload, Replay, Result
from .bookmarks import Bookmarks


class Playback:
    def __init__(self, replay: Replay, listener: Listener | None = None) -> None:
        self.replay = replay
        self._listener = listener
        self.game = Game(
            replay.rules, replay.seed, level=replay.level, handling=replay.handling, edition=replay.edition
        )
        self._cursor = Cursor(replay.inputs)
        self._apply_inputs()
        self._bookmarks = Bookmarks(lambda: (self.game.copy(), self._cursor.position))
        self.game.listener = listener

    @property
    def finished(self) -> bool:
        return self.game.over or self.game.frame >= self.replay.result.frames

    def step(self) -> None:
        if self.finished:
            return
        self.game.tick()
        self._apply_inputs()
        self._bookmarks.note(self.game.frame)

    def seek(self, frame: int) -> None:
        """Go to a frame without telling the listener."""
        if bookmark := self._bookmarks.on_the_way(self.game.frame, frame):
            game, self._cursor.position = bookmark
            self.game = game.copy()
        self.game.listener = None
        while self.game.frame < frame and not self.finished:
            self.step()
        self.game.listener = self._listener

    def _apply_inputs(self) -> None:
        for entry in self._cursor.due(self.game.frame):
            if isinstance(entry, Reload):
                self._reload(entry)
            else:
                self.game.send(entry.event)

    def _reload(self, entry: Reload) -> None:
        if reloaded := self.game.reloaded(entry.rules):
            reloaded.listener = self.game.listener
            self.game = reloaded


def rerun(replay: Replay) -> Result:
    playback = Playback(replay)
    playback.seek(replay.result.frames)
    return Result.of(playback.game)
