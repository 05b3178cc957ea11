"""Watching a match's replay."""

from functools import partial

from ....engine.versus.match import Match
from ....language import tr, tr_as
from ....play.clock import FrameClock
from ....play.versus.playback import MatchPlayback
from ....play.wording import name_of
from ....storage.match_file import MatchReplay
from ...destinations import Leave
from ...drawing.canvas import Canvas
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from .arena import ArenaView

_SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
_LINGER_FRAMES = 90


class MatchReplayView(ArenaView):
    def __init__(self, replay: MatchReplay, leave: Leave) -> None:
        super().__init__((name_of(replay.seats[0].rules), name_of(replay.seats[1].rules)))
        self.playback = MatchPlayback(replay, self.on_seat_event)
        self._leave = leave
        self._paused = False
        self._speed: float = 1
        self._lingered = 0
        self._clock = FrameClock()

    @property
    def match(self) -> Match:
        return self.playback.match

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav is Nav.ACCEPT and self.playback.finished:
            self.playback = MatchPlayback(self.playback.replay, self.on_seat_event)
        elif nav is Nav.ACCEPT:
            self._paused = not self._paused
        elif nav in (Nav.UP, Nav.DOWN):
            index = _SPEEDS.index(self._speed) + (1 if nav is Nav.UP else -1)
            self._speed = _SPEEDS[max(0, min(index, len(_SPEEDS) - 1))]

    def update(self, seconds: float) -> None:
        frames = self._clock.frames_due(self.window.now(), float(self.match.round.fps) * self._speed)
        for _ in range(0 if self._paused else frames):
            if self.playback.round_finished and self._lingered < _LINGER_FRAMES:
                self._lingered += 1
            else:
                self._lingered = 0
                self.playback.step()
            self.stale |= self.playback.round_finished or self.match.round.frame == 0

    def paint(self, canvas: Canvas) -> None:
        if self.playback.finished:
            toggle = tr("Again")
        elif self._paused:
            toggle = tr_as("playback", "Play")
        else:
            toggle = tr("Pause")
        hints: list[Hint] = [(tr("Space"), toggle, partial(self.navigate, Nav.ACCEPT))]
        hints += [("↑ ↓", tr("Speed {speed}×", speed=f"{self._speed:g}")), ("Esc", tr("Back"), self._leave)]
        self.paint_arena(canvas, hints)
