"""Watching a replay."""

from functools import partial

import arcade

from ...engine.game import Game
from ...engine.rules.inputs import Button
from ...language import later, tr
from ...play.clock import PlaybackClock
from ...play.playback import Playback
from ...play.results.readings import clock
from ...play.review import Review
from ...play.wording import button_labels, name_of
from ...storage.replay import Replay
from ..destinations import Leave
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..input.navigation import Nav
from ..input.playback import pause_label, steer_playback
from .field_view import MARGIN, FieldView

_SEEK_SECONDS = 5
_FRAME_STEPS = {"COMMA": -1, "PERIOD": 1, "PAGEUP": -1, "PAGEDOWN": 1, "leftshoulder": -1, "rightshoulder": 1}
_PIECE_STEPS = {"N": 1, "B": -1}
_TAKE_OVER = "T"
_ROOM_FOR_BAR = 64
_BAR_HEIGHT = 6
_BAR_FROM_FIELD = 34
_BAR_REACH = (6, 10)
"""How far beside it, and how far over or under it, a click still counts."""
_STATUS_WIDTH = 186
_FAULT_MARK = (2, 4)
"""Its width, and how far it stands out of the bar."""
_KEYS_ABOVE_BAR = 18
_KEY_NAMES = {
    Button.LEFT: later("Left"),
    Button.RIGHT: later("Right"),
    Button.SOFT_DROP: later("Soft drop"),
    Button.HARD_DROP: later("Hard drop"),
    Button.CCW: later("Rotate left"),
    Button.CW: later("Rotate right"),
    Button.HALF: later("180"),
    Button.HOLD: later("Hold"),
}


class ReplayView(FieldView):
    def __init__(self, replay: Replay, leave: Leave) -> None:
        super().__init__()
        self.playback = Playback(replay, self.on_game_event)
        self.review = Review(replay)
        self.clock = PlaybackClock()
        self._leave = leave

    @property
    def game(self) -> Game:
        return self.playback.game

    @property
    def field_area(self) -> Box:
        return super().field_area.above(_ROOM_FOR_BAR)

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _FRAME_STEPS:
            self._step(_FRAME_STEPS[name])
        elif pressed and name in _PIECE_STEPS:
            self._step_piece(_PIECE_STEPS[name])
        elif pressed and name == _TAKE_OVER:
            self._take_over()
        super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav is Nav.ACCEPT and self.playback.finished:
            self.playback.seek(0)
            self.clock.paused = False
        elif nav in (Nav.LEFT, Nav.RIGHT):
            frames = self.game.rules.frames_in(_SEEK_SECONDS)
            self.playback.seek(max(0, self.game.frame + (frames if nav is Nav.RIGHT else -frames)))
        else:
            steer_playback(self.clock, nav)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        across, down = self.window.to_units(x, y)
        beside, over = _BAR_REACH
        if button == arcade.MOUSE_BUTTON_LEFT and self._bar.inset(-beside, -over).contains(across, down):
            share = (across - self._bar.x) / self._bar.width
            self.playback.seek(max(0, round(share * self.playback.replay.result.frames)))
            self.stale = True
        else:
            super().on_mouse_press(x, y, button, modifiers)

    def update(self, seconds: float) -> None:
        self.stale |= self.review.read_on()
        frames = self.clock.frames_due(self.window.now(), float(self.game.rules.timing.fps))
        if self.playback.finished:
            return
        for _ in range(frames):
            self.playback.step()
            self.stale = True

    def paint(self, canvas: Canvas) -> None:
        toggle = pause_label(self.clock, finished=self.playback.finished)
        self.paint_frame(canvas, tr("Replay  ·  {name}", name=name_of(self.game.rules)), [])
        self.paint_footer(
            canvas,
            self._bar._replace(y=self._bar.bottom + style.GAP, width=canvas.metrics.box.width - 2 * MARGIN),
            [
                (tr("Space"), toggle, partial(self.navigate, Nav.ACCEPT)),
                ("← →", tr("Seek")),
                ("Esc", tr("Back"), self._leave),
                ("↓", tr("Slower"), partial(self.navigate, Nav.DOWN)),
                ("↑", tr("Faster"), partial(self.navigate, Nav.UP)),
                (",", tr("Frame back"), partial(self._step, -1)),
                (".", tr("Frame on"), partial(self._step, 1)),
                ("B", tr("Piece back"), partial(self._step_piece, -1)),
                ("N", tr("Piece on"), partial(self._step_piece, 1)),
                (_TAKE_OVER, tr("Take over"), self._take_over),
            ],
        )
        self._paint_progress(canvas)
        self._paint_keys(canvas)

    def _paint_keys(self, canvas: Canvas) -> None:
        theme = self.game.rules.theme
        x = self._bar.x
        y = self._bar.y - _KEYS_ABOVE_BAR
        names = {button: tr(name) for button, name in _KEY_NAMES.items()} | button_labels(self.game.rules)
        for button, name in names.items():
            color = theme.accent if self.review.is_down(button, self.game.frame) else style.LINE
            x += canvas.text(name, x, y, style.SMALL, color, bold=True) + style.GAP
        if self.review.follows_fault(self.game.frame):
            right = canvas.metrics.box.right - MARGIN
            canvas.text(tr("Finesse fault"), right, y, style.SMALL, style.DANGER, align="right", bold=True)

    def _paint_progress(self, canvas: Canvas) -> None:
        bar = self._bar
        frames = self.playback.replay.result.frames
        fps = float(self.game.rules.timing.fps)
        canvas.rect(bar, style.RAISED)
        canvas.rect(bar._replace(width=bar.width * self.game.frame / max(1, frames)), self.theme.accent)
        width, overhang = _FAULT_MARK
        for x in {round(bar.width * frame / max(1, frames)) for frame in self.review.faults}:
            canvas.rect(bar._replace(x=bar.x + x, width=width).inset(0, -overhang), style.DANGER)
        status = f"{clock(self.game.frame / fps, 0)} / {clock(frames / fps, 0)}   {self.clock.speed:g}×"
        if self.clock.paused:
            status = tr("frame {frame} / {frames}", frame=f"{self.game.frame:,}", frames=f"{frames:,}")
        canvas.text(status, bar.right + style.WIDE_GAP, bar.center_y, style.SMALL, self.theme.text)

    @property
    def _bar(self) -> Box:
        screen = self.window.metrics.box
        return Box(MARGIN, self.field_area.bottom + _BAR_FROM_FIELD, screen.width - MARGIN - _STATUS_WIDTH, _BAR_HEIGHT)

    def _step_piece(self, step: int) -> None:
        find = self.review.next_lock if step > 0 else self.review.previous_lock
        self._step(find(self.game.frame) - self.game.frame)

    def _take_over(self) -> None:
        if self.game.over:
            self._step_piece(-1)
        self.clock.paused = True
        self.window.go.practice(self.game.rules, self.show, self.game)

    def _step(self, frames: int) -> None:
        self.clock.paused = True
        self.playback.seek(max(0, self.game.frame + frames))
