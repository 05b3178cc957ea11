"""A paused match."""

from ....language import tr
from ...audio.music import Cue
from ...destinations import Backdrop, Leave
from ...drawing import style
from ...drawing.blur import Blur
from ...drawing.canvas import Canvas
from ...drawing.widgets import Item, paint_dialog, paint_heading
from ..menu_view import MenuView

_SIZE = (280, 200)
_VEIL_OPACITY = 0.3


class MatchPauseView(MenuView):
    def __init__(self, under: Backdrop, rematch: Leave, leave: Leave) -> None:
        items = [Item(tr("Resume"), under.show), Item(tr("Rematch"), rematch), Item(tr("Quit"), leave)]
        super().__init__(items, under.show, {"pause": under.show, "restart": rematch})
        self._blur = Blur(under.draw_all)
        self.least_width = self.window.least_width

    @property
    def cue(self) -> Cue:
        return Cue(self.window.music.tune)

    def draw_under(self) -> None:
        self._blur.draw(self.window.metrics)

    def paint(self, canvas: Canvas) -> None:
        panel = paint_dialog(canvas, *_SIZE, _VEIL_OPACITY)
        self.menu.paint(canvas, paint_heading(canvas, panel, tr("Paused"), style.TITLE).below(style.GAP))
