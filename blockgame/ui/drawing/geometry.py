"""Boxes and grids on the screen. Views measure in layout units: the window has at least 800×600, with y downwards."""

import math
from functools import lru_cache
from typing import NamedTuple

from .style import ROUNDING_SLACK

LEAST_WIDTH = 800
LEAST_HEIGHT = 600
NARROW_WIDTH = 520.0
"""The least width, in units, of a view that rearranges itself in an upright window."""
_SCALE_STEPS = 20


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center_x(self) -> float:
        return self.x + self.width / 2

    @property
    def center_y(self) -> float:
        return self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centered(self, width: float, height: float) -> "Box":
        return Box(self.center_x - width / 2, self.center_y - height / 2, width, height)

    def split_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(width=width), self._replace(x=self.x + width + gap, width=self.width - width - gap)

    def split_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(height=height), self._replace(y=self.y + height + gap, height=self.height - height - gap)

    def split_page(self, width: float, height: float, gap: float) -> tuple["Box", "Box"]:
        """Split off a box `width` wide on the left or, if this box is upright, one `height` high at the top."""
        return self.split_top(height, gap) if self.is_upright else self.split_left(width, gap)

    @property
    def is_upright(self) -> bool:
        return self.height > self.width

    def split_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self.split_top(self.height - height - gap, gap)

    def below(self, height: float) -> "Box":
        """What is left under a strip along the top."""
        return self.split_top(height)[1]

    def above(self, height: float) -> "Box":
        """What is left over a strip along the bottom."""
        return self.split_bottom(height)[0]

    def beside(self, width: float) -> "Box":
        """What is left to the right of a strip along the left."""
        return self.split_left(width)[1]

    def bottom_strip(self, height: float) -> "Box":
        return self.split_bottom(height)[1]

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        width = (self.width - gap * (count - 1)) / count
        return [self._replace(x=self.x + index * (width + gap), width=width) for index in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        height = (self.height - gap * (count - 1)) / count
        return [self._replace(y=self.y + index * (height + gap), height=height) for index in range(count)]

    def table(self, rows: int, columns: int, gap: float = 0) -> list["Box"]:
        """The cells of a table that fills the box, in reading order."""
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]

    def tiled(self, count: int, gap: float = 0, largest: float = math.inf) -> list["Box"]:
        """`count` squares, as large as fit, in reading order."""
        sides = (min((self.width + gap) / n, (self.height + gap) / math.ceil(count / n)) for n in range(1, count + 1))
        step = min(largest + gap, max(sides, default=1))
        across = max(1, int((self.width + gap) / step + ROUNDING_SLACK))
        slots = (divmod(index, across) for index in range(count))
        return [Box(self.x + column * step, self.y + row * step, step - gap, step - gap) for row, column in slots]

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Metrics(NamedTuple):
    """The size of the window, in the pixels that it really has."""

    pixel_width: int
    pixel_height: int
    scale: float
    """How many pixels one layout unit is."""
    text_scale: float = 1
    """How much larger than usual the player wants small text."""

    @classmethod
    @lru_cache(maxsize=4)
    def of(cls, width: int, height: int, least_width: float = LEAST_WIDTH, text_scale: float = 1) -> "Metrics":
        # In steps, because every new size of type takes several milliseconds to prepare.
        steps = math.floor(_SCALE_STEPS * min(width / least_width, height / LEAST_HEIGHT))
        return cls(width, height, max(1, steps) / _SCALE_STEPS, text_scale)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.pixel_width / self.scale, self.pixel_height / self.scale)

    @property
    def hairline(self) -> float:
        """One unit, in whole pixels. A border of this width is even on all sides, however small the window is."""
        return max(1, round(self.scale)) / self.scale

    def snap(self, length: float) -> float:
        """Round a length down to whole pixels, unless it is less than one."""
        return math.floor(length * self.scale + ROUNDING_SLACK) / self.scale or length


class Grid(NamedTuple):
    """Square cells, counted as the engine counts them: from the bottom left, with y upwards."""

    left: float
    floor: float
    size: float

    @classmethod
    def fitted(cls, metrics: Metrics, area: Box, columns: int, rows: int, largest: float = math.inf) -> "Grid":
        """The largest grid that fits, centred in `area`, with every edge on a pixel."""
        size = metrics.snap(min(area.width / columns, area.height / rows, largest))
        box = area.centered(size * columns, size * rows)
        return cls(metrics.snap(box.x), metrics.snap(box.bottom), size)

    def box(self, x: float, y: float, columns: float = 1, rows: float = 1) -> Box:
        return Box(
            self.left + x * self.size, self.floor - (y + rows) * self.size, columns * self.size, rows * self.size
        )

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        return math.floor((x - self.left) / self.size), math.floor((self.floor - y) / self.size)

    def starting_at(self, x: int, y: int) -> "Grid":
        """The same cells, with the bottom-left one now called (x, y)."""
        return Grid(self.left - x * self.size, self.floor + y * self.size, self.size)
