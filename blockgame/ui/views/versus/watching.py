"""Watching a match's replay, from any seat, round and frame."""

from collections.abc import Sequence
from functools import partial

import arcade

from ....engine.versus.round import Round
from ....language import tr
from ....play.clock import PlaybackClock
from ....play.versus.lineup import shown_names
from ....play.versus.playback import MatchPlayback
from ....storage.match_file import MatchReplay
from ...destinations import Leave
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from ...input.playback import pause_label, steer_playback
from .arena import ArenaView

_LINGER_FRAMES = 90
_SEEK_SECONDS = 5
_SEAT_FRAMES_A_SLICE = 4000
"""How much of a seek is run between two frames of the window."""
_ROUND_STEPS = {"PAGEUP": -1, "PAGEDOWN": 1, "leftshoulder": -1, "rightshoulder": 1}
_NEXT_SEAT = ("TAB", "y")
_TAKE_OVER = "T"
_BAR_HEIGHT = 5
_BAR_REACH = 8


class MatchReplayView(ArenaView):
    room_below = 14

    def __init__(self, replay: MatchReplay, leave: Leave) -> None:
        super().__init__(shown_names(replay.seats))
        self.playback = MatchPlayback(replay, self.on_seat_event)
        self.clock = PlaybackClock()
        self._leave = leave
        self._lingered = 0
        self._sought: int | None = None

    @property
    def round(self) -> Round:
        return self.playback.round

    @property
    def wins(self) -> Sequence[int]:
        return self.playback.wins

    def is_heard(self, seat: int) -> bool:
        return seat in self.layout.large

    def on_input(self, name: str, pressed: bool) -> None:
        self.stale = True
        if pressed and name in _ROUND_STEPS:
            self._go_to_round(self.playback.round_index + _ROUND_STEPS[name])
        elif pressed and name in _NEXT_SEAT:
            self.watch_next(1)
        elif pressed and name == _TAKE_OVER:
            self._take_over()
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav is Nav.ACCEPT and self.playback.finished:
            self._go_to_round(0)
            self.clock.paused = False
        elif nav in (Nav.LEFT, Nav.RIGHT):
            frames = int(_SEEK_SECONDS * self.round.fps)
            start = self.round.frame if self._sought is None else self._sought
            self._seek(start + (frames if nav is Nav.RIGHT else -frames))
        else:
            steer_playback(self.clock, nav)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        across, down = self.window.to_units(x, y)
        if button == arcade.MOUSE_BUTTON_LEFT and self._bar.inset(-_BAR_REACH).contains(across, down):
            self._seek(int((across - self._bar.x) / self._bar.width * self.playback.recorded.frames))
        else:
            super().on_mouse_press(x, y, button, modifiers)

    def update(self, seconds: float) -> None:
        frames = self.clock.frames_due(self.window.now(), float(self.round.fps))
        if self._sought is not None:
            if self.playback.seek(self._sought, _SEAT_FRAMES_A_SLICE // len(self.names)):
                self._sought = None
            return
        for _ in range(frames):
            if self.playback.round_finished and self._lingered < _LINGER_FRAMES:
                self._lingered += 1
                self.stale = True
            else:
                self._lingered = 0
                self.playback.step()

    def paint(self, canvas: Canvas) -> None:
        playback = self.playback
        hints: list[Hint] = [
            (tr("Space"), pause_label(self.clock, finished=playback.finished), partial(self.navigate, Nav.ACCEPT)),
            ("← →", tr("Seek")),
            ("Esc", tr("Back"), self._leave),
            ("↑ ↓", tr("Speed")),
            ("Tab", tr("Seat"), partial(self.watch_next, 1)),
            (_TAKE_OVER, tr("Take over {name}", name=self.names[self.focus]), self._take_over),
        ]
        if len(playback.replay.rounds) > 1:
            hints.append(("PgUp PgDn", tr("Another round")))
        self.paint_arena(canvas, hints)
        footer = self.layout.footer
        canvas.text(self._status(), footer.right, footer.center_y, style.SMALL, style.muted(self.theme), align="right")
        share = min(1, self.round.frame / max(1, playback.recorded.frames))
        canvas.rect(self._bar, style.RAISED)
        canvas.rect(self._bar._replace(width=self._bar.width * share), self.theme.accent)

    def _status(self) -> str:
        speed = f"{self.clock.speed:g}×"
        count = len(self.playback.replay.rounds)
        if count == 1:
            return speed
        return tr("Round {number} of {count}", number=self.playback.round_index + 1, count=count) + f"   {speed}"

    @property
    def _bar(self) -> Box:
        return self.window.metrics.box.inset(style.WIDE_GAP, style.GAP).bottom_strip(_BAR_HEIGHT)

    def _seek(self, frame: int) -> None:
        self._sought = max(0, min(frame, self.playback.recorded.frames))

    def _go_to_round(self, index: int) -> None:
        self._sought = None
        self.playback.go_to_round(index)

    def _take_over(self) -> None:
        game = self.round.players[self.focus].game
        if game.over:
            self.window.notify(tr("This seat is out. Go back to where it was still playing."))
            return
        self.clock.paused = True
        self.window.go.practice(game.rules, self.show, game)
