"""A mod's own music and sounds, as sources for pyglet's players."""

from collections.abc import Iterator
from functools import lru_cache

from pyglet.media.codecs.base import AudioData, AudioFormat, Source, StaticSource

from ...authoring.art_files import EFFECT, MUSIC, Audio, read_audio
from ...config.problems import Invalid
from ...engine.rules.theme import SOUNDS, ArtFile
from ...engine.rules.trigger_tables import MAX_TRIGGERS

_SAMPLE_BITS = 16
_SECONDS_AHEAD = 2


class Stream(Source):
    """A source that is decoded as it plays, so that long music needs no wait and little memory."""

    def __init__(self, audio: Audio, *, loops: bool) -> None:
        self._format = AudioFormat(audio.channels, _SAMPLE_BITS, audio.rate)
        self.audio_format = self._format  # type: ignore[assignment]
        self._chunks = _repeated(audio) if loops else audio.chunks()
        self._ready = bytearray()
        # A player fills its buffer on the main thread as it starts, so the beginning is decoded now.
        self._decode(_SECONDS_AHEAD * self._format.bytes_per_second)

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        """Do nothing: the music goes on from where it is."""

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        wanted = self._format.align(int(num_bytes))
        self._decode(wanted)
        data = bytes(self._ready[:wanted])
        del self._ready[:wanted]
        return AudioData(data, len(data)) if data else None

    def _decode(self, wanted: int) -> None:
        while len(self._ready) < wanted and (chunk := next(self._chunks, None)):
            self._ready += chunk


def _repeated(audio: Audio) -> Iterator[bytes]:
    while True:
        yield from audio.chunks()  # never empty: `read_audio` refuses that


def own_music(file: ArtFile) -> Stream | None:
    """A mod's music as an endless source. None if the file cannot be used, of which the loader has warned."""
    try:
        return Stream(read_audio(file, MUSIC), loops=True)
    except Invalid:
        return None


@lru_cache(maxsize=len(SOUNDS) + MAX_TRIGGERS)
def own_effect(file: ArtFile) -> StaticSource | None:
    """A mod's sound, decoded whole. None if the file cannot be used."""
    try:
        return StaticSource(Stream(read_audio(file, EFFECT), loops=False))
    except Invalid:
        return None
