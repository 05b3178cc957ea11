"""A cursor that moves among rows of cards."""

from collections.abc import Sequence
from functools import partial

from .... import language
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...input.navigation import DIRECTIONS, Nav
from .card import Card
from .card_art import button_text_size, note_lines, paint_button, paint_card
from .samples import Sample, Samples
from .saved_boards import SavedBoards

_CURSOR = 3
_SHORTEST_WITH_PICTURE = 90


class Cursor:
    def __init__(self, samples: Samples, saved_boards: SavedBoards) -> None:
        self._saved_boards = saved_boards
        self._samples = samples
        self.row = 0
        self.column = 0
        self.favourites: Sequence[str] = ()

    def card(self, rows: Sequence[Sequence[Card]]) -> Card | None:
        """Return the card under the cursor, first moving the cursor back in range if the rows have shrunk."""
        if not rows:
            return None
        self.row = min(self.row, len(rows) - 1)
        self.column = min(self.column, len(rows[self.row]) - 1)
        return rows[self.row][self.column]

    def navigate(self, nav: Nav, rows: Sequence[Sequence[Card]]) -> None:
        card = self.card(rows)
        if card is None:
            return
        if nav is Nav.ACCEPT:
            card.activate()
        elif nav is Nav.CLEAR and card.remove:
            card.remove()
        elif nav in DIRECTIONS:
            across, up = DIRECTIONS[nav]
            self.column += across
            self.row -= up
            if self.column not in range(len(rows[self.row + up])):  # past a row's end: wrap, as text does
                self.row += across
                self.column = 0 if across > 0 else max(map(len, rows))
            self.row %= len(rows)
            self.card(rows)

    def paint_row(self, canvas: Canvas, boxes: Sequence[Box], row: int, cards: Sequence[Card]) -> None:
        lines = max(map(partial(note_lines, canvas), boxes, cards))
        for column, (box, card) in enumerate(zip(boxes, cards, strict=False)):
            self.paint_plate(canvas, box, row, column, card)
            is_favourite = card.ruleset in self.favourites
            if box.height < _SHORTEST_WITH_PICTURE:
                paint_button(canvas, box, card, is_favourite, self._text_size_for(canvas, boxes, cards))
                continue
            sample = self.sample_for(card)
            state = canvas.metrics, language.current(), card.title, card.note, sample, is_favourite, lines
            canvas.part(f"card {box}", state, partial(paint_card, canvas, box, card, sample, is_favourite, lines))

    def _text_size_for(self, canvas: Canvas, boxes: Sequence[Box], cards: Sequence[Card]) -> float:
        """Return one text size that fits every button of a row. Mixed sizes would also mix typefaces."""
        buttons = zip(boxes, cards, strict=False)
        return min(button_text_size(canvas, box, card, card.ruleset in self.favourites) for box, card in buttons)

    def paint_plate(self, canvas: Canvas, box: Box, row: int, column: int, card: Card) -> None:
        """Paint a card's background, and make it respond to hovering and clicking."""
        is_chosen = (row, column) == (self.row, self.column)
        if is_chosen:
            canvas.plate(box.inset(-_CURSOR), style.ACCENT, rounding=style.ROUNDING + _CURSOR)
        canvas.plate(box, style.RAISED if is_chosen else style.PANEL)
        canvas.spot(box, card.activate, partial(self._move_to, row, column))

    def sample_for(self, card: Card) -> Sample | None:
        if card.saved:
            return self._saved_boards.get(card.saved)
        if card.ruleset:
            return self._samples.of_card(card.ruleset)
        return self._samples.get(card.names) if card.names else None

    def _move_to(self, row: int, column: int) -> None:
        self.row = row
        self.column = column
