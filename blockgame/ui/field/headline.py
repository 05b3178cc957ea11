"""The large words in the well that name a big clear. They lie under the cells, and so hide none."""

from ...engine.rules.declare import Color
from ...engine.rules.theme import ThemeRules
from ..clear_size import Size
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.text.fonts import lettering_of
from ..window import GameWindow

LETTER_SIZE = style.HEADLINE
"""The words are painted at this one size and then zoomed, since letters of each new size take time to make."""
_SECONDS = {Size.BIG: 1.0, Size.HUGE: 1.6}
_WIDTH_SHARES = {Size.BIG: 0.68, Size.HUGE: 0.94}
_LINE_SHARES = {Size.BIG: 0.11, Size.HUGE: 0.2}
"""The most that a line takes of the well's height."""
_DOWN_THE_WELL = 0.34
_LEADING = 0.98
_POP_SECONDS = 0.16
_POP = 0.35
_DRIFT = 0.05
_FADING_SECONDS = 0.3


class Headline:
    def __init__(self) -> None:
        self.canvas = Canvas(smooth=True, in_play=True)
        self._lines: list[str] = []
        self._size = Size.BIG
        self._began = 0.0

    def show(self, lines: list[str], size: Size, now: float) -> None:
        self._lines = [line.upper() for line in lines]
        self._size = size
        self._began = now

    def clear(self) -> None:
        self._lines = []

    def draw(self, window: GameWindow, well: Box, theme: ThemeRules) -> None:
        age = max(0, window.now() - self._began)
        left = _SECONDS[self._size] - age
        if not self._lines or left <= 0:
            return
        opacity = min(1, left / _FADING_SECONDS) * window.settings.display.effects / 100
        middle = Box(well.center_x, well.y + well.height * _DOWN_THE_WELL, 0, 0)
        self.canvas.lettering = lettering_of(theme)
        with self.canvas.painting(window.metrics) as canvas:
            width = max(1, *(canvas.width_of(line, LETTER_SIZE, bold=True) for line in self._lines))
            canvas.reuse(_paint_lines, self._lines, middle, self._size.color(theme), opacity)
        fitting = min(
            well.width * _WIDTH_SHARES[self._size] / width, well.height * _LINE_SHARES[self._size] / LETTER_SIZE
        )
        pop = 1 - _POP * (1 - min(1, age / _POP_SECONDS)) ** 2
        with window.zoomed(middle.x, middle.y, fitting * pop * (1 + _DRIFT * age / _SECONDS[self._size])):
            canvas.draw()


def _paint_lines(canvas: Canvas, lines: list[str], middle: Box, color: Color, opacity: float) -> None:
    for index, line in enumerate(lines):
        y = middle.y + (index - (len(lines) - 1) / 2) * LETTER_SIZE * _LEADING
        canvas.text(line, middle.x, y, LETTER_SIZE, color, align="center", bold=True, opacity=opacity)
