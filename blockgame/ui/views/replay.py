"""Watching a replay."""

from collections.abc import Callable
from functools import partial

import arcade

from ...engine.game import Game
from ...play.clock import FrameClock
from ...play.playback import Playback
from ...storage.replay import Replay
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..input.navigation import Nav
from .game_screen import GameScreen

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 10)
_SEEK_SECONDS = 5
_FRAME_STEPS = {"COMMA": -1, "PERIOD": 1, "PAGEUP": -1, "PAGEDOWN": 1, "leftshoulder": -1, "rightshoulder": 1}


class ReplayView(GameScreen):
    def __init__(self, replay: Replay, leave: Callable[[], None]) -> None:
        super().__init__()
        self.playback = Playback(replay, self.on_game_event)
        self.paused = False
        self.speed: float = 1
        self._leave = leave
        self._clock = FrameClock()

    @property
    def game(self) -> Game:
        return self.playback.game

    @property
    def field_area(self) -> Box:
        return super().field_area.split_bottom(22)[0]

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in _FRAME_STEPS:
            self._step(_FRAME_STEPS[name])
        super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav is Nav.ACCEPT and self.playback.finished:
            self.playback.seek(0)
            self.paused = False
        elif nav is Nav.ACCEPT:
            self.paused = not self.paused
        elif nav in (Nav.LEFT, Nav.RIGHT):
            frames = self.game.rules.frames_in(_SEEK_SECONDS)
            self.playback.seek(max(0, self.game.frame + (frames if nav is Nav.RIGHT else -frames)))
        elif nav in (Nav.UP, Nav.DOWN):
            index = _SPEEDS.index(self.speed) + (1 if nav is Nav.UP else -1)
            self.speed = _SPEEDS[max(0, min(index, len(_SPEEDS) - 1))]

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        across, down = self.window.to_units(x, y)
        if button == arcade.MOUSE_BUTTON_LEFT and self._bar.inset(-6, -10).contains(across, down):
            share = (across - self._bar.x) / self._bar.width
            self.playback.seek(max(0, round(share * self.playback.replay.result.frames)))
            self.stale = True
        else:
            super().on_mouse_press(x, y, button, modifiers)

    def update(self, seconds: float) -> None:
        frames = self._clock.frames_due(self.window.now(), float(self.game.rules.timing.fps) * self.speed)
        for _ in range(0 if self.paused or self.playback.finished else frames):
            self.playback.step()
            self.stale = True

    def paint(self, canvas: Canvas) -> None:
        toggle = "Again" if self.playback.finished else "Play" if self.paused else "Pause"
        self.paint_frame(
            canvas,
            f"Replay  ·  {self.game.rules.name}",
            [
                ("Space", toggle, partial(self.navigate, Nav.ACCEPT)),
                ("← →", "Seek"),
                ("↓", "Slower", partial(self.navigate, Nav.DOWN)),
                ("↑", "Faster", partial(self.navigate, Nav.UP)),
                (",", "Frame back", partial(self._step, -1)),
                (".", "Frame on", partial(self._step, 1)),
                ("Esc", "Back", self._leave),
            ],
        )
        bar, frames, fps = self._bar, self.playback.replay.result.frames, float(self.game.rules.timing.fps)
        canvas.rect(bar, style.RAISED)
        canvas.rect(bar._replace(width=bar.width * self.game.frame / max(1, frames)), self.game.rules.theme.accent)
        status = f"{style.clock(self.game.frame / fps, 0)} / {style.clock(frames / fps, 0)}   {self.speed:g}×"
        if self.paused:
            status = f"frame {self.game.frame:,} / {frames:,}"
        canvas.text(status, bar.right + 12, bar.center_y, style.SMALL, self.game.rules.theme.text)

    @property
    def _bar(self) -> Box:
        screen = self.window.metrics.box
        return Box(14, screen.bottom - 44, screen.width - 200, 6)

    def _step(self, frames: int) -> None:
        self.paused = True
        self.playback.seek(max(0, self.game.frame + frames))
