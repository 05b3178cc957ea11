"""The dialog in which a formula is typed, or put together with the mouse."""

import re
from functools import partial

from ....authoring.workshop.formula_field import FormulaField
from ....authoring.workshop.refusal import Refused
from ....language import tr
from ...drawing import style
from ...drawing.buttons import BUTTON_HEIGHT, Button, paint_buttons
from ...drawing.canvas import Canvas
from ...drawing.widgets import paint_caption
from ..dialogs import Prompt

_WIDTH = 740
_HEIGHT = 480
_UPRIGHT_HEIGHT = 600
_TITLE_HEIGHT = 32
_VERDICT_HEIGHT = 42
_MEANING_HEIGHT = 20
_DIGITS = "1234567890."
_OPERATORS = ("+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "and", "or", "not")
_WORD_AT_END = re.compile(r"[^\W\d]\w*$")


class FormulaPrompt(Prompt):
    """A prompt that offers the names in scope, and shows the formula's error or value as it changes."""

    def __init__(self, title: str, text: str, field: FormulaField) -> None:
        super().__init__(title, text, partial(field.write, field.document))
        self._field = field
        self._names = field.names
        self._pointed_at = ""
        self._check()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._checked != self.entry.text:
            self._check()
            self.stale = True

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name == "TAB" and self._half_typed:
            self._insert_name(self._offered[0])
        else:
            super().on_input(name, pressed)

    def paint(self, canvas: Canvas) -> None:
        height = _UPRIGHT_HEIGHT if canvas.metrics.box.is_upright else _HEIGHT
        entry, rest = self._paint_frame(canvas, height, _TITLE_HEIGHT, _WIDTH).split_top(style.ROW, style.SMALL_GAP)
        verdict, rest = rest.split_top(_VERDICT_HEIGHT)
        rest, buttons = rest.split_bottom(BUTTON_HEIGHT, style.TILE_GAP)
        rest, meaning = rest.split_bottom(_MEANING_HEIGHT)
        self._paint_entry(canvas, entry)
        canvas.paragraph(self._verdict, verdict, color=self._verdict_color)
        keypad = [Button(sign, partial(self.entry.type, sign)) for sign in f"{_DIGITS}()"]
        keypad += [Button(tr("Delete"), self._delete), Button(tr("Clear all"), self._clear)]
        rest = paint_buttons(canvas, rest, keypad)
        rest = paint_buttons(canvas, rest, [Button(sign, partial(self._insert_operator, sign)) for sign in _OPERATORS])
        caption = tr("Tab completes the name") if self._half_typed else tr("Names that it can use")
        names = [
            Button(name, partial(self._insert_name, name), partial(self._point_at, name)) for name in self._offered
        ]
        paint_buttons(canvas, paint_caption(canvas, rest, caption), names)
        if name := self._offered[0] if self._half_typed else self._pointed_at:
            text = f"{name}:  {self._names[name].replace('`', '')}"
            canvas.text(text, meaning.x, meaning.center_y, style.SMALL, style.MUTED, width=meaning.width)
        self._paint_buttons(canvas, buttons)

    def _check(self) -> None:
        self._checked = self.entry.text
        try:
            self._verdict, self._verdict_color = self._field.verdict(self._checked), style.GOOD
        except Refused as refusal:
            self._verdict, self._verdict_color = str(refusal), style.DANGER
            if self._checked.endswith(tuple(f" {sign} " for sign in _OPERATORS)):
                self._verdict, self._verdict_color = tr("Go on with a name or a number."), style.MUTED

    @property
    def _half_typed(self) -> str:
        """The start of a name, if the caret is just after one."""
        found = _WORD_AT_END.search(self.entry.text, 0, self.entry.selection.start)
        word = found[0].lower() if found else ""
        return word if word not in self._names and any(name.startswith(word) for name in self._names) else ""

    @property
    def _offered(self) -> list[str]:
        start = self._half_typed
        return [name for name in self._names if name.startswith(start)]

    def _point_at(self, name: str) -> None:
        self._pointed_at = name

    def _insert_name(self, name: str) -> None:
        if start := self._half_typed:
            self.entry.move_to(self.entry.caret - len(start), selecting=True)
        self.entry.type(name)

    def _insert_operator(self, sign: str) -> None:
        entry = self.entry
        entry.move_to(entry.selection.stop)
        gap = " " if entry.text[: entry.caret][-1:].strip() else ""
        entry.type(f"{gap}{sign} ")

    def _delete(self) -> None:
        """Delete the digit, name or operator before the caret."""
        entry = self.entry
        end = entry.selection.stop
        found = re.search(r"\s*([^\W\d]\w*|[<>=!*/]+|\S)\s*$", entry.text[:end])
        entry.move_to(end)
        entry.move_to(found.start(1) if found else 0, selecting=True)
        entry.type("")

    def _clear(self) -> None:
        self.entry.select_all()
        self.entry.type("")
