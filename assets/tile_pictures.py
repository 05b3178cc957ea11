"""Paints the built-in pictures for `theme.tiles`. `make.py` runs it.

No two of a set share a shape, so a player who cannot tell their colours apart can still tell the tiles apart.
"""

import math

from painting import Painting, Point, mix, ring
from PIL import Image

SIDE = 128
INK = "#1c1230"
WHITE = "#ffffff"

_HEART = [
    (64 + 3.7 * 16 * math.sin(t) ** 3, 58 - 3.7 * (13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t)))
    for t in (math.tau * n / 48 for n in range(48))
]
_DROP = [(64.0, 0.0), *ring(64, 77, [50] * 12)[2:11]]
GEMS: dict[str, tuple[str, list[Point]]] = {
    "ruby": ("#e02848", [(26, 6), (102, 6), (122, 26), (122, 102), (102, 122), (26, 122), (6, 102), (6, 26)]),
    "emerald": ("#2cd8a0", [(64, 2), (112, 30), (112, 98), (64, 126), (16, 98), (16, 30)]),
    "sapphire": ("#3468f0", _DROP),
    "citrine": ("#ffe850", [(64, 1), (127, 64), (64, 127), (1, 64)]),
    "amethyst": ("#d8a0ff", [(64, 5), (126, 118), (2, 118)]),
    "amber": ("#f88c20", ring(64, 69, [66, 38] * 5)),
    "aquamarine": ("#78e4ff", [(30, 12), (98, 12), (126, 48), (64, 124), (2, 48)]),
}


def blank() -> Painting:
    return Painting(SIDE, SIDE, "#00000000", fine=4)


def shrunk(points: list[Point], share: float) -> list[Point]:
    x, y = (sum(values) / len(points) for values in zip(*points, strict=True))
    return [(x + (a - x) * share, y + (b - y) * share) for a, b in points]


def gem(color: str, outline: list[Point]) -> Image.Image:
    """A cut stone: a flat table, in a ring of facets that are lit from the upper left."""
    art = blank()
    table = shrunk(outline, 0.54)
    for index, (x, y) in enumerate(outline):
        before = outline[index - 1]
        facing = math.cos(math.atan2(y - before[1], x - before[0]) + 0.6)
        shade = mix(color, WHITE, 0.6 * facing) if facing > 0 else mix(color, INK, -0.55 * facing)
        art.shape([before, (x, y), table[index], table[index - 1]], shade)
        art.shape([before, (x, y), table[index]], mix(shade, color, 0.35))
    heights = [y for _, y in table]
    art.wash((mix(color, WHITE, 0.35), color), min(heights), max(heights), table)
    art.line([*table, table[0]], mix(color, WHITE, 0.55), 1.5)
    art.shape(ring(*min(table, key=sum), [15, 3.5] * 4), WHITE)
    return art.finished()


def eye(art: Painting, x: float, y: float, size: float, tall: float = 1.2) -> None:
    art.oval(x, y, size + 3, INK, size * tall + 3)
    art.oval(x, y, size, WHITE, size * tall)
    inward = (64 - x) / 7
    art.oval(x + inward, y + 2, size * 0.52, INK, size * 0.62)
    art.oval(x + inward - size * 0.2, y - size * 0.15, size * 0.18, WHITE)


def curve(x: float, y: float, wide: float, sag: float) -> list[Point]:
    return [(x + wide * n / 6, y + sag * (1 - (n / 6) ** 2)) for n in range(-6, 7)]


def faces() -> dict[str, Image.Image]:
    """Faces on a transparent ground, to lie on a round tile."""
    arts = {name: blank() for name in ("angry", "happy", "sleepy", "surprised", "cool")}
    angry, happy, sleepy, surprised, cool = arts.values()
    for side in (-1, 1):
        x = 64 + side * 22
        slant = [(64 + side * 6, 62), (64 + side * 42, 44), (64 + side * 41, 66), (64 + side * 28, 76)]
        angry.shape(slant, WHITE)
        angry.oval(64 + side * 23, 63, 7.5, INK)
        angry.line([(64 + side * 5, 59), (64 + side * 43, 40)], INK, 9)
        eye(happy, x, 54, 17, 1.3)
        sleepy.line(curve(x + side * 3, 56, 15, 12), WHITE, 9)
        cool.box(x - 20, 44, 40, 30, INK, 12)
        cool.line([(x - 9, 62), (x - 1, 53)], WHITE, 4)
    angry.line(curve(64, 98, 14, -8), INK, 7)
    happy.line(curve(64, 90, 18, 11), INK, 7)
    sleepy.oval(64, 94, 7, INK, 8)
    eye(surprised, 64, 54, 27, 1)
    surprised.oval(64, 101, 9, INK)
    cool.line([(20, 48), (108, 48)], INK, 9)
    cool.line([(52, 96), (68, 97), (82, 90)], INK, 7)
    return {f"face-{name}": art.finished() for name, art in arts.items()}


def marks() -> dict[str, Image.Image]:
    """Signs that are stamped on a tile, as on a pill."""
    outlines = {"heart": (_HEART, WHITE), "star": (ring(64, 66, [70, 32] * 5), INK), "drop": (_DROP, "#143c88")}
    stamped = {}
    for name, (outline, color) in outlines.items():
        art = blank()
        art.shape(shrunk(outline, 0.54), color + "e0")
        stamped[name] = art.finished()
    return stamped


def tile_pictures() -> dict[str, Image.Image]:
    return {name: gem(*cut) for name, cut in GEMS.items()} | faces() | marks()
