"""Encodes a GIF one picture at a time. Each frame holds only the pixels that changed."""

from collections.abc import Sequence
from typing import cast

from PIL import GifImagePlugin, Image, ImageChops

_UNCHANGED = 255
"""The palette's last index, which is transparent."""
_KEEP_LAST_FRAME = 1
_TRAILER = b";"
_SAMPLE_STEP = 2
_COMMON_COLORS = 80
_COUNT_POWER = 0.3
"""In the rest of the palette, a colour weighs as its number of pixels to this power, so a piece counts beside a sky."""
_SETTLED_PIXELS = 2000


class GifEncoder:
    def __init__(self, samples: Sequence[Image.Image], frame_ms: int) -> None:
        """`samples` are some of the pictures to come, from which the palette is made."""
        self._palette = _palette_for(samples)
        self._frame_ms = frame_ms
        self._last: Image.Image | None = None
        self._parts: list[bytes] = []

    def add(self, picture: Image.Image) -> None:
        frame = picture.quantize(palette=self._palette, dither=Image.Dither.NONE)
        indexes = Image.frombytes("L", frame.size, frame.tobytes())
        box = (0, 0, *frame.size)
        if self._last is None:
            frame.putpalette([*(self._palette.getpalette() or ()), *[0] * 3 * 256][: 3 * 256])
            self._parts += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        else:
            changes = ImageChops.difference(indexes, self._last)
            box = changes.getbbox() or (0, 0, 1, 1)
            frame = frame.crop(box)
            frame.paste(_UNCHANGED, mask=changes.crop(box).point([255] + [0] * 255))
        self._last = indexes
        self._parts += GifImagePlugin.getdata(
            frame, box[:2], duration=self._frame_ms, transparency=_UNCHANGED, disposal=_KEEP_LAST_FRAME
        )

    def content(self) -> bytes:
        return b"".join([*self._parts, _TRAILER])


def _palette_for(samples: Sequence[Image.Image]) -> Image.Image:
    """The commonest colours, which keep gradients smooth, and others spread over all that occur, for the pieces."""
    width, height = (side // _SAMPLE_STEP for side in samples[0].size)
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample.resize((width, height), Image.Resampling.NEAREST), (0, index * height))
    counted = cast(list[tuple[int, tuple[int, ...]]], sheet.getcolors(sheet.width * sheet.height))
    weighted = b"".join(bytes(color) * round(count**_COUNT_POWER) for count, color in counted)
    spread = Image.frombytes("RGB", (len(weighted) // 3, 1), weighted)
    vivid = spread.quantize(_UNCHANGED - _COMMON_COLORS, Image.Quantize.MAXCOVERAGE, _SETTLED_PIXELS)
    palette = sheet.quantize(_COMMON_COLORS)
    palette.putpalette([*(palette.getpalette() or ()), *(vivid.getpalette() or ())])
    return palette
