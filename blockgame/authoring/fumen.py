"""Fumen, the text in which players pass boards around. `py-fumen-py` is the codec."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from ..config.problems import Invalid, quoted
from ..engine.board.board import Board
from ..engine.game import Game
from ..engine.rules.pattern import EMPTY, Pattern
from ..engine.rules.shape import Cell
from ..language import tr

WIDTH = 10
HEIGHT = 23
MAX_LENGTH = 10_000
MAX_PAGES = 1000
GREY = "X"
_PIECES = frozenset("IJLOSTZ")
_LONGEST_COMMENT = 4095
"""As the format counts: once it is escaped."""
_START = re.compile(r"[vmd](?P<version>[0-9]{3})@")
_DATA = re.compile(r"[A-Za-z0-9+/?]*")
_VERSIONS = ("115", "110")
_QUIZ = re.compile(r"#Q=\[(?P<held>[IJLOSTZ]?)\]\((?P<active>[IJLOSTZ]?)\)(?P<next>[IJLOSTZ]*)")


class Page(NamedTuple):
    board: list[str]
    """Rows from the top, with a piece's letter or X in each filled cell."""
    comment: str = ""

    @property
    def marks(self) -> dict[Cell, str]:
        return Pattern(tuple(self.board)).marks

    @property
    def quiz(self) -> tuple[str, str] | None:
        """The held piece and the queue, if the comment gives them."""
        match = _QUIZ.match(self.comment)
        return (match["held"], match["active"] + match["next"]) if match else None


def decode(text: str) -> list[Page]:
    """From a fumen, or a link that holds one. Raises Invalid."""
    import py_fumen_py as codec

    codec.Field.rise = _rise
    code = _code_in(text)
    try:
        pages = codec.decode(code)
    except (ValueError, LookupError):
        raise Invalid(tr("the fumen is cut short or damaged; copy all of it again")) from None
    return [Page(_rows(page.field), _whole_characters(page.comment or "")) for page in pages]


def encode(pages: Sequence[Page]) -> str:
    """Raises Invalid for what the format cannot hold."""
    import py_fumen_py as codec
    from py_fumen_py.js_escape import escape

    if not 1 <= len(pages) <= MAX_PAGES:
        raise Invalid(tr("a fumen has from 1 to {most} pages", most=f"{MAX_PAGES:,}"))
    written = []
    for page in pages:
        _check_board(page.board)
        comment = _code_units(page.comment)
        if len(comment) > _LONGEST_COMMENT or len(escape(comment)) > _LONGEST_COMMENT:
            raise Invalid(tr("the comment is longer than a fumen can hold"))
        field = codec.Field()
        for (x, y), mark in page.marks.items():
            field.fill(x, y, codec.Mino[mark if mark in _PIECES else GREY])
        written.append(codec.Page(field=field, comment=comment))
    return str(codec.encode(written))


def page_of(game: Game) -> Page:
    """The queue goes along only if fumen has all of its pieces."""
    if game.rules.match:
        raise Invalid(tr("a fumen cannot hold the colours of a colour game"))
    _check_width(game.board.width)
    held = [game.held.name] if game.held else []
    queue = [game.active.piece.name, *(piece.name for piece in game.previews)] if game.active else []
    if not queue or not _PIECES.issuperset(held + queue):
        return Page(_lettered(game.board))
    return Page(_lettered(game.board), f"#Q=[{''.join(held)}]({queue[0]}){''.join(queue[1:])}")


def _code_in(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Invalid(tr("the text is longer than a fumen's limit of {most} characters", most=f"{MAX_LENGTH:,}"))
    text = "".join(unquote(text).split())
    start = _START.search(text)
    if start is None:
        raise Invalid(tr("this is not a fumen; one begins with v115@"))
    if start["version"] not in _VERSIONS:
        raise Invalid(tr("fumen version {version} cannot be read; only 115 and 110 can", version=start["version"]))
    data = re.split("[&#]", text[start.end() :])[0]
    if not _DATA.fullmatch(data):
        raise Invalid(tr("the fumen is damaged: it cannot hold {sign}", sign=quoted(_DATA.sub("", data)[0])))
    if not data.strip("?"):
        raise Invalid(tr("the fumen is cut short; copy all of it again"))
    # The codec looks for a version anywhere, and a line break keeps it from finding one in the data.
    return f"v{start['version']}@{'?'.join(data)}"


def _rise(field: Any) -> None:
    """Lift the garbage row, which is row -1, onto the board. The codec's own method has a typo, and crashes."""
    for x in range(WIDTH):
        for y in reversed(range(HEIGHT)):
            field.fill(x, y, field.at(x, y - 1))
        field.fill(x, -1, type(field.at(x, 0)).EMPTY)


def _rows(field: Sequence[Sequence[int]]) -> list[str]:
    letters = ".ILOZTJSX"
    rows = ["".join(letters[cell] for cell in row) for row in field[0:HEIGHT]]
    while rows and not rows[-1].strip(EMPTY):
        rows.pop()
    return rows[::-1]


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


def _whole_characters(text: str) -> str:
    """The format is JavaScript's, where an emoji is two characters."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _code_units(text: str) -> str:
    data = text.encode("utf-16-be", "surrogatepass")
    return "".join(chr(int.from_bytes(data[index : index + 2])) for index in range(0, len(data), 2))
