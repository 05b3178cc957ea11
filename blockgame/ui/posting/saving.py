"""Saves cards and GIFs from the window, into the player's pictures folder."""

import time
from collections.abc import Callable

from ... import paths
from ...atomic import write_atomically
from ...config.problems import Invalid
from ...language import tr
from ...play.stretch import Stretch
from ...storage.replay_file import new_replay_path
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import paint_hints
from ..input.navigation import Nav
from ..views.dialogs import Dialog
from ..window import GameWindow
from .film import Film

_SLICE_SECONDS = 0.1
_HEIGHT = 140
_TITLE_HEIGHT = 40
_BAR_HEIGHT = 12


def save_picture(window: GameWindow, title: str, suffix: str, content: bytes) -> None:
    path = new_replay_path(paths.home() / "pictures", title).with_suffix(suffix)
    try:
        write_atomically(path, content)
    except OSError as error:
        window.report_loss(tr("{path} was not saved: {reason}", path=path, reason=error.strerror))
    else:
        window.notify(tr("The picture is saved as {path}", path=path))


def save_gif(window: GameWindow, stretch: Callable[[], Stretch]) -> None:
    """Start making a GIF. If `stretch` refuses, tell the player why."""
    try:
        window.push(_Filming(stretch()))
    except Invalid as error:
        window.notify(str(error))


class _Filming(Dialog):
    """Shows a progress bar while a GIF is made."""

    def __init__(self, stretch: Stretch) -> None:
        super().__init__(tr("Making the GIF…"))
        self._name = stretch.replay.rules.name
        self._film = Film(self.window, stretch)
        self._work = self._film.work()
        self._share = 0.0

    def update(self, seconds: float) -> None:
        if self.stale:  # the bar is drawn between two slices of work
            return
        self.stale = True
        until = time.perf_counter() + _SLICE_SECONDS
        for share in self._work:
            self._share = share
            if time.perf_counter() >= until:
                return
        self.leave()
        save_picture(self.window, self._name, ".gif", self._film.content)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()

    def paint(self, canvas: Canvas) -> None:
        bar, rest = self._paint_frame(canvas, _HEIGHT, _TITLE_HEIGHT).split_top(_BAR_HEIGHT)
        canvas.rect(bar, style.RAISED)
        canvas.rect(bar._replace(width=bar.width * self._share), style.ACCENT)
        paint_hints(canvas, rest.bottom_strip(style.HINT_HEIGHT), [("Esc", tr("Cancel"), self.leave)])
