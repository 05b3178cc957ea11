"""The pause menu of a game or a match. It also lists the errors of a ruleset file that was just saved with some."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...language import tr
from ..audio.music import Cue
from ..drawing import style
from ..drawing.backdrop import Scenery
from ..drawing.blur import Blur
from ..drawing.canvas import Canvas
from ..drawing.geometry import LEAST_WIDTH
from ..drawing.widgets import Item, Menu, menu_height, paint_dialog, paint_problems
from .field_view import FieldView
from .menu_view import MenuView
from .settings.view import SettingsView

if TYPE_CHECKING:
    from .play.plugins import LiveReload

_WIDTH = 280
_HEIGHT_WITHOUT_MENU = 100
_SIZE_WITH_PROBLEMS = (740, 400)
_HEADING_HEIGHT = 40
_MENU_WIDTH = 170
_ADVICE_DROP = 4
_VEIL_OPACITY = 0.3


class PauseView(MenuView):
    """The pause menu. `restart` and `last_items` make the items anew, so their labels follow a change of language."""

    def __init__(
        self,
        paused: FieldView,
        restart: Callable[[], Item] | None = None,
        last_items: Callable[[], list[Item]] | None = None,
        files: "LiveReload | None" = None,
    ) -> None:
        again = restart and restart().activate
        super().__init__((), {"pause": self.leave} | ({"restart": again} if again else {}))
        self._paused = paused
        self._restart = restart
        self._last_items = last_items or (lambda: [Item(tr("Leave"), paused.leave)])
        self._files = files
        self.menu = Menu(self._items)
        self.least_width = self._width_needed()
        self._blur = Blur(paused.draw_all)
        paused.hide_queues()

    @property
    def scenery(self) -> Scenery:
        return self._paused.scenery

    @property
    def cue(self) -> Cue:
        return Cue.of(self._paused.theme)

    def update(self, seconds: float) -> None:
        if self._files and self._files.follow(seconds):
            self.least_width = self.window.least_width = self._width_needed()
            self._blur = Blur(self._paused.draw_all)
            self.stale = True

    def draw_under(self) -> None:
        self._blur.draw(self.window.metrics)

    def paint(self, canvas: Canvas) -> None:
        problems = self._files.live.problems if self._files and self._files.live.broken else []
        usual = _WIDTH, _HEIGHT_WITHOUT_MENU + menu_height(self._items())
        width, height = _SIZE_WITH_PROBLEMS if problems else usual
        panel = paint_dialog(canvas, width, height, _VEIL_OPACITY)
        heading, body = panel.split_top(_HEADING_HEIGHT, style.SECTION_GAP)
        canvas.text(tr("Paused"), heading.x, heading.center_y, style.TITLE, bold=True)
        if problems:
            body, room = body.split_left(_MENU_WIDTH, style.GUTTER)
            advice = tr("The saved ruleset has problems. The last good rules are kept.")
            canvas.text(advice, room.x, heading.center_y + _ADVICE_DROP, color=style.MUTED, width=room.width)
            paint_problems(canvas, room, problems)
        self.menu.paint(canvas, body)

    def _width_needed(self) -> float:
        return LEAST_WIDTH if self._files and self._files.live.broken else self._paused.least_width

    def _items(self) -> list[Item]:
        restart = [self._restart()] if self._restart else []
        settings = Item(tr("Settings"), lambda: self.window.push(SettingsView()))
        return [Item(tr("Resume"), self.leave), *restart, settings, *self._last_items()]
