"""Dialogs over another view: a question with answers to choose from, and a prompt for a line of text."""

from collections.abc import Callable
from functools import partial

import arcade

from ...authoring.workshop.refusal import Refused
from ...language import tr
from ..destinations import Answers, Backdrop
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Item, Menu, paint_dialog, paint_hints
from ..input.clipboard import clipboard_text
from ..input.navigation import Nav
from .base import BaseView

_LONGEST_ANSWER = 500
_WIDTH = 480
_VEIL_OPACITY = 0.75
_QUESTION_TITLE_HEIGHT = 60
_HEIGHT_WITHOUT_ANSWERS = 106

_PROMPT_HEIGHT = 224
_PROMPT_TITLE_HEIGHT = 44
_TEXT_INDENT = 10
_CARET_WIDTH = 2
_CARET_HEIGHT = 22
_SELECTION_OPACITY = 0.4
_PROBLEM_HEIGHT = 68


class _Dialog(BaseView):
    def __init__(self, under: Backdrop, title: str) -> None:
        super().__init__()
        self.least_width = self.window.least_width  # or the view underneath would change its size
        self._under = under
        self._title = title

    def draw_under(self) -> None:
        self._under.draw_all()

    def _paint_frame(self, canvas: Canvas, height: float, title_height: float) -> Box:
        """Returns the room under the title."""
        room = paint_dialog(canvas, _WIDTH, height, _VEIL_OPACITY)
        canvas.paragraph(self._title, room._replace(height=_QUESTION_TITLE_HEIGHT), style.LARGE)
        return room.below(title_height)


class Question(_Dialog):
    """Esc closes the question without giving any of its answers, so it can never do harm."""

    def __init__(self, under: Backdrop, title: str, answers: Answers) -> None:
        super().__init__(under, title)
        self._answers = answers
        self.menu = Menu(lambda: [Item(label, partial(self._answer, label)) for label in answers])

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._under.show()
        else:
            self.menu.navigate(nav)

    def paint(self, canvas: Canvas) -> None:
        height = _HEIGHT_WITHOUT_ANSWERS + style.ROW * len(self._answers)
        self.menu.paint(canvas, self._paint_frame(canvas, height, _QUESTION_TITLE_HEIGHT))

    def _answer(self, label: str) -> None:
        self._under.show()
        try:
            self._answers[label]()
        except Refused as refusal:
            self.window.notify(str(refusal))


class Prompt(_Dialog):
    takes_text = True

    def __init__(self, under: Backdrop, title: str, text: str, take: Callable[[str], None]) -> None:
        super().__init__(under, title)
        self._text = text
        self._take = take
        self._untouched = True
        """The text is selected: typing replaces it."""
        self._listening = False
        self._problem = ""

    def update(self, seconds: float) -> None:
        self._listening = True  # not before, or the letter that opened the prompt is typed into it

    def on_text(self, text: str) -> None:
        if self._listening and text.isprintable():
            self._set(("" if self._untouched else self._text) + text)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.V and modifiers & arcade.key.MOD_ACCEL:
            self.on_text(" ".join(clipboard_text(self.window).split()))
        else:
            super().on_key_press(symbol, modifiers)

    def on_text_motion(self, motion: int) -> None:
        if motion == arcade.key.MOTION_BACKSPACE:
            self._set("" if self._untouched else self._text[:-1])
        elif motion in (arcade.key.MOTION_RIGHT, arcade.key.MOTION_END_OF_LINE):
            self._set(self._text)

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in ("ENTER", "NUM_ENTER", "a"):
            self._accept()
        elif pressed and name in ("ESCAPE", "b"):
            self._under.show()

    def paint(self, canvas: Canvas) -> None:
        field, rest = self._paint_frame(canvas, _PROMPT_HEIGHT, _PROMPT_TITLE_HEIGHT).split_top(
            style.ROW, style.SMALL_GAP
        )
        self._paint_field(canvas, field)
        canvas.paragraph(self._problem, rest._replace(height=_PROBLEM_HEIGHT), style.SMALL, style.DANGER)
        hints = [("Enter", tr("Done"), self._accept), ("Esc", tr("Cancel"), self._under.show)]
        paint_hints(canvas, rest.bottom_strip(style.HINT_HEIGHT), hints)

    def _paint_field(self, canvas: Canvas, field: Box) -> None:
        canvas.rect(field, style.WELL)
        shown = self._text
        while canvas.width_of(shown, style.LARGE) > field.width - 2 * style.WIDE_GAP:
            shown = shown[1:]  # the end, where the typing goes on, stays in sight
        left = field.x + _TEXT_INDENT
        width = canvas.text(shown, left, field.center_y, style.LARGE)
        letters = Box(left, field.center_y - _CARET_HEIGHT / 2, width, _CARET_HEIGHT)
        if self._untouched:
            canvas.rect(letters, style.ACCENT, _SELECTION_OPACITY)
        else:
            canvas.rect(letters._replace(x=letters.right + 1, width=_CARET_WIDTH), style.ACCENT)

    def _set(self, text: str) -> None:
        self._text = text[:_LONGEST_ANSWER]
        self._untouched = False
        self.stale = True

    def _accept(self) -> None:
        try:
            self._take(self._text)
        except Refused as refusal:
            self._problem = str(refusal)
            self.stale = True
        else:
            if self.window.current_view is self:  # the answer may have led somewhere else
                self._under.show()
