"""The workshop's Rules page, for any ruleset key: tables on the left, and the chosen table's keys on the right."""

from functools import partial

from ....authoring.workshop import keys
from ....authoring.workshop.document import Document
from ....language import later, tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.widgets import Item, Menu
from ...input.navigation import Nav
from .formula_prompt import FormulaPrompt
from .panel import Ask, Command, Panel, Show

_TABLES_WIDTH = 140
_DOC_HEIGHT = 72
_TABLE_DOC_HEIGHT = 26
_NEW_ENTRY = {"counters": later("New counter"), "triggers": later("New trigger"), "stages": later("New stage")}


class RulesPanel(Panel):
    def __init__(self, document: Document, ask: Ask, show: Show) -> None:
        self._show = show
        self._document = document
        self._ask = ask
        self._names = keys.page_names()
        self._table = 0
        self._tables = Menu(self._table_items)
        self._rows = Menu(self._row_items)

    def commands(self) -> list[Command]:
        page = self._page
        turn = {"PAGEDOWN": partial(self._turn, 1), "PAGEUP": partial(self._turn, -1)}
        commands = [Command("PgUp PgDn", tr("Other table"), {**turn})]
        if row := self._row:
            moves = {nav.name: partial(self._rows.navigate, nav) for nav in (Nav.UP, Nav.DOWN, Nav.LEFT, Nav.RIGHT)}
            reset = partial(keys.reset, self._document, row)
            commands += [
                Command("↑ ↓ ← →", tr("Choose and change"), {**moves}),
                Command("V", tr("Type a value"), {"V": partial(self._type, row)}),
                Command("Del", tr("Take it out of the file"), {"DELETE": reset, "BACKSPACE": reset}),
            ]
        if page.has_entries:
            commands.append(Command("N", tr(_NEW_ENTRY[page.name]), {"N": self._add}))
        if page.has_entries and row:
            remove = partial(keys.remove_entry, self._document, row)
            commands.append(Command("X", tr("Remove “{name}”", name=row.path[1]), {"X": remove}))
        return commands

    def paint(self, canvas: Canvas, box: Box) -> None:
        tables, right = box.split_left(_TABLES_WIDTH, style.GUTTER)
        self._tables.paint(canvas, tables, style.PROPERTY_ROW, focused=False)
        heading, right = right.split_top(_TABLE_DOC_HEIGHT)
        canvas.text(tr(self._page.doc), heading.x, heading.y + style.CAPTION_MIDDLE, width=heading.width)
        rows, doc = right.split_bottom(_DOC_HEIGHT, style.GAP)
        self._rows.paint(canvas, rows, style.PROPERTY_ROW)
        words = tr(self._row.declared.key.doc).replace("`", "") if self._row else tr("There is none yet. N adds one.")
        canvas.paragraph(words, doc, style.SMALL, style.MUTED)

    @property
    def _page(self) -> keys.Page:
        return keys.page(self._document, self._names[self._table])

    @property
    def _row(self) -> keys.Row | None:
        rows = self._page.rows
        return rows[min(self._rows.index, len(rows) - 1)] if rows else None

    def _table_items(self) -> list[Item]:
        return [
            Item(name, partial(self._open, index), color=style.ACCENT if index == self._table else style.TEXT)
            for index, name in enumerate(self._names)
        ]

    def _row_items(self) -> list[Item]:
        page = self._page
        return [self._row_item(page, row) for row in page.rows]

    def _row_item(self, page: keys.Page, row: keys.Row) -> Item:
        label = ".".join(row.path).removeprefix(f"{page.name}.")
        adjust = partial(keys.step, self._document, row) if row.can_step else None
        color = style.ACCENT if row.is_own else style.TEXT
        return Item(label, None if row.choices else partial(self._type, row), row.text or "–", adjust, color=color)

    def _turn(self, step: int) -> None:
        self._open((self._table + step) % len(self._names))

    def _open(self, table: int) -> None:
        self._table = table
        self._tables.index = table
        self._rows.index = 0

    def _type(self, row: keys.Row) -> None:
        if field := keys.formula_field(self._document, row):
            self._show(FormulaPrompt(".".join(row.path), row.text, field))
        else:
            self._ask(".".join(row.path), row.text, partial(keys.type_in, self._document, row))

    def _add(self) -> None:
        self._ask(tr(_NEW_ENTRY[self._page.name]), "", self._take_name)

    def _take_name(self, name: str) -> None:
        keys.add_entry(self._document, self._page.name, name)
        self._rows.index = [row.path[1] for row in self._page.rows].index(name.strip())
