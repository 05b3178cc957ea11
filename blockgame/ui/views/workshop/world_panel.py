"""The page for the board's size and the gravity curve."""

import math
from functools import partial

from ....authoring.describe import gravity_steps
from ....authoring.workshop import world
from ....authoring.workshop.document import Document
from ....authoring.workshop.formula_field import FormulaField
from ....engine.rules.declare import Key
from ....language import tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box, Grid
from ...drawing.pieces import LARGEST_CELL, paint_well
from ...drawing.plot import Plot
from ...drawing.widgets import Item, Menu, paint_caption
from .formula_prompt import FormulaPrompt
from .panel import Command, Panel, Show, up_and_down

# The lowest and highest speeds on the plot, in rows per frame.
_SLOWEST = 1 / 240
_FASTEST = 20
_TICKS = (1, 10, 100, 1000)
_NUDGE = 1.12
_MOST_STEPS_ACROSS = 100

_BOARD_WIDTH = 230
_UPRIGHT_BOARD_SHARE = 0.45
_SIZES_HEIGHT = 2 * style.PROPERTY_ROW
_Y_AXIS_WIDTH = 44
_WORDS_HEIGHT = 44
_SPEED_MIDDLE = 10
_FORMULA_MIDDLE = 32
_POINT_RADIUS = 3
_CURRENT_POINT_RADIUS = 5


class WorldPanel(Panel):
    def __init__(self, document: Document, show: Show) -> None:
        self._document = document
        self._show = show
        self._cursor = 0
        self._sizes = Menu(self._size_items, dial_width=style.PROPERTY_DIAL_WIDTH)
        self.plot = Plot(Box(0, 0, 1, 1), (0, 0), (1, 1))
        self._stroke: dict[int, float] = {}
        """The curve that is being drawn, as a height on the plot for each level. It is written on release."""

    def commands(self) -> list[Command]:
        remove = partial(world.remove_point, self._document, self._level)
        return [
            Command("← →", tr("Level"), {"LEFT": partial(self._move, -1), "RIGHT": partial(self._move, 1)}),
            Command("↑", tr("Faster"), {"UP": partial(self._scale, _NUDGE)}),
            Command("↓", tr("Slower"), {"DOWN": partial(self._scale, 1 / _NUDGE)}),
            Command("V", tr("Type a value or formula"), {"V": self._type}),
            Command("Del", tr("Remove the point"), {"DELETE": remove, "BACKSPACE": remove}),
            Command("W", tr("Wider (Shift: narrower)"), up_and_down("W", partial(self._resize, "width"))),
            Command("H", tr("Higher (Shift: lower)"), up_and_down("H", partial(self._resize, "height"))),
        ]

    def point(self, x: float, y: float, *, primary: bool, dragging: bool) -> None:
        box, (_, low), (_, high) = self.plot
        if not dragging:
            self._stroke = {}
        if not self._stroke and (dragging or not primary or not box.inset(-style.SECTION_GAP).contains(x, y)):
            return
        previous = self._level
        self._cursor = self._level_at(x)
        level = self._level
        height = low + max(0, min((box.bottom - y) / box.height, 1)) * (high - low)
        if self._stroke:  # a quick drag skips levels
            start = self._stroke[previous]
            for between in range(min(previous, level) + 1, max(previous, level)):
                self._stroke[between] = start + (height - start) * (between - previous) / (level - previous)
        self._stroke[level] = height

    def release(self) -> None:
        stroke, self._stroke = self._stroke, {}
        if stroke:
            world.draw_curve(self._document, {level: math.exp(height) for level, height in stroke.items()})

    def paint(self, canvas: Canvas, box: Box) -> None:
        board = self._document.rules.board
        left, right = box.split_page(_BOARD_WIDTH, box.height * _UPRIGHT_BOARD_SHARE, style.GUTTER)
        sizes, picture = paint_caption(canvas, left, tr("Board")).split_top(_SIZES_HEIGHT, style.GAP)
        if self._document.loaded.stack.named[0].header.kind != "game":
            note = tr("What you change on this page goes with the file, and overrides any game that it is used on.")
            picture = canvas.paragraph(note, picture, style.SMALL, style.WARNING).below(style.GAP)
        self._sizes.paint(canvas, sizes, style.PROPERTY_ROW, focused=False)
        grid = Grid.fitted(canvas.metrics, picture.inset(style.FRAME), board.width, board.height, LARGEST_CELL)
        canvas.outline(paint_well(canvas, grid, board.width, board.height), style.LINE, style.FRAME)
        self._paint_gravity(
            canvas, paint_caption(canvas, right, tr("Gravity in rows a second; drag to draw the curve"))
        )

    def _paint_gravity(self, canvas: Canvas, box: Box) -> None:
        rules = self._document.rules
        level = self._level
        levels = rules.levels
        fps = float(rules.timing.fps)
        chart, words = box.split_bottom(_WORDS_HEIGHT, style.GUTTER)
        self.plot = plot = Plot(
            chart.beside(_Y_AXIS_WIDTH).inset(style.TILE_GAP, style.SMALL_GAP),
            (levels.start, math.log(_SLOWEST)),
            (max(levels.max, levels.start), math.log(_FASTEST)),
        )
        canvas.rect(plot.box.inset(-style.TILE_GAP), style.PANEL)
        ticks = [(math.log(rows / fps), f"{rows:,}") for rows in _TICKS if _SLOWEST <= rows / fps <= _FASTEST]
        plot.paint_axes(canvas, lambda at: tr("level {level}", level=round(at)), ticks)
        canvas.rect(plot.box._replace(x=plot.to_screen((level, 0))[0], width=1), style.MUTED)
        steps = [(at, _height(speed)) for at, speed in gravity_steps(rules)]
        plot.paint_steps(canvas, [*steps, (levels.max, steps[-1][1])], style.LINE if self._stroke else style.ACCENT)
        canvas.line(map(plot.to_screen, sorted(self._stroke.items())), style.WHITE)
        for at in world.gravity_points(rules):
            if levels.start <= at <= levels.max and not self._stroke:
                x, y = plot.to_screen((at, _height(float(rules.rows_per_frame(at)))))
                point = Box(x, y, 0, 0)
                if at == level:
                    canvas.rect(point.inset(-_CURRENT_POINT_RADIUS), style.WHITE)
                else:
                    canvas.rect(point.inset(-_POINT_RADIUS), style.ACCENT)
        unit, curve = rules.gravity_curve
        speed = (math.exp(self._stroke[level]) if level in self._stroke else float(rules.rows_per_frame(level))) * fps
        canvas.text(
            tr("Level {level}: {speed} rows a second", level=level, speed=f"{speed:,.2f}"),
            words.x,
            words.y + _SPEED_MIDDLE,
            bold=True,
        )
        written = f"{unit} = {curve.formula_at(level).text}"
        size = canvas.size_to_fit(written, words.width, style.BODY)
        canvas.text(written, words.x, words.y + _FORMULA_MIDDLE, size, style.MUTED, width=words.width)
        canvas.spot(words, self._type)

    @property
    def _level(self) -> int:
        levels = self._document.rules.levels
        return max(levels.start, min(self._cursor, levels.max))

    def _level_at(self, x: float) -> int:
        """Return the level at `x` on the plot. Snap to a nearby point, which could be too hard to hit exactly."""
        for level in world.gravity_points(self._document.rules):
            point_x, _ = self.plot.to_screen((level, 0))
            if abs(point_x - x) < _CURRENT_POINT_RADIUS:
                return level
        box, (first, _), (last, _) = self.plot
        return round(first + (x - box.x) / box.width * (last - first))

    def _size_items(self) -> list[Item]:
        board = self._document.rules.board
        return [
            Item(tr("Width"), value=str(board.width), adjust=partial(self._resize, "width"), key="W"),
            Item(tr("Height"), value=str(board.height), adjust=partial(self._resize, "height"), key="H"),
        ]

    def _resize(self, key: str, step: int) -> None:
        world.set_board(self._document, key, getattr(self._document.rules.board, key) + step)

    def _move(self, step: int) -> None:
        levels = self._document.rules.levels
        stride = max(1, (levels.max - levels.start) // _MOST_STEPS_ACROSS)
        target = self._level + step * stride
        # Stop at any point on the way, or a long stride could never reach it.
        passed = [at for at in world.gravity_points(self._document.rules) if 0 < (at - self._level) * step < stride]
        self._cursor = min([*passed, target], key=lambda at: at * step)

    def _scale(self, factor: float) -> None:
        now = float(self._document.rules.rows_per_frame(self._level))
        speed = max(_SLOWEST, min(math.exp(_height(now)) * factor, _FASTEST))
        if (speed > now) == (factor > 1):  # clamping a speed from off the plot must not reverse the change
            world.set_speed(self._document, self._level, speed)

    def _type(self) -> None:
        unit, curve = self._document.rules.gravity_curve
        level = self._level
        field = FormulaField(
            self._document, ("gravity", unit), Key(""), partial(world.type_point, level), is_curve=True
        )
        title = tr("{unit} from level {level}", unit=unit, level=level)
        self._show(FormulaPrompt(title, curve.formula_at(level).text, field))


def _height(rows_per_frame: float) -> float:
    return math.log(max(_SLOWEST, min(rows_per_frame, _FASTEST)))
