"""Reading a mod's own pictures, sounds and font. Each is measured against its limits before it is decoded.

The libraries are imported where they are used, because they are slow to import and most rulesets name no file.
"""

import contextlib
import io
import os
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import language
from ..config.problems import Invalid, closest, quoted
from ..engine.rules.theme import SCENES, SOUNDS, TILES, ArtFile
from ..language import tr
from ..loader.art import MAX_ART_FILES, NamedArt
from .tile_image import FORMATS, MAX_SIDE, as_rgba

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFont import FreeTypeFont

MIB = 2**20
_MOST_CHANNELS = 2
_RATES = range(8000, 96_001)
_FRAMES_IN_A_CHUNK = 4096
_MOST_FILES_COMPARED = 200
_TRIAL_PIXELS = 16


class Limits(NamedTuple):
    mebibytes: int
    side: int = 0
    """For a picture: its greatest width and height."""
    seconds: int = 0
    """For a sound: its greatest length."""


PICTURE = Limits(16, side=4096)
TILE = Limits(2, side=MAX_SIDE)
FONT = Limits(32)
MUSIC = Limits(32, seconds=600)
EFFECT = Limits(4, seconds=10)
_LIMITS_BY_KEY = {"scene": PICTURE, "tiles": TILE, "font": FONT, "music": MUSIC, "sounds": EFFECT}


class Audio(NamedTuple):
    """A sound file that is within its limits, and is not decoded yet."""

    data: bytes
    channels: int
    rate: int
    frames: int

    def chunks(self) -> Iterator[bytes]:
        """Decode the sound a little at a time, as 16-bit samples. A file that is damaged ends there."""
        import miniaudio

        with contextlib.suppress(miniaudio.MiniaudioError):
            stream = miniaudio.stream_memory(
                self.data, nchannels=self.channels, sample_rate=self.rate, frames_to_read=_FRAMES_IN_A_CHUNK
            )
            # Stop at the length that was measured, in case the file holds more than it states.
            for _, samples in zip(range(0, self.frames, _FRAMES_IN_A_CHUNK), stream, strict=False):
                yield samples.tobytes()


def art_error(art: NamedArt) -> str | None:
    """Say why a located art file cannot be used, or return None if it can."""
    table, key = art.key_path[:2]
    limits = {"cover": PICTURE, "triggers": EFFECT}.get(table) or _LIMITS_BY_KEY[key]
    if art.file.path and not art.file.stamp:
        return _missing(art.file, SOUNDS if table == "triggers" else {"scene": SCENES, "tiles": TILES}.get(key, ()))
    return _error_in(art.file, limits, language.current())


def read_picture(file: ArtFile, limits: Limits, least: tuple[int, int] | None = None) -> "Image":
    """Decode a picture as RGB or RGBA. A JPEG is decoded smaller, but no smaller than `least`. Raises Invalid."""
    from PIL import ImageOps

    with _opened_picture(file, limits) as image:
        image.draft(None, least)
        ImageOps.exif_transpose(image, in_place=True)  # a phone stores a photograph on its side
        image.load()
        return image if image.mode == "RGB" and not image.has_transparency_data else as_rgba(image)


def read_audio(file: ArtFile, limits: Limits) -> Audio:
    """Read a sound. Its format is told by its content, so a wrong ending does no harm. Raises Invalid."""
    import miniaudio

    data = _read(file, limits)
    name = quoted(file.written)
    readers = {b"RIFF": miniaudio.wav_get_info, b"OggS": miniaudio.vorbis_get_info, b"fLaC": miniaudio.flac_get_info}
    unreadable = Invalid(tr("{name} cannot be read as a WAV, Ogg Vorbis, MP3 or FLAC sound", name=name))
    try:
        info = readers.get(data[:4], miniaudio.mp3_get_info)(data)
    except (miniaudio.MiniaudioError, ZeroDivisionError):
        raise unreadable from None
    if info.duration > limits.seconds:
        message = tr(
            "{name} lasts {seconds} s, past the limit of {limit} s",
            name=name,
            seconds=f"{info.duration:.1f}",
            limit=limits.seconds,
        )
        raise Invalid(message)
    rate = max(_RATES[0], min(info.sample_rate, _RATES[-1]))
    audio = Audio(data, min(info.nchannels, _MOST_CHANNELS), rate, round(info.duration * rate))
    if not next(audio.chunks(), None):
        raise unreadable
    return audio


def read_font(file: ArtFile, pixels: int = _TRIAL_PIXELS) -> "FreeTypeFont":
    """Raises Invalid."""
    from PIL import ImageFont

    try:
        return ImageFont.truetype(io.BytesIO(_read(file, FONT)), pixels, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise Invalid(tr("{name} cannot be read as a TTF or OTF font", name=quoted(file.written))) from None


@lru_cache(maxsize=2 * MAX_ART_FILES)  # the menu and the workshop load the same rules again and again
def _error_in(file: ArtFile, limits: Limits, _language: str) -> str | None:
    try:
        if limits.side:
            _verify_picture(file, limits)
        elif limits.seconds:
            read_audio(file, limits)
        else:
            read_font(file)
    except Invalid as error:
        return str(error)
    return None


def _verify_picture(file: ArtFile, limits: Limits) -> None:
    """Find damage in the quickest way: by a PNG's checksums, or by decoding a JPEG at its smallest."""
    with _opened_picture(file, limits) as image:
        if image.format == "PNG":
            image.verify()
        else:
            image.draft(None, (1, 1))
            image.load()


@contextlib.contextmanager
def _opened_picture(file: ArtFile, limits: Limits) -> Iterator["Image"]:
    """Open a picture without decoding it. An error while it is decoded in the `with` block becomes Invalid too."""
    from PIL import Image

    data = _read(file, limits)
    name = quoted(file.written)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
            if max(image.size) <= limits.side:
                yield image
                return
            cause = tr(
                "{name} is {width}×{height}, past the limit of {limit}×{limit}",
                name=name,
                width=image.width,
                height=image.height,
                limit=limits.side,
            )
    except Image.DecompressionBombError:
        cause = tr("{name} is far past the limit of {limit}×{limit}", name=name, limit=limits.side)
    except (OSError, ValueError, SyntaxError, IndexError):
        cause = tr("{name} cannot be read as a PNG, JPEG, BMP or GIF image", name=name)
    raise Invalid(cause)


def _read(file: ArtFile, limits: Limits) -> bytes:
    name = quoted(file.written)
    if not file.path:
        raise Invalid(tr("{name} is not read; name it in a ruleset file, and keep it in that file's folder", name=name))
    if not file.stamp:
        raise Invalid(_missing(file))
    try:
        with Path(file.path).open("rb") as opened:
            if os.fstat(opened.fileno()).st_size > limits.mebibytes * MIB:
                raise Invalid(tr("{name} is past the limit of {limit} MiB", name=name, limit=limits.mebibytes))
            return opened.read()
    except OSError as error:
        raise Invalid(tr("{path} cannot be read: {reason}", path=name, reason=error.strerror)) from None


def _missing(file: ArtFile, built_in: tuple[str, ...] = ()) -> str:
    """The message for a missing file. It names a similar file, such as sky.PNG or sky.png.jpg, if there is one."""
    path = Path(file.path)
    names = list(built_in)
    with contextlib.suppress(OSError):
        names += sorted(other.name for other in path.parent.iterdir() if other.is_file())[:_MOST_FILES_COMPARED]
    if path.name in file.written and (match := closest(path.name, names)):
        return tr("there is no file {name}; did you mean {match}?", name=quoted(file.written), match=quoted(match))
    return tr("there is no file {name}", name=quoted(file.written))
