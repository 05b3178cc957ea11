"""The paused game, and the problems of a ruleset that was saved broken."""

from typing import TYPE_CHECKING

from ...engine.keys import Color
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.widgets import Item, paint_problems
from .menu_screen import MenuScreen
from .settings import SettingsView

if TYPE_CHECKING:
    from .play import PlayView


class PauseView(MenuScreen):
    def __init__(self, play: "PlayView") -> None:
        items = [
            Item("Resume", play.resume),
            Item("Restart", play.restart),
            Item("Settings", lambda: SettingsView(self.show).show()),
            Item("Quit", play.leave),
        ]
        super().__init__(items, play.resume, {"pause": play.resume, "restart": play.restart})
        self._play = play
        play.stale = True

    @property
    def background(self) -> Color:
        return self._play.background

    def update(self, seconds: float) -> None:
        self.stale |= self._play.follow_files(seconds)

    def draw_under(self) -> None:
        self._play.draw_all()

    def paint(self, canvas: Canvas) -> None:
        screen, live = canvas.metrics.box, self._play.live
        canvas.rect(screen, style.BACKGROUND, 0.78)
        panel = screen.centered(740, 400) if live.broken else screen.centered(280, 244)
        canvas.rect(panel, style.BACKGROUND)
        canvas.outline(panel, style.LINE)
        heading, body = panel.inset(22).split_top(40, 16)
        canvas.text("Paused", heading.x, heading.center_y, style.TITLE, bold=True)
        if live.broken:
            body, problems = body.split_left(170, 24)
            advice = "The saved ruleset has problems. The last good rules are kept."
            canvas.text(advice, problems.x, heading.center_y + 4, color=style.MUTED, width=problems.width)
            paint_problems(canvas, problems, live.problems)
        self.menu.paint(canvas, body)
