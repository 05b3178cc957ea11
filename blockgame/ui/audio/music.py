"""Playing the tune that the view asks for. Tunes cross-fade, and a second layer comes in as the stack rises."""

import contextlib
import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pyglet.media import Player, Source

from ...engine.game import Game
from ...engine.rules.theme import ArtFile, ThemeRules
from . import device
from .music_loop import load_layers
from .own_audio import own_music

_FADE_SECONDS = 0.8
_DANGER_SECONDS = 1.5
_RETRY_SECONDS = 3
_LONGEST_STEP_SECONDS = 0.1
"""A stalled frame must not make a fade jump."""
_SAFE_SHARE = 0.5
_DIRE_SHARE = 0.8
"""The danger layer fades in as the stack grows between these two shares of the board's height."""


class Cue(NamedTuple):
    tune: str
    danger: float = 0
    """How loud the tune's danger layer should be, from 0 to 1."""
    file: ArtFile | None = None
    """A mod's own music, which plays in place of the tune."""

    @classmethod
    def of(cls, theme: ThemeRules, danger: float = 0) -> "Cue":
        return cls(theme.tune, danger, theme.music)


def _layers_for(tune: str, file: ArtFile | None) -> Sequence[Source]:
    own = own_music(file) if file else None
    return [own] if own else load_layers(tune)


def danger_of(game: Game) -> float:
    if game.over:
        return 0
    share = len(game.board.rows) / game.rules.board.height
    return min(1, max(0, (share - _SAFE_SHARE) / (_DIRE_SHARE - _SAFE_SHARE)))


def _towards(value: float, goal: float, step: float) -> float:
    return min(value + step, max(value - step, goal))


class _Track:
    """One tune. Each layer has its own player, because players buffer far ahead and only volume changes at once."""

    def __init__(self, cue: Cue, decoder: ThreadPoolExecutor) -> None:
        self.level = 0.0
        self._layers = decoder.submit(_layers_for, cue.tune, cue.file)
        self._players: list[Player] = []

    @property
    def is_ready(self) -> bool:
        return self._layers.done()

    def mix(self, gain: float, danger: float) -> None:
        if not self._players:
            self._start()
        faded = gain * math.sin(self.level * math.pi / 2)  # two crossing tunes keep an even power
        for player, volume in zip(self._players, (faded, faded * danger), strict=False):
            if player.volume != volume:
                player.volume = volume

    def stop(self) -> None:
        self._layers.cancel()
        for player in self._players:
            with contextlib.suppress(Exception):  # the device may have gone
                player.delete()

    def _start(self) -> None:
        for layer in self._layers.result():
            player = Player()
            player.volume = 0
            player.queue(layer)
            self._players.append(player)
        for player in self._players:
            player.play()


class Music:
    def __init__(self, volume: Callable[[], int]) -> None:
        self._volume = volume
        self.tune = "none"
        """The tune that was last asked for."""
        self._decoder = ThreadPoolExecutor(max_workers=1)
        self._tracks: dict[ArtFile | str, _Track] = {}
        self._danger = 0.0
        self._rest_seconds = 0.0

    def update(self, cue: Cue, seconds: float) -> None:
        self.tune = cue.tune
        self._rest_seconds -= seconds
        if self._rest_seconds > 0:
            return
        try:
            self._follow(cue, min(seconds, _LONGEST_STEP_SECONDS))
        except Exception:  # each audio driver fails in its own way, and the device may come back
            self.stop()
            self._rest_seconds = _RETRY_SECONDS

    def stop(self) -> None:
        for track in self._tracks.values():
            track.stop()
        self._tracks.clear()

    def _follow(self, cue: Cue, seconds: float) -> None:
        if not self._volume() or not device.has_device():
            self.stop()
            return
        wanted = cue.file or cue.tune
        if wanted != "none" and wanted not in self._tracks:
            self._tracks[wanted] = _Track(cue, self._decoder)
        self._danger = _towards(self._danger, cue.danger, seconds / _DANGER_SECONDS)
        for tune, track in list(self._tracks.items()):
            is_wanted = tune == wanted
            if not is_wanted and not track.level:
                self._tracks.pop(tune).stop()
            elif track.is_ready:
                track.level = _towards(track.level, float(is_wanted), seconds / _FADE_SECONDS)
                track.mix(device.gain(self._volume()), self._danger)
