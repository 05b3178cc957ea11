"""The paused game, and the problems of a ruleset that was saved broken."""

from ...engine.keys import Color
from ..destinations import Playing
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Item, paint_dialog, paint_problems
from .menu_screen import MenuScreen

_SIZE = (280, 244)
_SIZE_WITH_PROBLEMS = (740, 400)
_HEADING_HEIGHT = 40
_MENU_WIDTH = 170
_ADVICE_DROP = 4
_VEIL_OPACITY = 0.78


class PauseView(MenuScreen):
    def __init__(self, playing: Playing) -> None:
        items = [
            Item("Resume", playing.resume),
            Item("Restart", playing.restart),
            Item("Settings", lambda: self.window.go.settings(self.show)),
            Item("Quit", playing.leave),
        ]
        super().__init__(items, playing.resume, {"pause": playing.resume, "restart": playing.restart})
        self._playing = playing

    @property
    def background(self) -> Color:
        return self._playing.background

    def update(self, seconds: float) -> None:
        self.stale |= self._playing.follow_files(seconds)

    def draw_under(self) -> None:
        self._playing.draw_all()

    def paint(self, canvas: Canvas) -> None:
        live = self._playing.live
        width, height = _SIZE_WITH_PROBLEMS if live.broken else _SIZE
        panel = paint_dialog(canvas, width, height, _VEIL_OPACITY)
        heading, body = panel.split_top(_HEADING_HEIGHT, style.SECTION_GAP)
        canvas.text("Paused", heading.x, heading.center_y, style.TITLE, bold=True)
        if live.broken:
            body, problems = body.split_left(_MENU_WIDTH, style.GUTTER)
            advice = "The saved ruleset has problems. The last good rules are kept."
            canvas.text(advice, problems.x, heading.center_y + _ADVICE_DROP, color=style.MUTED, width=problems.width)
            paint_problems(canvas, problems, live.problems)
        self.menu.paint(canvas, body)
