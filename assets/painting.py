"""A few brushes over Pillow, for the scripts that paint the built-in scenes, cards and tiles."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

Point = tuple[float, float]
_GLOW_REDUCTION = 8


def mix(one: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def ring(x: float, y: float, radii: Sequence[float], turn: float = 0) -> list[Point]:
    """Points at equal angles round a centre, clockwise from the top. `turn` is in degrees."""
    angles = (math.radians(turn) + math.tau * index / len(radii) for index in range(len(radii)))
    return [(x + far * math.sin(angle), y - far * math.cos(angle)) for far, angle in zip(radii, angles, strict=True)]


class Painting:
    """A picture that is painted `fine` times too large and then shrunk, which smooths its edges."""

    def __init__(self, width: int, height: int, ground: str = "black", fine: float = 2, seed: int = 1) -> None:
        self.width = width
        self.height = height
        self.fine = fine
        self.roll = random.Random(seed)
        mode = "RGBA" if len(ImageColor.getrgb(ground)) > len("RGB") else "RGB"
        self.image = Image.new(mode, (round(width * fine), round(height * fine)), ground)
        self._pen = ImageDraw.Draw(self.image, "RGBA")

    def finished(self) -> Image.Image:
        return self.image.resize((self.width, self.height), Image.Resampling.LANCZOS)

    def shape(self, points: Sequence[Point], color: str) -> None:
        self._pen.polygon(self._scaled(points), color)

    def box(self, x: float, y: float, width: float, height: float, color: str, radius: float = 0) -> None:
        self._pen.rounded_rectangle(self._scaled([(x, y), (x + width, y + height)]), int(radius * self.fine), color)

    def oval(self, x: float, y: float, across: float, color: str, up: float | None = None) -> None:
        up = up or across
        self._pen.ellipse(self._scaled([(x - across, y - up), (x + across, y + up)]), color)

    def line(self, points: Sequence[Point], color: str, width: float) -> None:
        self._pen.line(self._scaled(points), color, max(1, round(width * self.fine)), "curve")
        for x, y in (points[0], points[-1]):
            self.oval(x, y, width / 2, color)

    def wash(self, colors: Sequence[str], top: float, bottom: float, outline: Sequence[Point] = ()) -> None:
        """Fill the height from `top` to `bottom` with a gradient, or only the part of it inside `outline`."""
        stops = Image.new("RGB", (1, len(colors)))
        stops.putdata([ImageColor.getrgb(color) for color in colors])
        size = self.image.width, round((bottom - top) * self.fine)
        column = stops.resize((1, size[1]), Image.Resampling.BILINEAR, (0, 0.5, 1, len(colors) - 0.5))
        mask = Image.new("L", size, 0 if outline else 255)
        if outline:
            ImageDraw.Draw(mask).polygon(self._scaled([(x, y - top) for x, y in outline]), 255)
        self.image.paste(column.resize(size, Image.Resampling.NEAREST), (0, round(top * self.fine)), mask)

    @contextmanager
    def light(self, reach: float, *, is_sharp: bool = False) -> Iterator["Painting"]:
        """Whatever is painted inside the `with` block shines, blurred by `reach`. With `is_sharp`, it is seen too."""
        lamp = Painting(self.width, self.height, fine=self.fine)
        lamp.roll = self.roll
        yield lamp
        blur = ImageFilter.GaussianBlur(reach * self.fine / _GLOW_REDUCTION)
        halo = lamp.image.reduce(_GLOW_REDUCTION).filter(blur).resize(self.image.size, Image.Resampling.BICUBIC)
        self.image.paste(ImageChops.screen(self.image, ImageChops.lighter(halo, lamp.image) if is_sharp else halo))

    def glow(self, x: float, y: float, radius: float, color: str) -> None:
        with self.light(radius / 2) as lamp:
            lamp.oval(x, y, radius, color)

    def stars(self, count: int, bottom: float, color: str = "#dfe6ffb0") -> None:
        for _ in range(count):
            x, y = self.roll.uniform(0, self.width), self.roll.triangular(0, bottom, 0)
            self.oval(x, y, self.roll.choice((0.7, 0.7, 1, 1.6)), color)

    def hills(self, level: float, rise: float, colors: Sequence[str], length: float = 200) -> list[Point]:
        """Paint rolling ground down to the picture's foot, and return the points of its ridge."""
        waves = [(self.roll.uniform(0, math.tau), length / part, rise / part**1.3) for part in (1, 2.3)]
        ridge = [
            (float(x), level + sum(size * math.sin(x / wave + start) for start, wave, size in waves))
            for x in range(0, self.width + 1, 4)
        ]
        self.ground(ridge, colors)
        return ridge

    def ground(self, ridge: Sequence[Point], colors: Sequence[str]) -> None:
        outline = [(ridge[0][0], self.height), *ridge, (ridge[-1][0], self.height)]
        self.wash(colors, min(y for _, y in ridge), self.height, outline)

    def place(self, picture: Image.Image, x: float, y: float, width: float, turn: float = 0) -> None:
        """Lay a picture with its centre at x and y, turned anticlockwise by `turn` degrees."""
        size = round(width * self.fine), round(width * self.fine * picture.height / picture.width)
        laid = picture.resize(size, Image.Resampling.LANCZOS).rotate(turn, Image.Resampling.BICUBIC, expand=True)
        self.image.paste(laid, (round(x * self.fine - laid.width / 2), round(y * self.fine - laid.height / 2)), laid)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self.fine, y * self.fine) for x, y in points]
