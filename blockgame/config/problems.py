"""What is wrong with a file, and where."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

KeyPath = tuple[str | int, ...]
Severity = Literal["error", "warning"]
_EXCERPT_WIDTH = 100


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
        """One line, in the form that editors can jump to."""
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        return printable(f"{place}: {self.severity}: {self.summary}")

    @property
    def summary(self) -> str:
        name = f" [{self.warning}]" if self.warning else ""
        return printable(f"{self.key}: {self.message}{name}" if self.key else self.message)

    @property
    def excerpt(self) -> list[str]:
        """The source line, and a caret under the place."""
        if not self.source_line.strip():
            return []
        start = max(0, self.column - _EXCERPT_WIDTH + 20)
        line = printable(self.source_line[start : start + _EXCERPT_WIDTH])
        indent = sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line[: self.column - 1 - start])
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
        """The way from the value to the faulty part of it."""


def printable(text: str) -> str:
    """Text from a file, with nothing left in it that a terminal or a label would act on."""
    return "".join(char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)


def quoted(text: str) -> str:
    return json.dumps(text if len(text) <= 60 else text[:59] + "…", ensure_ascii=False)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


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
    matches = difflib.get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """What to write instead of a word that is not among the choices."""
    choices = list(choices)
    if match := closest(word, choices):
        return f"did you mean {quoted(match)}?"
    listed = ", ".join(map(quoted, choices[:16])) + (", …" if len(choices) > 16 else "")
    return f"choose from {listed}" if choices else "there are none"
