"""Reading colours, telling them apart, and choosing new ones."""

import colorsys
import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from ..config.notation import lookalike_error
from ..config.problems import Invalid, closest, quoted
from ..engine.rules.declare import Color
from ..language import tr

ALIKE = 0.045
"""Two colours whose `distance` is less than this are hard to tell apart in play."""
_FIRST_GAP = 0.12
_GAP_SHRINKAGE = 0.97
_COLORS_COMPARED = 60


def read_color(value: object) -> Color:
    advice = tr('write "#rgb", "#rrggbb" or a CSS name such as "tomato"')
    if not isinstance(value, str):
        raise Invalid(tr("this is not a colour; {advice}", advice=advice))
    text = value.strip().lower()
    if re.fullmatch(r"#([0-9a-f]{3}){1,2}", text):
        digits = text.removeprefix("#")
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        red, green, blue = bytes.fromhex(digits)
        return red, green, blue
    from PIL import ImageColor  # slow to import, and most files name no colour

    name = re.sub(r"[\s_-]", "", text)
    if name not in ImageColor.colormap:
        match = closest(name, ImageColor.colormap, 0.7)
        advice = tr("did you mean {match}?", match=quoted(match)) if match else advice
        raise Invalid(
            tr("{value} is not a colour; {advice}", value=quoted(value), advice=lookalike_error(value) or advice)
        )
    red, green, blue = ImageColor.getrgb(name)[:3]
    return red, green, blue


def hex_color(color: Color) -> str:
    return "#" + bytes(color).hex()


@lru_cache(maxsize=2048)
def _oklab(color: Color) -> tuple[float, float, float]:
    """Björn Ottosson's Oklab, in which distance follows what the eye sees."""
    r, g, b = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color)
    long = math.cbrt(0.41222 * r + 0.53633 * g + 0.05145 * b)
    medium = math.cbrt(0.21190 * r + 0.68070 * g + 0.10740 * b)
    short = math.cbrt(0.08830 * r + 0.28172 * g + 0.62998 * b)
    return (
        0.21045 * long + 0.79362 * medium - 0.00407 * short,
        1.97800 * long - 2.42859 * medium + 0.45059 * short,
        0.02590 * long + 0.78277 * medium - 0.80868 * short,
    )


def distance(one: Color, other: Color) -> float:
    """How different two colours look: 0 for the same, and 1 from black to white."""
    return math.dist(_oklab(one), _oklab(other))


def fresh_colors(taken: Iterable[Color]) -> Iterator[Color]:
    """Generate bright colours without end. Each differs as much as it can from `taken` and from the earlier ones."""
    used = list(taken)
    gap = _FIRST_GAP
    for index in count():
        # Steps of irrational size never come back to the same hue or lightness.
        hue = (0.53 + index * 0.381966) % 1
        lightness = 0.45 + (0.4 + index * 0.7549) % 1 * 0.33
        shade = colorsys.hls_to_rgb(hue, lightness, 0.75)
        color = round(shade[0] * 255), round(shade[1] * 255), round(shade[2] * 255)
        if all(distance(color, other) > gap for other in used[-_COLORS_COMPARED:]):
            used.append(color)
            yield color
        else:
            gap *= _GAP_SHRINKAGE
