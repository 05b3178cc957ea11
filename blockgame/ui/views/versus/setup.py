"""What the views that set up a match have in common: a menu, a note under it, and a preview of the chosen rules."""

from ....language import tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH
from ...drawing.portraits import paint_portrait
from ...drawing.widgets import Hint, Item, Menu
from ...input.navigation import Nav
from ...panels.preview import Preview
from ..base import BaseView
from .choice import MatchChoice

_LIST_WIDTH = 370
_DIAL_WIDTH = 230
_ROW_HEIGHT = 42
_NOTE_HEIGHT = 54
_PORTRAIT = 40
_UPRIGHT_LIST_HEIGHT = 400


class SetupView(BaseView):
    least_width = NARROW_WIDTH

    def __init__(self, title: str) -> None:
        super().__init__()
        self.choice = MatchChoice(self.window)
        self.menu = Menu(self.items, dial_width=_DIAL_WIDTH)
        self.preview = Preview(self.window, self.choice.loaded, None)
        self._title = title

    def items(self) -> list[Item]:
        raise NotImplementedError

    def note(self) -> str:
        raise NotImplementedError

    def portraits(self) -> list[int]:
        """The portraits that stand beside the note."""
        return []

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        else:
            self.menu.navigate(nav)

    def update(self, seconds: float) -> None:
        self.stale |= self.preview.follow(self.choice.loaded, None)
        self.preview.update()

    def draw_under(self) -> None:
        self.preview.draw()

    def paint(self, canvas: Canvas) -> None:
        hints: list[Hint] = [("← →", tr("Change")), ("Enter", tr("Select")), ("Esc", tr("Back"), self.leave)]
        page = self.paint_page(canvas, self._title, hints)
        left, right = page.split_page(_LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.WIDE_GUTTER)
        self.menu.paint(canvas, left.above(_NOTE_HEIGHT), _ROW_HEIGHT)
        note = left.below(self.menu.rows[-1].bottom - left.y + style.WIDE_GAP)
        for portrait in self.portraits():
            place, note = note.split_left(_PORTRAIT, style.GAP)
            paint_portrait(canvas, place._replace(height=_PORTRAIT), portrait)
        canvas.paragraph(self.note(), note, color=style.MUTED)
        self.preview.paint(canvas, right)
