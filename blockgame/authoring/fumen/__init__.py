"""Reads and writes fumen, the text format in which players share boards."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from ...config.problems import Invalid, quoted
from ...engine.board.board import Board
from ...engine.game import Game
from ...engine.rules.pattern import EMPTY, Pattern
from ...engine.rules.shape import Cell
from ...language import tr
from .codec import HEIGHT, read_pages, write_pages
from .codec import WIDTH as WIDTH
from .digits import LONGEST_COMMENT, Damaged, escape
from .quiz import Quiz, read_quiz

MAX_LENGTH = 10_000
MAX_PAGES = 1000
GREY = "X"
_PIECES = frozenset("IJLOSTZ")
_OTHER_MARKS = re.compile("[^.IJLOSTZ]")
_LINE_LENGTH = 47
"""Other programs put a question mark after this many characters."""
_START = re.compile(r"[vmd](?P<version>[0-9]{3})@")
_DATA = re.compile(r"[A-Za-z0-9+/?]*")
_HEIGHTS = {"115": HEIGHT, "110": 21}
"""The height of the board in each fumen version that can be read."""


class Page(NamedTuple):
    board: list[str]
    """Rows from the top, with a piece's letter or X in each filled cell."""
    comment: str = ""
    piece: str | None = None
    """The name of the page's piece, if that piece is drawn into `board`."""

    @property
    def marks(self) -> dict[Cell, str]:
        return Pattern(tuple(self.board)).marks

    @property
    def quiz(self) -> tuple[str, str] | None:
        """The held piece and the queue, if the comment gives them."""
        quiz = read_quiz(self.comment)
        if quiz and self.piece:
            quiz = quiz.without(self.piece)
        return (quiz.held, quiz.queue) if quiz else None


def decode(text: str) -> list[Page]:
    """The pages of a fumen, or of a link that holds one. Raises Invalid."""
    digits, height = _digits_in(text)
    try:
        return [Page(*parts) for parts in read_pages(digits, height)]
    except Damaged:
        raise Invalid(tr("the fumen is cut short or damaged; copy all of it again")) from None


def encode(pages: Sequence[Page]) -> str:
    """The fumen of some pages. Raises Invalid for what the format cannot hold."""
    if not 1 <= len(pages) <= MAX_PAGES:
        raise Invalid(tr("a fumen has from 1 to {most} pages", most=f"{MAX_PAGES:,}"))
    for page in pages:
        _check_board(page.board)
        if len(escape(page.comment)) > LONGEST_COMMENT:
            raise Invalid(tr("the comment is longer than a fumen can hold"))
    greyed = [([_OTHER_MARKS.sub(GREY, row) for row in page.board], page.comment) for page in pages]
    code = "v115@" + write_pages(greyed)
    return "?".join(code[start : start + _LINE_LENGTH] for start in range(0, len(code), _LINE_LENGTH))


def page_of(game: Game) -> Page:
    """Convert a game's position to a fumen page. Hold and queue are included only if all are standard pieces."""
    if game.rules.match:
        raise Invalid(tr("a fumen cannot hold the colours of a colour game"))
    _check_width(game.board.width)
    held = [game.held.name] if game.held else []
    queue = [game.active.piece.name, *(piece.name for piece in game.previews)] if game.active else []
    if not queue or not _PIECES.issuperset(held + queue):
        return Page(_lettered(game.board))
    return Page(_lettered(game.board), str(Quiz("".join(held), "".join(queue))))


def _digits_in(text: str) -> tuple[str, int]:
    """The digits of the fumen in a text, and the height of its board."""
    if len(text) > MAX_LENGTH:
        raise Invalid(tr("the text is longer than a fumen's limit of {most} characters", most=f"{MAX_LENGTH:,}"))
    text = "".join(unquote(text).split())
    start = _START.search(text)
    if start is None:
        raise Invalid(tr("this is not a fumen; one begins with v115@"))
    if start["version"] not in _HEIGHTS:
        raise Invalid(tr("fumen version {version} cannot be read; only 115 and 110 can", version=start["version"]))
    data = re.split("[&#]", text[start.end() :])[0]
    if not _DATA.fullmatch(data):
        raise Invalid(tr("the fumen is damaged: it cannot hold {sign}", sign=quoted(_DATA.sub("", data)[0])))
    if not data.strip("?"):
        raise Invalid(tr("the fumen is cut short; copy all of it again"))
    return data.replace("?", ""), _HEIGHTS[start["version"]]


def _lettered(board: Board) -> list[str]:
    rows = []
    for row in reversed(board.rows):
        letters = {x: block.piece if block.piece in _PIECES else GREY for x, block in row.items()}
        rows.append("".join(letters.get(x) or EMPTY for x in range(board.width)))
    return rows


def _check_board(rows: Sequence[str]) -> None:
    for row in rows:
        _check_width(len(row))
    if len(rows) > HEIGHT:
        raise Invalid(tr("a fumen holds {most} rows, and this stack has {count}", most=HEIGHT, count=len(rows)))


def _check_width(width: int) -> None:
    if width != WIDTH:
        raise Invalid(
            tr("a fumen holds only a board {wanted} wide, and this one is {width} wide", wanted=WIDTH, width=width)
        )
