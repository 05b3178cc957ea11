"""The page on which a trigger reads as *when*, *if* and *then*, and is put together from offered choices."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ....authoring.workshop import trigger_words as words
from ....authoring.workshop.document import Document, Refused
from ....authoring.workshop.triggers import TriggerEditor, has_whole_number
from ....config.schema import keys_of
from ....engine.rules.formula import Formula
from ....engine.rules.trigger_tables import Trigger
from ....language import tr
from ...drawing import style
from ...drawing.buttons import BUTTON_HEIGHT, Button, paint_button, paint_buttons
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Item, Menu, paint_caption
from ...input.navigation import Nav
from ..dialogs import Prompt, Question
from .formula_prompt import FormulaPrompt
from .panel import Command, Panel, Show

_LIST_WIDTH = 190
_UPRIGHT_LIST_HEIGHT = 220
_HEADING_WIDTH = 64
_DIAL_WIDTH = 60
_LABEL_SHARE = 0.84
_NOTE_HEIGHT = 54


class _Row(NamedTuple):
    """One line of the trigger."""

    heading: str
    item: Item
    key: tuple[str, ...] | None = None
    """The key that removing the line takes out. None if it cannot be removed."""


class TriggersPanel(Panel):
    def __init__(self, document: Document, show: Show) -> None:
        self.editor = TriggerEditor(document)
        self._document = document
        self._show = show
        self._list = Menu(self._list_items)
        self.lines = Menu(lambda: [row.item for row in self._rows()], dial_width=_DIAL_WIDTH)

    def commands(self) -> list[Command]:
        new = Command("N", tr("New trigger"), {"N": self._add})
        if not self.editor.names:
            return [new]
        moves = {nav.name: partial(self.lines.navigate, nav) for nav in (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)}
        turn = {"PAGEDOWN": partial(self._turn, 1), "PAGEUP": partial(self._turn, -1)}
        return [
            Command("↑ ↓ ← →", tr("Choose and change"), {**moves}),
            Command(tr("Space"), tr("Select"), {"SPACE": partial(self.lines.navigate, Nav.ACCEPT)}),
            new,
            Command("Del", tr("Remove"), dict.fromkeys(("DELETE", "BACKSPACE"), self._remove_line)),
            Command("PgUp PgDn", tr("Other trigger"), {**turn}),
            Command("R", tr("Rename"), {"R": self._rename}),
            Command("X", tr("Remove “{name}”", name=self.editor.name), {"X": self.editor.remove}),
        ]

    def paint(self, canvas: Canvas, box: Box) -> None:
        editor = self.editor
        left, right = box.split_page(_LIST_WIDTH, _UPRIGHT_LIST_HEIGHT, style.GUTTER)
        new, names = left.split_top(BUTTON_HEIGHT, style.GAP)
        paint_button(canvas, new, Button("+  " + tr("New trigger"), self._add, is_lit=not editor.names))
        if not editor.names:
            about = tr("A trigger makes something happen in play: when lines are cleared, if two or more, add points.")
            canvas.paragraph(about, right, color=style.MUTED)
            return
        self._list.index = editor.names.index(editor.name)
        self._list.paint(canvas, names, style.PROPERTY_ROW, focused=False)
        buttons = [Button(tr("Rename"), self._rename), Button(tr("Remove “{name}”", name=editor.name), editor.remove)]
        lines, note = paint_buttons(canvas, right, buttons).below(style.GAP).split_bottom(_NOTE_HEIGHT, style.GAP)
        self._paint_lines(canvas, lines)
        if item := self.lines.selected:
            canvas.paragraph(item.note, note.beside(_HEADING_WIDTH), style.SMALL, style.MUTED)

    def _paint_lines(self, canvas: Canvas, box: Box) -> None:
        middle = box.beside(_HEADING_WIDTH)
        self.lines.paint(canvas, middle._replace(width=middle.width - style.ROW - style.GAP), style.COMPACT_ROW)
        for row, place in zip(self._rows()[self.lines.in_sight], self.lines.rows, strict=True):
            heading = Box(box.x, place.center_y - style.CAPTION_MIDDLE, _HEADING_WIDTH, place.height)
            paint_caption(canvas, heading, row.heading, style.ACCENT)
            if row.key:
                cross = place._replace(x=box.right - place.height, width=place.height)
                paint_button(canvas, cross, Button("×", partial(self.editor.remove, row.key)))

    def _list_items(self) -> list[Item]:
        return [
            Item(name, partial(self._open, index), color=style.ACCENT if name == self.editor.name else style.TEXT)
            for index, name in enumerate(self.editor.names)
        ]

    def _rows(self) -> list[_Row]:
        trigger = self.editor.trigger
        events = tr(", or ").join(map(words.event_text, trigger.on))
        choose_event = partial(self._choose_event, self.editor.set_event)
        every = self._formula_item(words.every_text(self._document.rules, trigger), ("every",))
        rows = [
            _Row(tr("When"), Item(events, choose_event, note=tr("Click a line to change it."))),
            _Row("", every, ("every",) if trigger.every else None),
        ]
        if trigger.if_:
            rows.append(_Row(tr("If"), self._formula_item(trigger.if_.text, ("if",), style.SECTION_GAP), ("if",)))
        else:
            rows.append(_Row(tr("If"), _adding(tr("Add a condition"), self._choose_condition, style.SECTION_GAP)))
        heading, gap = tr("Then"), style.SECTION_GAP
        for action in words.actions_of(trigger):
            label = words.action_text(action)
            if isinstance(action.value, Formula):
                item = self._formula_item(label, action.key, gap)
            else:
                item = Item(label, partial(self._change, action), note=_doc(action.key), gap_above=gap)
            rows.append(_Row(heading, item, action.key))
            heading, gap = "", 0
        return [*rows, _Row(heading, _adding(tr("Add an action"), self._choose_action, gap))]

    def _formula_item(self, label: str, key: tuple[str, ...], gap: float = 0) -> Item:
        formula = self.editor.trigger.formulas.get(key)
        step = partial(self.editor.step_number, key) if formula is None or has_whole_number(formula) else None
        type_in = partial(self._type, key)
        return Item(label, type_in, adjust=step, note=_doc(key), gap_above=gap, label_share=_LABEL_SHARE)

    def _open(self, index: int) -> None:
        self.editor.index = index
        self.lines.index = 0

    def _turn(self, step: int) -> None:
        names = self.editor.names
        self._open((names.index(self.editor.name) + step) % len(names))

    def _add(self) -> None:
        def add(event: str) -> None:
            self.editor.add(event)
            self._choose_action()  # a trigger without one does nothing

        self._choose_event(add)

    def _rename(self) -> None:
        self._show(Prompt(tr("Name"), self.editor.name, self.editor.rename))

    def _remove_line(self) -> None:
        rows = self._rows()
        if key := rows[min(self.lines.index, len(rows) - 1)].key:
            self.editor.remove(key)

    def _ask(self, title: str, answers: dict[str, Callable[[], object]]) -> None:
        self._show(Question(title, {**answers, tr("Cancel"): None}))

    def _choose_event(self, take: Callable[[str], None]) -> None:
        events = words.offered_events(self._document.rules)
        self._ask(tr("When…"), {words.event_text(event): partial(take, event) for event in events})

    def _choose_condition(self) -> None:
        answers: dict[str, Callable[[], object]] = {
            f"{label}:  {text}": partial(self.editor.set, ("if",), text)
            for text, label in words.offered_conditions(self.editor.trigger).items()
        }
        self._ask(tr("If…"), answers | {tr("A formula of your own"): partial(self._type, ("if",))})

    def _choose_action(self) -> None:
        offered = words.offered_actions(self._document.rules, self.editor.trigger)
        answers: dict[str, Callable[[], object]] = {
            label: partial(self.editor.set, *action) for label, action in offered.items()
        }
        self._ask(tr("Then…"), answers | {tr("Count it in a new counter"): self.editor.count_in_new_counter})

    def _type(self, key: tuple[str, ...]) -> None:
        field = self.editor.field(key)
        formula = self.editor.trigger.formulas.get(key)
        self._show(FormulaPrompt(".".join(field.path), formula.text if formula else "", field))

    def _change(self, action: words.Action) -> None:
        """Change an action that is not a formula."""
        change = partial(self.editor.set, action.key)
        if action.key == ("say",):
            self._show(Prompt(tr("Show a message"), str(action.value), change, note=_doc(action.key)))
        elif action.key == ("end",):
            change("lose" if action.value == "win" else "win")
        elif action.key == ("stage",):
            self._ask(tr("Then…"), {name: partial(change, name) for name in self._document.rules.stages})
        else:
            raise Refused(tr("Change this on the page “Rules”, under triggers."))


def _adding(label: str, choose: Callable[[], None], gap: float) -> Item:
    return Item(f"+  {label}", choose, color=style.MUTED, gap_above=gap)


def _doc(key: tuple[str, ...]) -> str:
    return tr(keys_of(Trigger)[key[0]].key.doc).replace("`", "")
