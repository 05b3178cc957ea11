"""The base of the views that play a replay: seeking, stepping, the progress bar and the keys that were pressed."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

import arcade

from ...engine.rules.clock_text import clock
from ...engine.rules.inputs import Button
from ...engine.seat import SeatGame, Seats
from ...engine.stream import Input
from ...language import later, tr, tr_as
from ...play.clock import PlaybackClock
from ...play.lock_index import LockIndex
from ...play.playback import Playback
from ...play.versus.cast import cast_of
from ...play.wording import button_labels
from ...storage.replay import Replay
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Hint
from ..input.navigation import Nav
from .field_view import MARGIN
from .versus.arena import ArenaView

_SEEK_SECONDS = 5
_LINGER_FRAMES = 90
_TAP_FRAMES = 6
"""How many frames a key's name remains lit after its release, so that a quick tap can be seen."""
_BAR_HEIGHT = 6
_BAR_FROM_BOTTOM = 66
_BAR_REACH = (6, 10)
"""How far outside the progress bar a click still counts: horizontally, and vertically."""
_STATUS_WIDTH = 186
_FAULT_MARK = (2, 4)
"""The mark of a finesse fault on the progress bar: its width, and how far it sticks out above and below."""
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


class PlaybackView(ArenaView):
    """Plays a solo game, or any seat and round of a match. A subclass gives the title, and adds its own keys."""

    room_below = 64
    seat_frames_a_slice = 4000
    """The most game frames, summed over all seats, that a seek simulates in one update of the window."""

    def __init__(self, replay: Replay, seat: int = 0) -> None:
        super().__init__(cast_of(replay.seats), seat)
        self.playback = Playback(replay, self.on_game_event)
        self.index = LockIndex(replay, seat=seat)
        self.clock = PlaybackClock()
        self._lingered = 0
        self._sought: int | None = None
        self._keys: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("COMMA", "leftshoulder"), partial(self._step, -1)),
            **dict.fromkeys(("PERIOD", "rightshoulder"), partial(self._step, 1)),
            **dict.fromkeys(("PAGEUP", "lefttrigger"), partial(self._step_round, -1)),
            **dict.fromkeys(("PAGEDOWN", "righttrigger"), partial(self._step_round, 1)),
            **dict.fromkeys(("TAB", "y"), partial(self.watch_next, 1)),
            "B": partial(self._step_piece, -1),
            "N": partial(self._step_piece, 1),
            "T": self._take_over,
        }

    @property
    def seats(self) -> Seats:
        return self.playback.round

    @property
    def wins(self) -> Sequence[int]:
        return self.playback.wins

    @property
    def wins_needed(self) -> int:
        return self.playback.replay.wins_needed

    def is_heard(self, seat: int) -> bool:
        return seat in self.layout.large

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in self._keys:
            self.stale = True
            self._keys[name]()
        else:
            super().on_input(name, pressed)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        elif nav is Nav.ACCEPT and self._is_at_the_end:
            self._step_round(-self.playback.round_index)
            self.clock.paused = False
        elif nav is Nav.ACCEPT:
            self.clock.paused = not self.clock.paused
        elif nav in (Nav.LEFT, Nav.RIGHT):
            frames = math.ceil(_SEEK_SECONDS * self.seats.fps)
            self._seek(self._frame + (frames if nav is Nav.RIGHT else -frames))
        elif nav in (Nav.UP, Nav.DOWN):
            self.clock.change_speed(1 if nav is Nav.UP else -1)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        across, down = self.window.to_units(x, y)
        beside, over = _BAR_REACH
        if button == arcade.MOUSE_BUTTON_LEFT and self._bar.inset(-beside, -over).contains(across, down):
            self._seek(round((across - self._bar.x) / self._bar.width * self.playback.recorded.frames))
        else:
            super().on_mouse_press(x, y, button, modifiers)

    def update(self, seconds: float) -> None:
        frames = self.clock.frames_due(self.window.now(), float(self.seats.fps))
        self._before_playing(frames)
        if self._sought is not None:
            self._seek(self._sought)
            return
        for _ in range(0 if self.playback.finished else frames):
            self.stale = True
            if self.playback.round_finished and self._lingered < _LINGER_FRAMES:
                self._lingered += 1
            else:
                self._lingered = 0
                self.playback.step()

    def paint(self, canvas: Canvas) -> None:
        self.paint_arena(canvas, [], self._title())
        footer = self._bar._replace(y=self._bar.bottom + style.GAP)
        if len(self.playback.replay.rounds) == 1:  # or the round's number stands beside it
            footer = footer._replace(width=canvas.metrics.box.width - 2 * MARGIN)
        self.paint_footer(canvas, footer, self._hints())
        self._paint_progress(canvas)
        self._paint_marks(canvas)

    @property
    def _frame(self) -> int:
        """The frame on screen, or the target frame while a seek is under way."""
        return self.seats.frame if self._sought is None else self._sought

    @property
    def _is_at_the_end(self) -> bool:
        return self.playback.finished

    @property
    def _shows_frames(self) -> bool:
        return self.clock.paused

    @property
    def _bar(self) -> Box:
        screen = self.window.metrics.box
        return Box(MARGIN, screen.bottom - _BAR_FROM_BOTTOM, screen.width - MARGIN - _STATUS_WIDTH, _BAR_HEIGHT)

    def _title(self) -> str:
        raise NotImplementedError

    def _before_playing(self, frames: int) -> None:
        """Called in each update, with the number of frames that are about to be played."""

    def _hints(self) -> list[Hint]:
        toggle = tr_as("playback", "Play") if self.clock.paused else tr("Pause")
        hints: list[Hint] = [
            (tr("Space"), tr("Again") if self._is_at_the_end else toggle, partial(self.navigate, Nav.ACCEPT)),
            ("← →", tr("Seek")),
            ("Esc", tr("Back"), self.leave),
            ("↓", tr("Slower"), partial(self.navigate, Nav.DOWN)),
            ("↑", tr("Faster"), partial(self.navigate, Nav.UP)),
            (",", tr("Frame back"), self._keys["COMMA"]),
            (".", tr("Frame on"), self._keys["PERIOD"]),
            ("B", tr("Piece back"), self._keys["B"]),
            ("N", tr("Piece on"), self._keys["N"]),
        ]
        if not self.playback.replay.is_match:
            return [*hints, ("T", tr("Take over"), self._take_over)]
        hints.append(("T", tr("Take over {name}", name=self.names[self.focus]), self._take_over))
        hints.append(("Tab", tr("Seat"), self._keys["TAB"]))
        return [*hints, ("PgUp PgDn", tr("Another round"))] if len(self.playback.replay.rounds) > 1 else hints

    def _paint_marks(self, canvas: Canvas) -> None:
        """Paint what goes on and above the progress bar: the finesse faults, and the keys that are down."""
        bar = self._bar
        width, overhang = _FAULT_MARK
        for x in {round(bar.width * fault / max(1, self.playback.recorded.frames)) for fault in self.index.faults}:
            canvas.rect(bar._replace(x=bar.x + x, width=width).inset(0, -overhang), style.DANGER)
        self._paint_keys(canvas)

    def _paint_keys(self, canvas: Canvas) -> None:
        x = self._bar.x
        y = self._bar.y - _KEYS_ABOVE_BAR
        if self.playback.replay.is_match:
            x += (
                canvas.text(self.names[self.focus], x, y, style.SMALL, self.theme.text, width=_STATUS_WIDTH / 2)
                + style.GAP
            )
        lit = _lit_buttons(self.seats.players[self.focus])
        names = {button: tr(name) for button, name in _KEY_NAMES.items()} | button_labels(self.game.rules)
        with canvas.fitting(names.values(), self._bar.right - x - style.WIDE_GAP * len(names), style.SMALL):
            for button, name in names.items():
                color = self.theme.accent if button in lit else style.muted(self.theme)
                width = canvas.text(name, x, y, style.SMALL, color)
                if button in lit:
                    canvas.rect(Box(x, y + style.GAP, width, style.FRAME), color)
                x += width + style.GAP
        if self.index.follows_fault(self.seats.frame):
            right = canvas.metrics.box.right - MARGIN
            canvas.text(tr("Finesse fault"), right, y, style.SMALL, style.DANGER, align="right", bold=True)

    def _paint_progress(self, canvas: Canvas) -> None:
        bar = self._bar
        frame, frames = self._frame, self.playback.recorded.frames
        canvas.rect(bar, style.RAISED)
        canvas.rect(bar._replace(width=bar.width * min(1, frame / max(1, frames))), self.theme.accent)
        fps = float(self.seats.fps)
        status = f"{clock(frame / fps, 0)} / {clock(frames / fps, 0)}   {self.clock.speed:g}×"
        if self._shows_frames:
            status = tr("frame {frame} / {frames}", frame=f"{frame:,}", frames=f"{frames:,}")
        canvas.text(status, bar.right + style.WIDE_GAP, bar.center_y, style.SMALL, self.theme.text)
        if (count := len(self.playback.replay.rounds)) > 1:
            round_ = tr("Round {number} of {count}", number=self.playback.round_index + 1, count=count)
            canvas.text(
                round_,
                bar.right + style.WIDE_GAP,
                bar.bottom + style.GAP + _BAR_HEIGHT / 2,
                style.SMALL,
                style.muted(self.theme),
            )

    def _index_of_focus(self) -> LockIndex:
        if (self.index.playback.round_index, self.index.seat) != (self.playback.round_index, self.focus):
            self.index = LockIndex(self.playback.replay, self.playback.round_index, self.focus)
        return self.index

    def _seek(self, frame: int) -> None:
        frame = max(0, min(frame, self.playback.recorded.frames))
        is_there = self.playback.seek(frame, max(1, self.seat_frames_a_slice // len(self.names)))
        self._sought = None if is_there else frame
        self.stale = True

    def _step(self, frames: int) -> None:
        self.clock.paused = True
        self._seek(self._frame + frames)

    def _step_piece(self, step: int) -> None:
        index = self._index_of_focus()
        find = index.next_lock if step > 0 else index.previous_lock
        self._step(find(self._frame) - self._frame)

    def _step_round(self, step: int) -> None:
        self._sought = None
        self.playback.go_to_round(self.playback.round_index + step)

    def _take_over(self) -> None:
        from .practice import PracticeView  # slow to import

        self.clock.paused = True
        if self.game.over:
            last_frame = self.game.frame * self.seats.fps // self.seats.players[self.focus].fps
            self.playback.seek(self._index_of_focus().previous_lock(last_frame))
        self.window.push(PracticeView(self.game.rules, self.game))


def _lit_buttons(player: SeatGame) -> set[Button]:
    """Return the buttons that a player is holding, or pressed or released in the last few frames."""
    controls = player.game.state.controls
    recent = takewhile(lambda entry: player.game.frame - entry.frame < _TAP_FRAMES, reversed(player.stream))
    return {entry.button for entry in recent if isinstance(entry, Input)} | set(controls.down if controls else ())
