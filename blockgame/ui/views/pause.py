"""The pause menu, and the problems of a ruleset that was saved broken."""

from collections.abc import Callable

from ...language import tr
from ..audio.music import Cue
from ..drawing import style
from ..drawing.backdrop import Scenery
from ..drawing.blur import Blur
from ..drawing.canvas import Canvas
from ..drawing.geometry import LEAST_WIDTH
from ..drawing.widgets import Item, Menu, paint_dialog, paint_problems
from .menu_view import MenuView
from .play.playing import Playing

_SIZE = (280, 280)
_SIZE_WITH_PROBLEMS = (740, 400)
_HEADING_HEIGHT = 40
_MENU_WIDTH = 170
_ADVICE_DROP = 4
_VEIL_OPACITY = 0.3


class PauseView(MenuView):
    def __init__(self, playing: Playing) -> None:
        super().__init__((), playing.resume, {"pause": playing.resume, "restart": self._restart})
        self._playing = playing
        self.menu = Menu(self._items)  # made afresh, since the settings may change the language
        self.least_width = LEAST_WIDTH if playing.live.broken else playing.least_width
        self._blur = Blur(playing.draw_all)

    @property
    def scenery(self) -> Scenery:
        return self._playing.scenery

    def update(self, seconds: float) -> None:
        if self._playing.follow_files(seconds):
            self._blur = Blur(self._playing.draw_all)
            self.stale = True

    @property
    def cue(self) -> Cue:
        return Cue(self._playing.theme.tune)

    def draw_under(self) -> None:
        self._blur.draw(self.window.metrics)

    def paint(self, canvas: Canvas) -> None:
        live = self._playing.live
        width, height = _SIZE_WITH_PROBLEMS if live.broken else _SIZE
        panel = paint_dialog(canvas, width, height, _VEIL_OPACITY)
        heading, body = panel.split_top(_HEADING_HEIGHT, style.SECTION_GAP)
        canvas.text(tr("Paused"), heading.x, heading.center_y, style.TITLE, bold=True)
        if live.broken:
            body, problems = body.split_left(_MENU_WIDTH, style.GUTTER)
            advice = tr("The saved ruleset has problems. The last good rules are kept.")
            canvas.text(advice, problems.x, heading.center_y + _ADVICE_DROP, color=style.MUTED, width=problems.width)
            paint_problems(canvas, problems, live.problems)
        self.menu.paint(canvas, body)

    def _items(self) -> list[Item]:
        items = [
            Item(tr("Resume"), self._playing.resume),
            Item(tr("Restart"), self._restart),
            Item(tr("Settings"), lambda: self.window.go.settings(self.show)),
            Item(tr("Give up"), self._give_up),
        ]
        if self._playing.is_saved:
            items.append(Item(tr("Save and quit"), self._playing.leave))
        return items

    def _restart(self) -> None:
        self._throw_away(tr("Restart"), self._playing.restart)

    def _give_up(self) -> None:
        self._throw_away(tr("Give up"), self._playing.give_up)

    def _throw_away(self, label: str, action: Callable[[], None]) -> None:
        """Do something that loses the game, after asking if the game is a long one."""
        if self._playing.is_long:
            self.window.go.question(self, tr("Throw this game away?"), {label: action, tr("Keep it"): self.show})
        else:
            action()
