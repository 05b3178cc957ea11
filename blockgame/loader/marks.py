"""Guessing which character in a picture means "empty", when the picture does not use a standard one such as "."."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from ..config.problems import Invalid, quoted
from ..language import tr

# Unicode calls an outline "white", and so names most blank-looking marks; these are the rest.
_BLANKS = set("░☐◯〇⭕◌⬚▢・･。｡◽➖•∙⋅‧ー−─")
_WHITE_EMOJI = set("⬜⚪🤍")
_BLACK_EMOJI = set("⬛⚫🖤")
_BLACK = _BLACK_EMOJI | set("◼◾▪")
_MAYBE_EMPTY = set("OoОоΟοEe口空")
_GARBAGE = set("XxХх#")
_ACTIVE = "@"


_KINDS_MARKS: ContextVar[frozenset[str]] = ContextVar("kinds_marks", default=frozenset())


@contextmanager
def knowing(marks: Iterable[str]) -> Iterator[None]:
    """Inside this `with` block, pictures may use `marks` for kinds of cell, and are not refused as ambiguous."""
    token = _KINDS_MARKS.set(frozenset(marks))
    try:
        yield
    finally:
        _KINDS_MARKS.reset(token)


def marks_declared_in(data: Mapping[str, object]) -> Iterator[str]:
    """The marks in a file's own `[cells]`, before the file has been checked."""
    kinds = data.get("cells")
    for kind in kinds.values() if isinstance(kinds, dict) else ():
        written = kind.get("mark") if isinstance(kind, dict) else None
        marks = written.values() if isinstance(written, dict) else [written]
        yield from (mark for mark in marks if isinstance(mark, str))


def empty_mark(rows: list[str], *, is_board: bool) -> str | None:
    """The mark that means "empty"; None if every mark is a filled cell. Raises Invalid if the picture is ambiguous."""
    text = "".join(rows).replace("\t", " ")
    marks = set(text) - {" "}
    has_gaps = " " in text
    blanks = set(filter(looks_blank, marks))
    if any(map(_is_colored, marks - blanks - _BLACK)):  # as on a dark screen
        blanks |= marks & _BLACK
    if len(marks) < 2:  # a piece has to have a cell, but a board may be empty
        return next(iter(blanks), None) if is_board and not has_gaps else None
    if blanks:
        # Which of ⬜ and ⬛ is the background depends on the writer's screen.
        black_and_white = marks & _WHITE_EMOJI and marks & _BLACK_EMOJI
        if len(blanks) > 1 or black_and_white or has_gaps:
            raise _doubt(marks)
        return blanks.pop()
    if not has_gaps and marks.isdisjoint(_KINDS_MARKS.get()) and _is_doubtful(marks - {_ACTIVE}, text, is_board):
        raise _doubt(marks)
    return None


def refuse_second_empty_mark(rows: list[str], empty: str, *, is_board: bool) -> None:
    """Raises Invalid if a picture has both an `empty` mark and a blank-looking one, such as □, beside solid ones."""
    marks = set("".join(rows)) - set(f"{empty} \t{_ACTIVE}")
    if is_board:  # white is the usual colour of garbage
        marks -= _WHITE_EMOJI
    blanks = set(filter(looks_blank, marks))
    if blanks and blanks != marks:
        raise Invalid(
            tr(
                "is {blanks} empty or filled? Write . for an empty cell, and # for a filled one",
                blanks=quoted(min(blanks)),
            )
        )


def _is_doubtful(marks: set[str], text: str, is_board: bool) -> bool:
    """Whether one of the marks may mean "empty". Letters may name pieces or colours, so they are usually cells."""
    if len(marks) < 2:
        return False
    if len(marks) > 2 and all(map(_is_colored, marks)):
        return False
    if any(not mark.isalnum() and mark != "#" for mark in marks):
        return True
    if not is_board and len(marks) == 2:
        return bool(marks & (_MAYBE_EMPTY | _GARBAGE)) or not all(map(_has_case, marks))
    others = marks - _MAYBE_EMPTY
    if others == marks:
        return False
    if others == {"G"}:  # garbage with holes in it, unless it is an O piece that lies there
        return "OO" not in text
    return all(mark in _GARBAGE or not _has_case(mark) for mark in others)


def looks_blank(mark: str) -> bool:
    if mark in _BLANKS or mark in _WHITE_EMOJI or unicodedata.category(mark) == "Pd":
        return True
    # The names of ✅ and ⭐ say "white" too, from before they were drawn in colour.
    return "WHITE" in unicodedata.name(mark, "").split() and not _is_colored(mark)


def _is_colored(mark: str) -> bool:
    is_emoji = unicodedata.category(mark) == "So" and unicodedata.east_asian_width(mark) == "W"
    return is_emoji and mark not in _BLACK and mark not in _WHITE_EMOJI


def _has_case(mark: str) -> bool:
    return mark.lower() != mark.upper()


def _doubt(marks: set[str]) -> Invalid:
    choices = tr(" or ").join(map(quoted, sorted(marks)[:4]))
    return Invalid(
        tr("which mark is empty, {choices}? Write . for an empty cell, and # for a filled one", choices=choices)
    )
