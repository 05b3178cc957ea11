"""The boards of unfinished games, for their cards."""

from collections.abc import Callable
from pathlib import Path

from ....play.playback import Playback
from ....storage.saved_games import SavedGame
from .samples import Sample

_SECONDS_A_FRAME = 0.01


class SavedBoards:
    """A saved game holds inputs and no board, so each is played again, a little in every frame."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._made: dict[Path, Sample] = {}
        self._playing: dict[Path, Playback] = {}

    def get(self, saved: SavedGame) -> Sample | None:
        """The game as it was left, or None until it has been played that far."""
        if saved.path not in self._made and saved.path not in self._playing:
            self._playing[saved.path] = Playback(saved.replay)
        return self._made.get(saved.path)

    def play_on(self) -> bool:
        """Work on the board that was asked for first. True if it has just become ready."""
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
