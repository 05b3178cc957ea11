"""Reading the tile image that a theme names, or holds as text."""

import base64
import io
import os
import warnings
from typing import TYPE_CHECKING

from ..config.problems import Invalid, printable, quoted
from ..config.source import MAX_BYTES
from ..language import tr
from ..loader.own_folder import OUTSIDE_IMAGE, tile_file
from ..loader.spec import EMBEDDED_IMAGE

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 512
FORMATS = ("PNG", "JPEG", "BMP", "GIF")
_GREY_LEVELS = 2**16
_LONGEST_SHOWN_PATH = 300
_LONGEST_EMBEDDED = MAX_BYTES * 3 // 4
"""The longest embedded image, in characters. The last quarter of a file's size limit is left for the rules."""


def read_tile(tile: str) -> "Image":
    from PIL import Image  # slow to import, and few rulesets have a tile

    file = tile_file(tile)
    name = quoted(file.name) if file else tr("the embedded image")
    if file and not os.path.isfile(file):  # noqa: PTH113 (Path.is_file raises for a long name)
        raise Invalid(tr("there is no image {name} beside this file", name=name))
    try:
        source = file or io.BytesIO(base64.b64decode(tile.removeprefix(EMBEDDED_IMAGE)))
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=FORMATS) as image:
            if max(image.size) <= MAX_SIDE:
                return as_rgba(image)
            cause = tr(
                "{name} is {width}×{height}, past the limit of {limit}×{limit}",
                name=name,
                width=image.width,
                height=image.height,
                limit=MAX_SIDE,
            )
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        cause = tr("{name} cannot be read as a PNG, JPEG, BMP or GIF image", name=name)
    raise Invalid(cause)


def as_rgba(image: "Image") -> "Image":
    """Convert an image to RGBA. 16-bit grey is scaled by hand, because Pillow would clip it to white."""
    from PIL import Image

    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    levels = image.convert("I")
    transparent = image.info.get("transparency")
    grey = levels.point([level >> 8 for level in range(_GREY_LEVELS)], "L")
    alpha = levels.point([0 if level == transparent else 255 for level in range(_GREY_LEVELS)], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))


def refuse_outside(tile: str | None) -> None:
    """Raise Invalid if a tile image is outside its ruleset's folder, since such a file must not be shared."""
    if tile and tile.startswith(OUTSIDE_IMAGE):
        message = tr(
            "the image {path} is not passed on; to share it, put it in the folder of a ruleset file that names it",
            path=printable(str(tile_file(tile))[-_LONGEST_SHOWN_PATH:]),
        )
        raise Invalid(message)


def as_embedded(tile: str) -> str:
    """Return a `theme.tile` value that holds the image itself, and so needs no other file. Raises Invalid."""
    refuse_outside(tile)
    if tile.startswith(EMBEDDED_IMAGE):
        return tile
    png = io.BytesIO()
    read_tile(tile).save(png, "PNG")
    text = EMBEDDED_IMAGE + base64.b64encode(png.getvalue()).decode()
    if len(text) > _LONGEST_EMBEDDED:
        raise Invalid("the image is too large to go into the file; share the folder that holds both")
    return text
