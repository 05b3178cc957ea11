"""Draws a campaign as a journey: each row is a landscape, with a trail from one step's cover to the next."""

import math
from collections.abc import Callable
from functools import partial

from ....engine.rules.declare import Color
from ....loader.campaign.reading import Step
from ....play.campaign.progress import Progress
from ...drawing import shapes, style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import paint_medal
from ..home.card_art import paint_file, paint_picture
from ..home.samples import Sample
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
_SIGN_WIDTH = 96
_SIGN_HEIGHT = 42
_POST = 5
_WOOD = (74, 50, 36)
_LEAST_COLUMN = 80
_LEAST_ROW = 90
_HIGHEST_ROW = 150
_LABEL_HEIGHT = 18
_COVER_SHARE = 0.56
"""The side of a step's cover, as a fraction of its row's height."""
_WINDING = 0.06
"""How far the steps of a row go up and down, as a fraction of its height."""
_HORIZON = 0.74
"""How far down a scene a row is cut from it, from 0 to 1."""
_RIM = 2
_CURSOR = 3
_BADGE = 22
_STONE = 5
_STONES_APART = 11
_TRAIL_SAG = 9
_UNTRAVELLED = 0.55
"""The opacity of a trail that the player has not yet reached."""
_PLATE_OPACITY = 0.85
_TICK = ((0.27, 0.52), (0.44, 0.69), (0.74, 0.35))
"""The points of the tick on a passed step, as fractions of its badge's size."""
_SCROLL_BAR = 3


def most_columns(width: float) -> int:
    return max(1, int((width - _SIGN_WIDTH - style.GAP) // _LEAST_COLUMN))


def branch_color(progress: Progress, branch: str) -> Color:
    return _COLORS[list(progress.campaign.branches).index(branch) % len(_COLORS)]


class Map:
    """A campaign's map, laid out in one box. If not all rows fit, it is scrolled to start at `first_row`."""

    def __init__(
        self, progress: Progress, box: Box, chosen: Step, first_row: int, sample_of: Callable[[Step], Sample | None]
    ) -> None:
        self._progress = progress
        self._box = box
        self._chosen = chosen
        self._sample_of = sample_of
        self._colors = {branch: branch_color(progress, branch) for branch in progress.campaign.branches}
        self.layout = CampaignLayout(progress.campaign, most_columns(box.width))
        count = min(len(self.layout.rows), max(1, int(box.height // _LEAST_ROW)))
        row = self.layout.places[chosen.key].row
        self.first_row = max(min(first_row, row, len(self.layout.rows) - count), row - count + 1)
        self._in_sight = range(self.first_row, self.first_row + count)
        self._row_height = min(box.height / count, _HIGHEST_ROW)

    def paint(self, canvas: Canvas, choose: Callable[[Step], None], play: Callable[[Step], None]) -> None:
        for row in self._in_sight:
            self._paint_landscape(canvas, row)
        steps = [step for row in self._in_sight for step in self.layout.rows[row]]
        for step in steps:
            state = canvas.metrics, self._box, self.first_row, self._progress, step == self._chosen
            canvas.part(f"trails {step.key}", state, partial(self._paint_trails_to, canvas, step))
        for row in self._in_sight:
            self._paint_sign(canvas, row)
        for step in steps:
            self._paint_step(canvas, step)
            canvas.spot(self._cell(step), partial(play, step), partial(choose, step))
        if len(self._in_sight) < len(self.layout.rows):
            share = self._box.height / len(self.layout.rows)
            bar = self._box._replace(x=self._box.right + style.GAP, width=_SCROLL_BAR)
            canvas.rect(bar, style.RAISED)
            canvas.rect(bar._replace(y=bar.y + self.first_row * share, height=len(self._in_sight) * share), style.MUTED)

    def _lane(self, row: int) -> Box:
        return self._box._replace(y=self._box.y + (row - self.first_row) * self._row_height, height=self._row_height)

    def _cell(self, step: Step) -> Box:
        row, column = self.layout.places[step.key]
        lane = self._lane(row).beside(_SIGN_WIDTH + style.GAP)
        width = lane.width / len(self.layout.rows[row])
        return Box(lane.x + column * width, lane.y, width, lane.height)

    def _cover(self, step: Step) -> Box:
        cell = self._cell(step)
        side = min(cell.height * _COVER_SHARE, cell.width - style.NARROW_GUTTER)
        cover = cell.centered(side, side + _LABEL_HEIGHT)._replace(height=side)
        sway = 1 if sum(self.layout.places[step.key]) % 2 else -1
        return cover._replace(y=cover.y + sway * cell.height * _WINDING)

    def _sign(self, row: int) -> Box:
        return self._lane(row).beside(style.GAP)._replace(width=_SIGN_WIDTH).centered(_SIGN_WIDTH, _SIGN_HEIGHT)

    def _paint_landscape(self, canvas: Canvas, row: int) -> None:
        """Fill a row with the scene of its branch's first step, or with the branch's colour if that step has none."""
        lane = self._lane(row).above(_RIM)
        first = self._progress.campaign.branches[self.layout.rows[row][0].branch][0]
        canvas.rect(lane, style.PANEL)
        sample = self._sample_of(first)
        if not (sample and sample.game and paint_file(canvas, lane, sample.game.rules.theme.scene, _HORIZON)):
            canvas.sprite(shapes.fade("down"), lane, self._colors[first.branch], 1 - _UNTRAVELLED)

    def _paint_sign(self, canvas: Canvas, row: int) -> None:
        """Paint a signpost with the name of a row's branch, and how many of its steps are passed."""
        branch = self.layout.rows[row][0].branch
        sign = self._sign(row)
        foot = self._lane(row).bottom - _RIM
        canvas.rect(Box(sign.center_x - _POST / 2, sign.y, _POST, foot - sign.y), _WOOD)
        canvas.plate(sign, _WOOD)
        canvas.plate(sign.inset(_RIM), style.PANEL, rounding=style.ROUNDING - _RIM)
        upper, lower = sign.inset(style.SMALL_GAP, style.TILE_GAP).rows(2)
        name = self._progress.campaign.shown(branch)
        size = canvas.size_to_fit(name, upper.width, style.BODY, bold=True)
        color = self._colors[branch]
        canvas.text(name, upper.center_x, upper.center_y, size, color, align="center", bold=True, width=upper.width)
        steps = self._progress.campaign.branches[branch]
        passed = sum(step.key in self._progress.passed for step in steps)
        canvas.text(
            f"{passed} / {len(steps)}", lower.center_x, lower.center_y, style.SMALL, style.MUTED, align="center"
        )

    def _paint_trails_to(self, canvas: Canvas, step: Step) -> None:
        """Paint the trails that lead to a step: from its neighbour, or from the signpost if it starts a row.

        To avoid a tangle, a trail from anywhere else is drawn only for the chosen step.
        """
        row, column = self.layout.places[step.key]
        passed = self._progress.passed
        if column == 0:
            self._paint_trail(canvas, self._sign(row), step, passed.issuperset(step.after))
        for key in step.after:
            place = self.layout.places[key]
            if place == (row, column - 1) or (column and step == self._chosen and place.row in self._in_sight):
                self._paint_trail(canvas, self._cover(self._progress.campaign.steps[key]), step, key in passed)

    def _paint_trail(self, canvas: Canvas, start: Box, step: Step, is_reached: bool) -> None:
        end = self._cover(step)
        across, down = end.center_x - start.center_x, end.center_y - start.center_y
        stones = int(math.hypot(across, down) // _STONES_APART)
        color, opacity = (self._colors[step.branch], 1) if is_reached else (style.WHITE, _UNTRAVELLED)
        for number in range(1, stones):
            share = number / stones
            y = start.center_y + down * share + _TRAIL_SAG * math.sin(share * math.tau) * (-1 if down > 0 else 1)
            stone = Box(start.center_x + across * share, y, 0, 0)
            if is_reached:
                canvas.disc(stone.inset(-_STONE / 2 - _RIM), style.BACKGROUND)
            canvas.disc(stone.inset(-_STONE / 2), color, opacity)

    def _paint_step(self, canvas: Canvas, step: Step) -> None:
        progress = self._progress
        cover = self._cover(step)
        color = self._colors[step.branch]
        is_next = step == progress.next_step
        is_chosen = step == self._chosen
        if is_next:
            canvas.sprite(shapes.glow(), cover.inset(-cover.width * _COVER_SHARE), color)
        if is_chosen:
            canvas.plate(cover.inset(-_RIM - _CURSOR), style.WHITE)
        is_lit = is_next or step.key in progress.passed
        canvas.plate(cover.inset(-_RIM), color if is_lit else style.BACKGROUND, rounding=_CURSOR)
        canvas.rect(cover, style.PANEL)
        if sample := self._sample_of(step):
            state = canvas.metrics, cover, sample
            canvas.part(f"step {step.key}", state, partial(paint_picture, canvas, cover, sample))
        badge = Box(cover.right, cover.y + _CURSOR, 0, 0).inset(-_BADGE / 2)
        if step.key in progress.passed and progress.medals[step.key]:
            paint_medal(canvas, badge, progress.medals[step.key])
        elif step.key in progress.passed:
            canvas.disc(badge, color)
            canvas.line([(badge.x + x * _BADGE, badge.y + y * _BADGE) for x, y in _TICK], style.PANEL, _CURSOR)
        self._paint_label(canvas, step, color if is_next else style.WHITE if is_chosen else None)

    def _paint_label(self, canvas: Canvas, step: Step, highlight: Color | None) -> None:
        cover = self._cover(step)
        title = self._progress.campaign.shown(step.title)
        room = self._cell(step).width - style.GAP
        size = canvas.size_to_fit(title, room, style.SMALL)
        width = min(room, canvas.width_of(title, size)) + style.GAP
        label = Box(cover.center_x - width / 2, cover.bottom + _CURSOR, width, _LABEL_HEIGHT)
        canvas.plate(label, highlight or style.BACKGROUND, 1 if highlight else _PLATE_OPACITY)
        ink = style.BACKGROUND if highlight else style.TEXT
        canvas.text(title, label.center_x, label.center_y, size, ink, align="center", width=room)
