"""A question, and a line to type, over another view."""

from collections.abc import Callable
from functools import partial

import arcade

from ...authoring.workshop.document import Refused
from ..destinations import Answers, Backdrop
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Item, Menu, paint_hints
from ..input.navigation import Nav
from ..views.screen import Screen

_LONGEST_ANSWER = 500


class _Dialog(Screen):
    def __init__(self, under: Backdrop, title: str) -> None:
        super().__init__()
        self._under = under
        self._title = title

    def draw_under(self) -> None:
        self._under.draw_all()

    def _paint_frame(self, canvas: Canvas, height: float) -> Box:
        canvas.rect(canvas.metrics.box, style.BACKGROUND, 0.75)
        panel = canvas.metrics.box.centered(480, height)
        canvas.rect(panel, style.BACKGROUND)
        canvas.outline(panel, style.LINE)
        title, rest = panel.inset(22).split_top(60)
        canvas.paragraph(self._title, title, style.LARGE)
        return rest


class Question(_Dialog):
    """Esc gives the last answer, which should be the harmless one."""

    def __init__(self, under: Backdrop, title: str, answers: Answers) -> None:
        super().__init__(under, title)
        self._answers = answers
        self.menu = Menu(lambda: [Item(label, partial(self._answer, label)) for label in answers])

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._answer(list(self._answers)[-1])
        else:
            self.menu.navigate(nav)

    def paint(self, canvas: Canvas) -> None:
        self.menu.paint(canvas, self._paint_frame(canvas, 106 + 36 * len(self._answers)))

    def _answer(self, label: str) -> None:
        self._under.show()
        try:
            self._answers[label]()
        except Refused as refusal:
            self.window.notify(str(refusal))


class Prompt(_Dialog):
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
        field, rest = self._paint_frame(canvas, 224).split_top(36, 6)
        field = field._replace(y=field.y - 16)
        canvas.rect(field, style.WELL)
        shown = self._text
        while canvas.width_of(shown, style.LARGE) > field.width - 24:
            shown = shown[1:]
        width = canvas.text(shown, field.x + 10, field.center_y, style.LARGE)
        mark = (
            Box(field.x + 10, field.y + 7, width, 22)
            if self._untouched
            else Box(field.x + 11 + width, field.y + 7, 2, 22)
        )
        canvas.rect(mark, style.ACCENT, 0.4 if self._untouched else 1)
        canvas.paragraph(self._problem, rest._replace(y=rest.y - 16, height=68), style.SMALL, style.DANGER)
        paint_hints(
            canvas, rest.split_bottom(23)[1], [("Enter", "Done", self._accept), ("Esc", "Cancel", self._under.show)]
        )

    def _set(self, text: str) -> None:
        self._text, self._untouched, self.stale = text[:_LONGEST_ANSWER], False, True

    def _accept(self) -> None:
        try:
            self._take(self._text)
        except Refused as refusal:
            self._problem, self.stale = str(refusal), True
        else:
            self._under.show()
