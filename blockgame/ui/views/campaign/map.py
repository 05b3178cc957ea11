"""Draws a campaign as a railway map: a coloured line for each branch, and a station for each step."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from ....engine.rules.declare import Color
from ....loader.campaign.reading import Step
from ....play.campaign.progress import Progress
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import paint_medal
from .layout import CampaignLayout

_COLORS = (
    (63, 200, 228),
    (242, 207, 70),
    (240, 150, 72),
    (177, 124, 232),
    (110, 150, 250),
    (118, 212, 140),
    (244, 108, 116),
    (236, 132, 200),
)
_NAMES_WIDTH = 96
_TRUNK_WIDTH = 14
_LEAST_COLUMN = 62
_WIDEST_COLUMN = 130
_LEAST_ROW = 42
_HIGHEST_ROW = 84
_LABEL_HEIGHT = 16
_STATION = 22
_RIM = 3
_TRACK = 4
_GLOWS = ((10, 0.14), (6, 0.3))
"""The halos around the next step's station: how far each reaches, and its opacity."""
_UNTRAVELLED = 0.3
"""How much of its colour a line keeps where the player has not yet passed the step before."""
_LANE_OPACITY = 0.7
_TICK = ((0.27, 0.52), (0.44, 0.69), (0.74, 0.35))
"""The points of the tick on a passed station, as fractions of the station's size."""
_SCROLL_BAR = 3


def most_columns(width: float) -> int:
    return max(1, int((width - _NAMES_WIDTH - _TRUNK_WIDTH) // _LEAST_COLUMN))


def branch_color(progress: Progress, branch: str) -> Color:
    return _COLORS[list(progress.campaign.branches).index(branch) % len(_COLORS)]


class Map:
    """A campaign's map, laid out in one box. If not all rows fit, it is scrolled to start at `first_row`."""

    def __init__(self, progress: Progress, box: Box, chosen: Step, first_row: int) -> None:
        self._progress = progress
        self._box = box
        self._chosen = chosen
        self._colors = {branch: branch_color(progress, branch) for branch in progress.campaign.branches}
        self.layout = CampaignLayout(progress.campaign, most_columns(box.width))
        count = min(len(self.layout.rows), max(1, int(box.height // _LEAST_ROW)))
        row = self.layout.places[chosen.key].row
        self.first_row = max(min(first_row, row, len(self.layout.rows) - count), row - count + 1)
        self._in_sight = range(self.first_row, self.first_row + count)
        self._row_height = min(box.height / count, _HIGHEST_ROW)
        self._left = box.x + _NAMES_WIDTH + _TRUNK_WIDTH
        self._column_width = min((box.right - self._left) / self.layout.columns, _WIDEST_COLUMN)

    def paint(self, canvas: Canvas, choose: Callable[[Step], None], play: Callable[[Step], None]) -> None:
        for row in self._in_sight:
            self._paint_lane(canvas, row)
        canvas.plate(self._cell(self._chosen).inset(1, 2), style.RAISED)
        steps = self._progress.campaign.steps
        for step in steps.values():
            for earlier in step.after:
                self._paint_link(canvas, steps[earlier], step)
        for row in self._in_sight:
            for step in self.layout.rows[row]:
                self._paint_station(canvas, step)
                canvas.spot(self._cell(step), partial(play, step), partial(choose, step))
        if len(self._in_sight) < len(self.layout.rows):
            share = self._box.height / len(self.layout.rows)
            top = self._box.y + self.first_row * share
            canvas.rect(
                Box(self._box.right + style.TILE_GAP, top, _SCROLL_BAR, len(self._in_sight) * share), style.LINE
            )

    def _lane(self, row: int) -> Box:
        return self._box._replace(y=self._box.y + (row - self.first_row) * self._row_height, height=self._row_height)

    def _cell(self, step: Step) -> Box:
        row, column = self.layout.places[step.key]
        return self._lane(row)._replace(x=self._left + column * self._column_width, width=self._column_width)

    def _station(self, step: Step) -> Box:
        cell = self._cell(step)
        return cell.centered(_STATION, _STATION + _LABEL_HEIGHT)._replace(height=_STATION)

    def _paint_lane(self, canvas: Canvas, row: int) -> None:
        lane = self._lane(row)
        first = self.layout.rows[row][0]
        canvas.plate(lane.inset(0, 2), style.PANEL, _LANE_OPACITY)
        steps = self._progress.campaign.branches[first.branch]
        if first != steps[0] and row != self.first_row:
            return
        name = self._progress.campaign.shown(first.branch)
        passed = sum(step.key in self._progress.passed for step in steps)
        x = lane.x + style.WIDE_GAP
        y = self._station(first).center_y
        room = _NAMES_WIDTH - style.WIDE_GAP - style.TILE_GAP
        size = canvas.size_to_fit(name, room, style.BODY, bold=True)
        canvas.text(name, x, y, size, self._colors[first.branch], bold=True, width=room)
        canvas.text(f"{passed} / {len(steps)}", x, y + _LABEL_HEIGHT + 2, style.SMALL, style.MUTED)

    def _paint_link(self, canvas: Canvas, earlier: Step, step: Step) -> None:
        """Paint the line from a step to one that follows it.

        Neighbours in a row are joined straight. Any other line runs between the rows, and down the left edge to the
        start of a row. To avoid a tangle, a line into the middle of a row is drawn only for the chosen step.
        """
        start, end = self._station(earlier), self._station(step)
        from_place, to_place = self.layout.places[earlier.key], self.layout.places[step.key]
        color = self._colors[step.branch]
        if earlier.key not in self._progress.passed:
            color = style.blend(style.PANEL, color, _UNTRAVELLED)
        if from_place == (to_place.row, to_place.column - 1):
            self._paint_track(canvas, [(start.center_x, start.center_y), (end.center_x, end.center_y)], color)
        elif to_place.column == 0 or step == self._chosen:
            cell = self._cell(earlier)
            out_x = cell.right - _TRACK
            in_x = self._cell(step).x - (_TRUNK_WIDTH / 2 if to_place.column == 0 else 0)
            trunk = [(out_x, start.center_y), (out_x, cell.bottom), (in_x, cell.bottom), (in_x, end.center_y)]
            source = self._colors[earlier.branch]
            if earlier.key not in self._progress.passed:
                source = style.blend(style.PANEL, source, _UNTRAVELLED)
            self._paint_track(canvas, [(in_x, end.center_y), (end.center_x, end.center_y)], color)
            self._paint_track(canvas, [(start.center_x, start.center_y), *trunk], source)

    def _paint_track(self, canvas: Canvas, corners: list[tuple[float, float]], color: Color) -> None:
        """Paint horizontal and vertical segments through `corners`, clipped at the map's top and bottom."""
        for (x1, y1), (x2, y2) in pairwise(corners):
            top = max(min(y1, y2), self._box.y)
            bottom = min(max(y1, y2), self._box.bottom)
            if top <= bottom:
                stretch = Box(min(x1, x2), top, abs(x2 - x1), bottom - top)
                canvas.rect(stretch.inset(-_TRACK / 2), color)

    def _paint_station(self, canvas: Canvas, step: Step) -> None:
        progress = self._progress
        station = self._station(step)
        color = self._colors[step.branch]
        is_next = step == progress.next_step
        is_passed = step.key in progress.passed
        if is_next:
            for reach, opacity in _GLOWS:
                canvas.disc(station.inset(-reach), color, opacity)
        if is_passed and progress.medals[step.key]:
            paint_medal(canvas, station.inset(-2), progress.medals[step.key])
        elif is_passed:
            canvas.disc(station, color)
            canvas.line([(station.x + x * _STATION, station.y + y * _STATION) for x, y in _TICK], style.PANEL, _RIM)
        else:
            canvas.disc(station, color if is_next else style.blend(style.PANEL, color, 2 * _UNTRAVELLED))
            canvas.disc(station.inset(_RIM), style.WHITE if is_next else style.BACKGROUND)
        cell = self._cell(step)
        ink = style.TEXT if is_next or is_passed or step == self._chosen else style.MUTED
        title = progress.campaign.shown(step.title)
        y = station.bottom + _LABEL_HEIGHT / 2 + 2
        room = cell.width - style.TILE_GAP
        canvas.text(
            title, cell.center_x, y, canvas.size_to_fit(title, room, style.SMALL), ink, align="center", width=room
        )
