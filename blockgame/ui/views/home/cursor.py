"""Drawing cards, and a cursor that moves among rows of them."""

from collections.abc import Sequence
from functools import partial

from .... import language
from ....authoring.needs import is_puzzle
from ....engine.game import Game
from ....engine.rules.rules import Rules
from ....language import tr
from ....play.results.readings import condition_text
from ...drawing import shapes, style
from ...drawing.backdrop import Scenery
from ...drawing.canvas import Canvas
from ...drawing.geometry import Box
from ...drawing.medal import MEDAL_NAMES, paint_medal
from ...drawing.miniature import paint_miniature
from ...input.navigation import DIRECTIONS, Nav
from ...panels.headline import headline
from .card import Card
from .samples import ROWS_SHOWN, Sample, Samples
from .saved_boards import SavedBoards

_WORDS_HEIGHT = 54
_TITLE_MIDDLE = 18
_NOTE_MIDDLE = 39
_PADDING = 10
_CURSOR = 3
_MEDAL = 24
_KEY = 20
_SHORTEST_WITH_PICTURE = 90


class Cursor:
    def __init__(self, samples: Samples, saved_boards: SavedBoards) -> None:
        self._saved_boards = saved_boards
        self._samples = samples
        self.row = 0
        self.column = 0

    def card(self, rows: Sequence[Sequence[Card]]) -> Card | None:
        """The rows may have become fewer or shorter since the cursor was moved."""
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
            if self.column not in range(len(rows[self.row + up])):  # on into the next row, as in reading
                self.row += across
                self.column = 0 if across > 0 else max(map(len, rows))
            self.row %= len(rows)
            self.card(rows)

    def paint_row(self, canvas: Canvas, boxes: Sequence[Box], row: int, cards: Sequence[Card]) -> None:
        for column, (box, card) in enumerate(zip(boxes, cards, strict=False)):
            is_chosen = (row, column) == (self.row, self.column)
            if is_chosen:
                canvas.plate(box.inset(-_CURSOR), style.ACCENT, rounding=style.ROUNDING + _CURSOR)
            canvas.plate(box, style.RAISED if is_chosen else style.PANEL)
            canvas.spot(box, card.activate, partial(self._move_to, row, column))
            if box.height < _SHORTEST_WITH_PICTURE:
                _paint_button(canvas, box, card)
                continue
            sample = self.sample_for(card)
            paint = partial(_paint_card, canvas, box, card, sample)
            canvas.part(f"card {box}", (canvas.metrics, language.current(), card.title, card.note, sample), paint)

    def sample_for(self, card: Card) -> Sample | None:
        if card.saved:
            return self._saved_boards.get(card.saved)
        return self._samples.get(card.names) if card.names else None

    def _move_to(self, row: int, column: int) -> None:
        self.row = row
        self.column = column


def _paint_button(canvas: Canvas, box: Box, card: Card) -> None:
    inner = box.inset(style.SECTION_GAP, 0)
    if not card.note:
        canvas.text(card.title, box.center_x, box.center_y, style.LARGE, align="center", width=box.width - style.GAP)
        return
    taken = canvas.text(card.title, inner.x, box.center_y, style.LARGE, style.GOOD, bold=True) + style.SECTION_GAP
    room = inner.width - taken
    size = max(style.SMALL, canvas.size_to_fit(card.note, room, style.BODY))
    canvas.text(card.note, inner.x + taken, box.center_y, size, width=room)


def _paint_card(canvas: Canvas, box: Box, card: Card, sample: Sample | None) -> None:
    picture, words = box.split_bottom(_WORDS_HEIGHT)
    picture = picture.inset(style.TILE_GAP)._replace(height=picture.height - style.TILE_GAP)
    words = words.inset(_PADDING, 0)
    if sample and sample.game:
        _paint_picture(canvas, picture, sample.game, card.boards)
    size = max(
        style.SMALL,
        canvas.size_to_fit(card.title, words.width, style.CARD_TITLE if card.key else style.LARGE, bold=True),
    )
    canvas.text(card.title, words.x, words.y + _TITLE_MIDDLE, size, bold=True, width=words.width)
    note, color = card.note, style.MUTED
    if sample and sample.game is None:
        note, color = tr("has problems"), style.DANGER
    elif sample and sample.game and sample.best and card.shows_best:
        note = tr("Solved") if is_puzzle(sample.game.rules) else tr("Best {result}", result=headline(sample.best))
        color = style.GOOD
    elif sample and sample.game and not note:
        note = _first_aim(sample.game.rules)
    canvas.text(note, words.x, words.y + _NOTE_MIDDLE, style.SMALL, color, width=words.width)
    corner = picture.inset(style.TILE_GAP)
    if sample and sample.medal and card.shows_best:
        paint_medal(canvas, Box(corner.right - _MEDAL, corner.y, _MEDAL, _MEDAL), sample.medal)
    if card.key:
        cap = Box(corner.x, corner.y, _KEY, _KEY)
        canvas.plate(cap, style.PANEL)
        canvas.text(card.key, cap.center_x, cap.center_y, style.SMALL, style.MUTED, align="center", bold=True)


def _first_aim(rules: Rules) -> str:
    if rules.goal.medals:
        return f"{tr(MEDAL_NAMES[1])}: {condition_text(rules.goal.medals[0], rules)}"
    return tr("Board {width} × {height}", width=rules.board.width, height=rules.board.height)


def _paint_picture(canvas: Canvas, box: Box, game: Game, boards: int) -> None:
    theme = game.current_rules.theme
    upper, lower = Scenery.of(theme, game.level).colors
    canvas.rect(box, lower)
    canvas.sprite(shapes.fade("down"), box, upper)
    rows = max(ROWS_SHOWN, min(len(game.board.rows), 2 * ROWS_SHOWN))
    for room in box.inset(style.SMALL_GAP).columns(boards, style.GAP):
        paint_miniature(canvas, room, game, theme, rows * boards)
