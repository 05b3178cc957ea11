"""Reading the tile image that a theme names."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from ..config.problems import Invalid, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_SIDE = 512


def read_tile(path: Path) -> "Image":
    from PIL import Image  # slow to import, and few rulesets have a tile

    name = quoted(path.name)
    try:
        if path.is_file():
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(path, formats=("PNG", "JPEG", "BMP", "GIF")) as image,
            ):
                if max(image.size) <= MAX_SIDE:
                    tile: Image.Image = image.convert("RGBA")
                    return tile
                fault = f"{name} is {image.width}×{image.height}, past the limit of {MAX_SIDE}×{MAX_SIDE}"
        else:
            fault = f"there is no image {name} beside this file"
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        fault = f"{name} cannot be read as a PNG, JPEG, BMP or GIF image"
    raise Invalid(fault)
