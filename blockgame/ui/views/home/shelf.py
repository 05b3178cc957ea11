"""A shelf: a page of menu cards under headings, which the player can filter by typing."""

from collections.abc import Callable, Mapping, Sequence

from ....language import tr
from ...drawing import style
from ...drawing.canvas import Canvas
from ...drawing.geometry import NARROW_WIDTH, Box
from ...drawing.widgets import Hint, paint_caption, paint_tabs
from ...input.navigation import Nav
from ..base import BaseView
from .card import Card
from .cursor import Cursor
from .memory import switch_favourite
from .samples import Samples
from .saved_boards import SavedBoards
from .search import found_cards

_CARD_WIDTH = 170
_MOST_COLUMNS = 4
_LEAST_ROW_HEIGHT = 185
_ABOUT_HEIGHT = 40
_CREDIT_HEIGHT = 18
_TABS_HEIGHT = 32
_TITLE_WIDTH = 200
_STAR_KEY = "*"
_STAR_BUTTON = "y"
_SCROLL_BAR = 3
_LONGEST_SEARCH = 40


class ShelfView(BaseView):
    least_width = NARROW_WIDTH
    takes_text = True

    def __init__(
        self,
        title: str,
        make_cards: Callable[[], Sequence[Card]],
        typed: str = "",
        tabs: Mapping[str, Callable[[], "ShelfView"]] = {},
        search_all: Callable[[str], None] | None = None,
    ) -> None:
        """Open a shelf. If `typed` is given, the shelf is a search, and closes when its text is erased.

        `tabs` maps the title of each tab to a function that makes its shelf. With tabs, typing goes to `search_all`.
        """
        super().__init__()
        self._title = title
        self._make_cards = make_cards
        self._tabs = tabs
        self._search_all = search_all
        self._is_search = bool(typed)
        self.typed = typed
        self._samples = Samples(self.window)
        self._saved_boards = SavedBoards(self.window.now)
        self.cursor = Cursor(self._samples, self._saved_boards)
        self.cards: Sequence[Card] = ()
        self._columns = 1
        self._first_row = 0

    def on_show_view(self) -> None:
        self.cards = self._make_cards()
        self.cursor.favourites = self.window.settings.cards.favourites
        self._samples.forget_results()

    def on_input(self, name: str, pressed: bool) -> None:
        if pressed and name == "BACKSPACE":
            self._search(self.typed[:-1])
        elif pressed and name == _STAR_BUTTON:
            self._switch_favourite()
        elif not (name == "SPACE" and self.typed):
            super().on_input(name, pressed)

    def on_text(self, text: str) -> None:
        if text == _STAR_KEY:
            self._switch_favourite()
        elif self._search_all and text.isalnum():
            self._search_all(text)  # the card wanted may be on another tab
        elif not self._tabs and text.isprintable() and (self.typed + text).strip():
            self._search(self.typed + text)

    def navigate(self, nav: Nav) -> None:
        if nav in (Nav.NEXT_TAB, Nav.PREVIOUS_TAB) and self._tabs:
            step = 1 if nav is Nav.NEXT_TAB else -1
            self._open_tab((list(self._tabs).index(self._title) + step) % len(self._tabs))
        elif nav is not Nav.BACK:
            self.cursor.navigate(nav, self._rows())
        elif self.typed:
            self._search("")
        else:
            self.leave()

    def update(self, seconds: float) -> None:
        self.stale |= self._samples.make_one()
        self.stale |= self._saved_boards.play_on()

    def paint(self, canvas: Canvas) -> None:
        title = f"{self._title}: {self.typed}" if self.typed else self._title
        credit_height = _CREDIT_HEIGHT if any(card.credit for card in self.cards) else 0
        page = self.paint_page(canvas, title, self._hints())
        shelf, about = page.split_bottom(_ABOUT_HEIGHT + credit_height, style.GAP)
        if self._tabs:
            shelf = self._paint_tabs(canvas, shelf)
        self._columns = max(1, min(_MOST_COLUMNS, int(shelf.width // _CARD_WIDTH)))
        rows = self._rows()
        card = self.cursor.card(rows)
        if card is None:
            empty = tr("Nothing has that in its name.") if self.typed else tr("There is nothing here.")
            canvas.paragraph(empty, shelf, color=style.MUTED)
            return
        self._paint_rows(canvas, shelf, rows)
        used = about.height - canvas.paragraph(card.about, about.above(credit_height)).height - credit_height
        canvas.paragraph(card.credit, about.below(used), style.SMALL, style.MUTED)

    def _paint_tabs(self, canvas: Canvas, shelf: Box) -> Box:
        """Paint the tabs, beside the title or in a portrait window below it. Return the box left for cards."""
        if canvas.metrics.box.is_upright:
            strip, shelf = shelf.split_top(_TABS_HEIGHT, style.GAP)
        else:
            strip = self.page(canvas).beside(_TITLE_WIDTH).below(style.GAP)._replace(height=_TABS_HEIGHT)
        paint_tabs(canvas, strip, list(self._tabs), list(self._tabs).index(self._title), self._open_tab)
        return shelf

    def _paint_rows(self, canvas: Canvas, shelf: Box, rows: list[list[Card]]) -> None:
        room = max(1, int(shelf.height // _LEAST_ROW_HEIGHT))
        self._first_row = max(min(self._first_row, self.cursor.row), self.cursor.row - room + 1)
        has_headings = not self.typed and any(card.heading for card in self.cards)
        heading = None
        for row, strip in zip(range(self._first_row, len(rows)), shelf.rows(room, style.WIDE_GAP), strict=False):
            if has_headings:
                is_new = rows[row][0].heading != heading
                heading = rows[row][0].heading
                strip = paint_caption(canvas, strip, heading if is_new else "")
            self.cursor.paint_row(canvas, strip.columns(self._columns, style.WIDE_GAP), row, rows[row])
        if len(rows) > room:
            share = shelf.height / len(rows)
            bar = Box(shelf.right + style.GAP, shelf.y + self._first_row * share, _SCROLL_BAR, room * share)
            canvas.rect(bar, style.MUTED)

    def _hints(self) -> list[Hint]:
        card = self.cursor.card(self._rows())
        hints: list[Hint] = []
        if card:
            hints.append(("Enter", tr("Play") if card.ruleset or card.saved else tr("Select")))
        if card and card.remove:
            hints.append(("Delete", tr("Throw away"), card.remove))
        if card and card.ruleset:
            hints.append((_STAR_KEY, tr("Favourite"), self._switch_favourite))
        hints += [("Esc", tr("Back"), self.leave), ("A–Z", tr("Search"))]
        if self._tabs:
            hints.append(("Tab", tr("Next shelf")))
        return hints

    def _rows(self) -> list[list[Card]]:
        """Arrange the matching cards in rows. Each heading starts a new row; search results ignore headings."""
        sections: dict[str, list[Card]] = {}
        for card in found_cards(self.cards, self.typed):
            sections.setdefault("" if self.typed else card.heading, []).append(card)
        across = self._columns
        return [cards[first : first + across] for cards in sections.values() for first in range(0, len(cards), across)]

    def _open_tab(self, index: int) -> None:
        self.window.replace(self, list(self._tabs.values())[index]())

    def _switch_favourite(self) -> None:
        card = self.cursor.card(self._rows())
        if card and card.ruleset:
            switch_favourite(self.window, card.ruleset)
            self.cursor.favourites = self.window.settings.cards.favourites
            self.stale = True

    def _search(self, typed: str) -> None:
        self.typed = typed[:_LONGEST_SEARCH]
        self.cursor.row = self.cursor.column = 0
        self.stale = True
        if self._is_search and not typed:
            self.leave()
