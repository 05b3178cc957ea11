"""The shelf view: a page of cards, which typing narrows."""

from collections.abc import Sequence

from ....language import tr
from ...destinations import CardMaker, Leave
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint
from ...input.navigation import Nav
from ..base import BaseView
from .card import Card
from .cursor import Cursor
from .samples import Samples
from .saved_boards import SavedBoards

_CARD_WIDTH = 170
_CARD_HEIGHT = 180
_ABOUT_HEIGHT = 44
_SCROLL_BAR = 3
_LONGEST_SEARCH = 40


class ShelfView(BaseView):
    least_width = NARROW_WIDTH
    takes_text = True

    def __init__(self, title: str, make_cards: CardMaker, leave: Leave, typed: str = "") -> None:
        """Opened with something `typed`, it is a search, and closes when that is rubbed out."""
        super().__init__()
        self._title = title
        self._make_cards = make_cards
        self._leave = leave
        self._is_search = bool(typed)
        self.typed = typed
        self._samples = Samples(self.window)
        self._saved_boards = SavedBoards(self.window.now)
        self.cursor = Cursor(self._samples, self._saved_boards)
        self.cards: Sequence[Card] = ()
        self._columns = 1
        self._first_row = 0

    def on_show_view(self) -> None:
        self.cards = self._make_cards(self.show)
        self._samples.forget_results()

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name == "BACKSPACE":
            self._search(self.typed[:-1])
        elif not (name == "SPACE" and self.typed):
            super().on_input(name, pressed)

    def on_text(self, text: str) -> None:
        if text.isprintable() and (self.typed + text).strip():
            self._search(self.typed + text)

    def navigate(self, nav: Nav) -> None:
        if nav is not Nav.BACK:
            self.cursor.navigate(nav, self._rows())
        elif self.typed:
            self._search("")
        else:
            self._leave()

    def update(self, seconds: float) -> None:
        self.stale |= self._samples.make_one()
        self.stale |= self._saved_boards.play_on()

    def paint(self, canvas: Canvas) -> None:
        title = f"{self._title}: {self.typed}" if self.typed else self._title
        shelf, about = self.paint_page(canvas, title, self._hints()).split_bottom(_ABOUT_HEIGHT, style.WIDE_GAP)
        self._columns = max(1, int(shelf.width // _CARD_WIDTH))
        rows = self._rows()
        card = self.cursor.card(rows)
        if card is None:
            canvas.paragraph(tr("Nothing has that in its name."), shelf, color=style.MUTED)
            return
        room = max(1, int(shelf.height // _CARD_HEIGHT))
        self._first_row = max(min(self._first_row, self.cursor.row), self.cursor.row - room + 1)
        for row, strip in zip(range(self._first_row, len(rows)), shelf.rows(room, style.WIDE_GAP), strict=False):
            self.cursor.paint_row(canvas, strip.columns(self._columns, style.WIDE_GAP), row, rows[row])
        if len(rows) > room:
            share = shelf.height / len(rows)
            bar = Box(shelf.right + style.GAP, shelf.y + self._first_row * share, _SCROLL_BAR, room * share)
            canvas.rect(bar, style.MUTED)
        canvas.paragraph(card.about, about)

    def _hints(self) -> list[Hint]:
        hints: list[Hint] = [("Enter", tr("Play")), ("A–Z", tr("Search"))]
        card = self.cursor.card(self._rows())
        if card and card.remove:
            hints.append(("Delete", tr("Throw away"), card.remove))
        return [*hints, ("Esc", tr("Back"), self._leave)]

    def _rows(self) -> list[list[Card]]:
        """First those whose title begins with the words, then those whose title has them, then the rest that do."""
        words = self.typed.casefold().split()

        def has_words(*texts: str) -> bool:
            return all(word in " ".join(texts).casefold() for word in words)

        found = [card for card in self.cards if has_words(card.title, card.about, card.keywords, *card.names)]
        found.sort(key=lambda card: not has_words(card.title, card.keywords, *card.names))
        found.sort(key=lambda card: not card.title.casefold().startswith(" ".join(words)))
        return [found[first : first + self._columns] for first in range(0, len(found), self._columns)]

    def _search(self, typed: str) -> None:
        self.typed = typed[:_LONGEST_SEARCH]
        self.cursor.row = self.cursor.column = 0
        self.stale = True
        if self._is_search and not typed:
            self._leave()
