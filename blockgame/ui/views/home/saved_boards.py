"""The boards of unfinished games, for their cards."""

from collections.abc import Callable
from pathlib import Path

from ....play.playback import Playback
from ....storage.saved_games import SavedGame
from .samples import Sample

_SECONDS_A_FRAME = 0.01


class SavedBoards:
    """Rebuilds the boards of saved games. A save holds only inputs, so each is replayed, a little per frame."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._made: dict[Path, Sample] = {}
        self._playing: dict[Path, Playback] = {}

    def get(self, saved: SavedGame) -> Sample | None:
        """Return a saved game's last position. Until it is rebuilt, request it and return None."""
        if saved.path not in self._made and saved.path not in self._playing:
            self._playing[saved.path] = Playback(saved.replay)
        return self._made.get(saved.path)

    def play_on(self) -> bool:
        """Spend a moment on the oldest request. Return True if its board has just become ready."""
        if not self._playing:
            return False
        path, playback = next(iter(self._playing.items()))
        until = self._now() + _SECONDS_A_FRAME
        while not playback.finished:
            if self._now() > until:
                return False
            playback.step()
        del self._playing[path]
        self._made[path] = Sample(playback.game)
        return True
