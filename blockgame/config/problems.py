"""Errors and warnings about a file, and the helpers that word them."""

import difflib
import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from ..language import tr
from .budget import spend

T = TypeVar("T")
KeyPath = tuple[str | int, ...]
Severity = Literal["error", "warning"]
_EXCERPT_WIDTH = 100
_LONGEST_QUOTE = 60
_MOST_CHOICES = 16
_LONGEST_COMPARED = 100
_LETTER_PAIRS_IN_A_UNIT = 8
_PART_OF_WRITING = re.compile(
    "["
    "\u00ad\u180e\u200b-\u200d\u2060"  # joiners and word breaks, as in Persian, Thai and emoji
    "\u061c\u200e\u200f"  # direction marks, which unlike overrides cannot reorder a line
    "\U000e0020-\U000e007f"  # the letters of a flag
    "\U0001f000-\U0001faff"  # emoji that are newer than this Python
    "]"
)
"""Characters that Python calls unprintable, but that names in some languages need."""


@dataclass(frozen=True)
class Problem:
    file: str
    line: int
    column: int
    key: str
    message: str
    severity: Severity = "error"
    warning: str | None = None
    """A warning's name, as `allow` takes it."""
    source_line: str = ""

    @property
    def headline(self) -> str:
        """The problem in one line, in the form that editors can jump to."""
        path = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        severity = tr("error") if self.severity == "error" else tr("warning")
        return printable(f"{path}: {severity}: {self.summary}")

    @property
    def summary(self) -> str:
        name = f" [{self.warning}]" if self.warning else ""
        return printable(f"{self.key}: {self.message}{name}" if self.key else self.message)

    @property
    def excerpt(self) -> list[str]:
        """The source line, and a line with a caret under the column."""
        if not self.source_line.strip():
            return []
        start = max(0, self.column - _EXCERPT_WIDTH + 20)
        line = printable(self.source_line[start : start + _EXCERPT_WIDTH])
        before_caret = line[: self.column - 1 - start]
        indent = sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in before_caret)
        return [f"{self.line:>5} | {line}", f"{'':>5} | {' ' * indent}^"]

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.excerpt])


class RulesetError(Exception):
    """A ruleset cannot be played. `problems` lists everything that is wrong with it."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Invalid(ValueError):
    """A value cannot be read. The message is shown to the user as it is."""

    def __init__(self, message: str, *inner: str | int) -> None:
        super().__init__(message)
        self.inner: KeyPath = inner
        """The keys and indices that lead from the value to its invalid part."""


def read_at(part: str | int, read: Callable[..., T], *arguments: object) -> T:
    """Call `read` for one part of a value, such as an item of a list. If that is invalid, the error names the part."""
    try:
        return read(*arguments)
    except Invalid as error:
        raise Invalid(str(error), part, *error.inner) from None


def is_printable(char: str) -> bool:
    return char.isprintable() or unicodedata.category(char) == "Zs" or bool(_PART_OF_WRITING.match(char))


def printable(text: str) -> str:
    """Text from a file, without control characters that a terminal or a label would act on."""
    if text.isprintable():
        return text
    return "".join(char if is_printable(char) else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    return " " if char.isspace() else "\ufffd"


def quoted(text: str) -> str:
    if len(text) > _LONGEST_QUOTE:
        text = text[: _LONGEST_QUOTE - 1] + "…"
    return json.dumps(text, ensure_ascii=False)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def dotted(path: KeyPath) -> str:
    text = ""
    for part in path:
        if isinstance(part, int):
            text += f"[{part}]"
        else:
            text += "." + (part if re.fullmatch(r"[A-Za-z0-9_-]{1,60}", part) else quoted(part))
    return text.removeprefix(".")


def closest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {choice.casefold(): choice for choice in choices}
    word = word[:_LONGEST_COMPARED]
    spend(sum(1 + len(choice) * len(word) // _LETTER_PAIRS_IN_A_UNIT for choice in by_folded))
    matches = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str], at_most: int = _MOST_CHOICES) -> str:
    """Advice for a word that is not among the choices: the closest one, or else a list of them."""
    choices = list(choices)
    if match := closest(word, choices):
        return tr("did you mean {match}?", match=quoted(match))
    if not choices:
        return tr("there are none")
    return tr("choose from {choices}", choices=listed(list(map(quoted, choices)), at_most))


def alternatives(words: Iterable[str]) -> str:
    """The words as a choice: "a, b or c"."""
    *others, last = words
    return tr("{others} or {last}", others=", ".join(others), last=last) if others else last


def listed(words: list[str], at_most: int) -> str:
    return ", ".join([*words[:at_most], "…"] if len(words) > at_most else words)
