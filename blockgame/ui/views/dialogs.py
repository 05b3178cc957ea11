"""Dialogs over another view: a question with answers to choose from, and a prompt for a line of text."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial

import arcade

from ...authoring.workshop.refusal import Refused
from ...language import tr
from ..audio.music import Cue
from ..drawing import style
from ..drawing.backdrop import Scenery
from ..drawing.buttons import BUTTON_HEIGHT, Button, paint_buttons
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Item, Menu, paint_dialog
from ..input.clipboard import clipboard_text
from ..input.navigation import Nav
from ..text_field import LONGEST, TextField
from .base import BaseView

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

Answers = Mapping[str, Callable[[], object] | None]
"""The action for each answer to a question, by the answer's label. None just closes the question."""


class Dialog(BaseView):
    """A dialog, drawn over the view that is under it in the window's stack."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._under = self.window.top
        self._title = title

    def show(self) -> None:
        self._under = self.window.views[-2]
        self.least_width = self._under.least_width  # or the view underneath would change its size
        super().show()

    @property
    def cue(self) -> Cue:
        return self._under.cue

    @property
    def scenery(self) -> Scenery:
        return self._under.scenery

    def draw_under(self) -> None:
        self._under.draw_all()

    def _paint_frame(self, canvas: Canvas, height: float, title_height: float, width: float = _WIDTH) -> Box:
        """Paint the dialog's panel and title, and return the box under the title."""
        room = paint_dialog(canvas, width, min(height, canvas.metrics.box.height - style.GUTTER), _VEIL_OPACITY)
        canvas.paragraph(self._title, room._replace(height=_QUESTION_TITLE_HEIGHT), style.LARGE)
        return room.below(title_height)


class Question(Dialog):
    """A dialog that offers a menu of answers. Esc closes it without choosing any, so Esc is always safe."""

    def __init__(self, title: str, answers: Answers) -> None:
        super().__init__(title)
        self._answers = answers
        self.menu = Menu(lambda: [Item(label, partial(self._answer, label)) for label in answers])

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self.leave()
        else:
            self.menu.navigate(nav)

    def paint(self, canvas: Canvas) -> None:
        height = _HEIGHT_WITHOUT_ANSWERS + style.ROW * len(self._answers)
        self.menu.paint(canvas, self._paint_frame(canvas, height, _QUESTION_TITLE_HEIGHT))

    def _answer(self, label: str) -> None:
        self.leave()
        try:
            if action := self._answers[label]:
                action()
        except Refused as refusal:
            self.window.notify(str(refusal))


class Prompt(Dialog):
    """Asks for a line of text, and passes it to `take`. If that raises Refused, the prompt shows why and stays open.

    `note` is shown under the text while there is no such error. The text takes at most `longest` characters.
    """

    takes_text = True

    def __init__(
        self, title: str, text: str, take: Callable[[str], None], *, note: str = "", longest: int = LONGEST
    ) -> None:
        super().__init__(title)
        self.entry = TextField(text, longest)
        self._note = note
        self._take = take
        self._listening = False
        self._problem = ""

    def update(self, seconds: float) -> None:
        self._listening = True  # only now, or the key that opened the prompt would be typed into it

    def on_text(self, text: str) -> None:
        if self._listening and text.isprintable():
            self.entry.type(text)
            self.stale = True

    def on_text_motion(self, motion: int) -> None:
        self.entry.move(motion)
        self.stale = True

    def on_text_motion_select(self, motion: int) -> None:
        self.entry.move(motion, selecting=True)
        self.stale = True

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        entry = self.entry
        self.stale = True
        if not modifiers & arcade.key.MOD_ACCEL:
            super().on_key_press(symbol, modifiers)
        elif symbol == arcade.key.A:
            entry.select_all()
        elif symbol == arcade.key.V:
            self.on_text(" ".join(clipboard_text(self.window).split()))
        elif symbol in (arcade.key.C, arcade.key.X) and entry.text[entry.selection]:
            self.window.set_clipboard_text(entry.text[entry.selection])
            if symbol == arcade.key.X:
                entry.type("")

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name in ("ENTER", "NUM_ENTER", "a"):
            self._accept()
        elif pressed and name in ("ESCAPE", "b"):
            self.leave()

    def paint(self, canvas: Canvas) -> None:
        room = self._paint_frame(canvas, _PROMPT_HEIGHT, _PROMPT_TITLE_HEIGHT)
        box, rest = room.split_top(style.ROW, style.SMALL_GAP)
        self._paint_entry(canvas, box)
        color = style.DANGER if self._problem else style.MUTED
        canvas.paragraph(self._problem or self._note, rest._replace(height=_PROBLEM_HEIGHT), style.SMALL, color)
        self._paint_buttons(canvas, rest.bottom_strip(BUTTON_HEIGHT))

    def _paint_buttons(self, canvas: Canvas, box: Box) -> None:
        done = Button(tr("Done") + "  (Enter)", self._accept, is_lit=True)
        paint_buttons(canvas, box, [done, Button(tr("Cancel") + "  (Esc)", self.leave)])

    def _paint_entry(self, canvas: Canvas, box: Box) -> None:
        """Paint the text box. A long text scrolls sideways, so that the caret stays visible."""
        text, caret, selection = self.entry.text, self.entry.caret, self.entry.selection
        room = box.inset(_TEXT_INDENT, 0).centered(box.width - 2 * _TEXT_INDENT, _CARET_HEIGHT)

        def width(start: int, stop: int) -> float:
            return canvas.width_of(text[start:stop], style.LARGE)

        first = bisect_left(range(caret), True, key=lambda start: width(start, caret) <= room.width)
        last = bisect_left(range(len(text)), True, lo=caret, key=lambda stop: width(first, stop + 1) > room.width)
        left, right = (room.x + width(first, min(index, last)) for index in (selection.start, selection.stop))
        canvas.rect(box, style.WELL)
        canvas.rect(room._replace(x=left, width=right - left), style.ACCENT, _SELECTION_OPACITY)
        canvas.rect(room._replace(x=room.x + width(first, caret), width=_CARET_WIDTH), style.ACCENT)
        canvas.text(text[first:last], room.x, box.center_y, style.LARGE)

    def _accept(self) -> None:
        self.leave()  # first, since the answer may open another view
        try:
            self._take(self.entry.text)
        except Refused as refusal:
            self._problem = str(refusal)
            self.window.push(self)
