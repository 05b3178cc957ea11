"""Sound effects. They follow the engine's events."""

from collections import deque
from collections.abc import Callable

import pyglet
from pyglet.media import Player, StaticSource

from .. import paths
from ..engine import events
from ..engine.endings import Ending

_VOICES = 12
_SIMPLE = {events.Shifted: "move", events.Turned: "turn", events.Held: "hold", events.LevelRose: "level"}


def effect_for(event: events.Event) -> str | None:
    match event:
        case events.Locked() if event.spin:
            return "spin"
        case events.Locked() if event.is_big or event.perfect:
            return "big-clear"
        case events.Locked():
            return "clear" if event.lines else "lock"
        case events.Cleared() if event.frames:
            return "clear"
        case events.Ended(ending):
            return "win" if ending is Ending.GOAL else "over"
    return _SIMPLE.get(type(event))


def _has_audio_device() -> bool:
    driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return driver is not None and type(driver).__name__ != "SilentDriver"


class Sounds:
    def __init__(self, volume: Callable[[], int]) -> None:
        self._volume = volume
        self._sources: dict[str, StaticSource] | None = None
        self._playing: deque[Player] = deque()

    def prepare(self) -> None:
        """Load the effects, so that the first move does not wait for that."""
        if self._sources is None and self._volume():
            self._sources = {}
            try:
                if _has_audio_device():
                    files = (paths.ASSETS / "sounds").glob("*.wav")
                    self._sources = {file.stem: StaticSource(pyglet.media.load(str(file))) for file in files}
            except Exception:  # each audio driver fails in its own way, and none may stop the game
                return

    def on_event(self, event: events.Event) -> None:
        if name := effect_for(event):
            self.play(name)

    def play(self, name: str) -> None:
        self.prepare()
        if not self._sources or not self._volume():
            return
        try:
            if len(self._playing) == _VOICES:
                self._playing.popleft().delete()
            player = Player()
            player.volume = (self._volume() / 100) ** 2  # the ear hears ratios
            player.queue(self._sources[name])
            player.play()
            self._playing.append(player)
        except Exception:  # the device has gone
            self._sources = {}
