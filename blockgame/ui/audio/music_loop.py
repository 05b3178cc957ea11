"""A tune's files, as sources that never end."""

from pathlib import Path

from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from ... import paths

_SAMPLE_BITS = 16


class Loop(Source):
    """An audio source that wraps round by itself, because pyglet's own looping leaves a gap."""

    def __init__(self, samples: bytes, audio_format: AudioFormat) -> None:
        self.audio_format = audio_format  # type: ignore[assignment]
        self.samples = samples
        self._format = audio_format
        self._offset = 0

    def is_precise(self) -> bool:
        return True

    def seek(self, timestamp: float) -> None:
        self._offset = self._format.timestamp_to_bytes_aligned(timestamp) % len(self.samples)

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        wanted = self._format.align(int(num_bytes))
        data = b""
        while len(data) < wanted:
            part = self.samples[self._offset : self._offset + wanted - len(data)]
            self._offset = (self._offset + len(part)) % len(self.samples)
            data += part
        return AudioData(data, len(data))


def load_layers(tune: str) -> list[Loop]:
    """Decode a tune, and its danger layer if it has one. This is slow, so do not call it on the main thread."""
    files = [paths.ASSETS / "music" / f"{tune}{layer}.ogg" for layer in ("", ".danger")]
    return [_decode(file) for file in files if file.exists()]


def _decode(file: Path) -> Loop:
    import miniaudio  # not needed to start

    sound = miniaudio.vorbis_read(file.read_bytes())
    return Loop(sound.samples.tobytes(), AudioFormat(sound.nchannels, _SAMPLE_BITS, sound.sample_rate))
