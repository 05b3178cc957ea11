"""Sound effects for the engine's events."""

import contextlib
from collections import deque
from collections.abc import Callable, Collection, Mapping

import pyglet
from pyglet.media import Player, StaticSource

from ... import paths
from ...engine.board.board import Row
from ...engine.rules.declare import Named
from ...engine.rules.rules import Rules
from ...engine.rules.theme import SOUNDS, STAND_IN_SOUND, ArtFile, ThemeRules
from ...engine.state import events
from ...engine.state.endings import Ending
from ..clear_size import is_celebrated, size_of
from . import device
from .own_audio import own_effect

_VOICES = 12
_NO_FILES: Mapping[str, ArtFile] = Named()
_SIMPLE = {
    events.Shifted: "move",
    events.Turned: "turn",
    events.Held: "hold",
    events.LevelRose: "level",
    events.Hit: "garbage",
    events.Fused: "fuse",
    events.Removed: "clear",
}
_CLEARS = ("clear", "good-clear", "big-clear", "huge-clear")
"""The sound of each size of clear."""
_CHAIN_SEMITONES = (0, 2, 4, 5, 7, 9, 11, 12)
"""A major scale, up to the octave: Windows cannot raise a sound's pitch any further."""


def effect_for(event: events.Event, rules: Rules) -> str | None:
    """The name of an event's sound, if it has one. Clearing a cell of an explosive kind sounds as a blast."""
    explosive = rules.kinds.explosive
    match event:
        case events.Cleared() if explosive and _has_kind(event.round.cleared, explosive):
            return "blast"
        case events.Removed() if explosive and _has_kind(event.cleared, explosive):
            return "blast"
        case events.Cleared() | events.LockScored() if is_celebrated(event):
            return _CLEARS[size_of(event, rules)]
        case events.LockScored() if not event.rounds:
            return "lock"
        case events.Attacked() if event.sent:
            return "attack"
        case events.Ended(ending):
            return "win" if ending is Ending.GOAL else "over"
    return _SIMPLE.get(type(event))


def _has_kind(rows: dict[int, Row], kinds: Collection[str]) -> bool:
    return any(block.kind in kinds for row in rows.values() for block in row.values())


def pitch_for(event: events.Event) -> float:
    """The pitch of an event's sound. Each round of a chain, and each clear of a combo, is a note higher."""
    chain = 1
    if isinstance(event, events.Cleared):
        chain = event.chain
    elif isinstance(event, events.LockScored) and event.rounds:
        chain = len(event.rounds) + event.combo
    step = min(max(chain, 1), len(_CHAIN_SEMITONES)) - 1
    return 2 ** (_CHAIN_SEMITONES[step] / 12)


class Sounds:
    def __init__(self, volume: Callable[[], int]) -> None:
        self._volume = volume
        self._sources: dict[str, StaticSource] | None = None
        self._playing: deque[Player] = deque()

    def prepare(self) -> None:
        """Load the effects, so that the first move does not wait for that."""
        if self._sources is None and self._volume():
            self._sources = {}
            with contextlib.suppress(Exception):  # each audio driver fails in its own way, and none may stop the game
                if device.has_device():
                    files = (paths.ASSETS / "sounds").glob("*.wav")
                    self._sources = {file.stem: StaticSource(pyglet.media.load(str(file))) for file in files}

    def prepare_own(self, rules: Rules, theme: ThemeRules) -> None:
        """Load a mod's own effects too."""
        self.prepare()
        if self._sources:
            of_triggers = (trigger.sound for trigger in rules.triggers.values() if trigger.sound)
            for file in (*(theme.sounds[name] for name in SOUNDS if name in theme.sounds), *of_triggers):
                own_effect(file)

    def on_event(self, event: events.Event, rules: Rules, theme: ThemeRules) -> None:
        if isinstance(event, events.LockScored) and event.spin:
            self.play("spin", own=theme.sounds)
        if name := effect_for(event, rules):
            self.play(name, pitch_for(event), theme.sounds)
        elif isinstance(event, events.Fired) and (sound := rules.triggers[event.trigger].sound):
            if sound.written in SOUNDS:
                self.play(sound.written, own=theme.sounds)
            else:
                self.play(STAND_IN_SOUND, own={STAND_IN_SOUND: sound})

    def play(self, name: str, pitch: float = 1, own: Mapping[str, ArtFile] = _NO_FILES) -> None:
        """Play a built-in sound, or the file that `own` has for it."""
        self.prepare()
        if not self._sources or not self._volume():
            return
        with contextlib.suppress(Exception):  # the device has gone, and may be back for the next sound
            if len(self._playing) == _VOICES:
                self._playing.popleft().delete()
            player = Player()
            player.volume = device.gain(self._volume())
            player.pitch = pitch
            player.queue((own_effect(own[name]) if name in own else None) or self._sources[name])
            player.play()
            self._playing.append(player)
