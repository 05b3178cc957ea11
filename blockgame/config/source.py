"""Reading a TOML file: decoding its bytes, parsing them, and explaining syntax errors."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from ..engine.rules.formula import read_decimal
from ..language import later, tr
from .locate import Node, scan
from .notation import lookalike_error, number_error
from .problems import KeyPath, Problem, RulesetError, Severity, dotted

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
_LONGEST_HINTED_LINE = 200
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_DOTTED_KEY = re.compile(rf"^[ \t\[]*+(?:{_KEY_PART}\.){{{MAX_DEPTH + 1},}}+{_KEY_PART}[=\]]", re.MULTILINE)
_LINE_END_IN_TEXT = ("illegal character '\\n", "found invalid character '\\n")
_COMMON_CAUSES = (
    later("invalid value"),
    later("invalid statement"),
    later("invalid initial character for a key part"),
    later("expected '=' after a key in a key/value pair"),
    later("expected ']' at the end of a table declaration"),
    later("expected ']]' at the end of an array declaration"),
    later("expected newline or end of document after a statement"),
    later("unclosed array"),
    later("unclosed inline table"),
    later("unterminated string"),
)
"""The messages of the TOML parser that have translations."""
# What the line looks like, and what to write instead.
_SYNTAX_HINTS = (
    (r"=\s*#\w{3,6}\b", later('put the colour in quotes: "#rrggbb"')),
    (r"=\s*#[#./]*\s*$", later("put the picture in quotes")),
    (r"=\s*(#.*)?$", later("write a value after the =")),
    (r"=\s*(?i:true|false)\b(?<!true)(?<!false)", later("write true and false in lower case")),
    (r"=\s*-?(\.\d|0\d)", later("write a number like 0.5 or 5")),
    (r"=\s*([^\W\d]|\.|\d+\s*[-+*/])", later("put words, pictures and formulas in quotes")),
    (
        r'^\s*(\[[^]"\']*([^\w.\s\]\[-]|[^\x00-\x7f]|\w +\w)|[^="\'\[]*([^\x00-\x7f]|>)[^=]*=)',
        later("put this name in quotes"),
    ),
    (r"^\s*[\w.-]+\s*:", later("write key = value")),
    (r"^\s*```", later("remove this Markdown fence")),
    (r"^\s*(//|;)", later("comments start with #")),
)


def file_error(name: str, message: str, line: int = 1, column: int = 1, source_line: str = "") -> RulesetError:
    return RulesetError([Problem(name, line, column, "", message, source_line=source_line)])


def read_file(path: Path) -> str:
    """The text of a UTF-8, UTF-16 or UTF-32 file, with its own line ends. Raises RulesetError."""
    name = str(path)
    try:
        if not path.is_file():
            raise file_error(
                name, tr("this is a folder or a device") if path.exists() else tr("there is no such file"), 0
            )
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise file_error(name, tr("cannot be read: {reason}", reason=error.strerror), 0) from None
    if len(raw) > MAX_BYTES:
        raise file_error(name, tr("the file is larger than the limit of 1 MiB"))
    codec = json.detect_encoding(raw)
    try:
        return raw.decode(codec)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(codec, "replace").split("\n")
        line = raw.decode(codec, "replace").split("\n")[len(before) - 1]
        message = tr("this is not {codec} text; save the file with the UTF-8 encoding", codec=error.encoding.upper())
        raise file_error(name, message, len(before), len(before[-1]) + 1, line) from None


def unix_lines(text: str) -> str:
    return re.sub(r"\r+\n?", lambda ends: "\n" if ends[0].endswith("\n") else "\n" * len(ends[0]), text)


class Source:
    """A parsed TOML text, which can say on which line each of its keys is. Raises RulesetError."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = unix_lines(text).lstrip("\ufeff").removesuffix("\x1a")
        too_deep = tr("arrays or tables are nested deeper than the limit of {limit}", limit=MAX_DEPTH)
        if long_key := _LONG_DOTTED_KEY.search(self.text):  # the parser's work grows with the square of its length
            raise file_error(name, too_deep, *self._line_and_column(long_key.start()))
        try:
            self.data: dict[str, Any] = tomli.loads(
                self.text, parse_float=lambda written: read_decimal(written.replace("_", ""))
            )
        except tomli.TOMLDecodeError as error:
            raise self._syntax_error(error) from None
        except RecursionError:
            raise file_error(name, too_deep) from None
        except ValueError:  # Python refuses whole numbers of thousands of digits
            digits = re.search(r"[\d_]{1000}", self.text)
            line, column = self._line_and_column(digits.start() if digits else 0)
            raise file_error(name, tr("this number is past the limit of ±10^15"), line, column) from None
        levels = list(_levels(self.data))
        if len(levels) > MAX_DEPTH:
            raise file_error(name, too_deep)
        self.size = sum(len(inner) * (3 if isinstance(inner, dict) else 1) for level in levels for inner in level)
        """How much the file holds: 1 for each item of a list, and 3 for each `key = value`."""

    @cached_property
    def root(self) -> Node:
        return scan(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text)), len(self.text) + 1]

    def problem(self, path: KeyPath, message: str, warning: str | None = None) -> Problem:
        line, column = self._line_and_column(self.root.nearest(path).start if path else 0)
        severity: Severity = "warning" if warning else "error"
        return Problem(self.name, line, column, dotted(path), message, severity, warning, self._line(line))

    def _line_and_column(self, position: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, position)
        return line, position - self._line_starts[line - 1] + 1

    def _line(self, number: int) -> str:
        return self.text[self._line_starts[number - 1] : self._line_starts[number] - 1]

    def _syntax_error(self, error: tomli.TOMLDecodeError) -> RulesetError:
        position = error.pos
        cause = error.msg[0].lower() + error.msg[1:]
        if position >= len(self.text) and re.match("unterminated string|expected .'''", cause):
            # Point at where the text opens, rather than at the end of the file.
            position = max(self.text.rfind('"""'), self.text.rfind("'''"), self.text.rstrip().rfind("\n") + 1)
        line, column = self._line_and_column(min(position, len(self.text.rstrip("\n"))))
        text = self._line(line)
        return file_error(self.name, _syntax_message(cause, text, column), line, column, text)


def _syntax_message(cause: str, line: str, column: int) -> str:
    if cause.startswith("cannot mutate immutable"):
        return tr("the braces on an earlier line close this table; put the key inside them")
    if cause.startswith(("cannot", "duplicate")):
        return tr("this key or table is given twice; keep one of them")
    is_unclosed = cause.startswith((*_LINE_END_IN_TEXT, "unterminated", 'expected "\'"'))
    if is_unclosed and (quote := re.search("[“”‘’＂＇」』]", line)):
        return tr("this text is not closed: {advice}", advice=lookalike_error(quote[0]))
    if cause.startswith(_LINE_END_IN_TEXT):
        return tr('this text is not closed on its line; end it with a quote, or use """ for several lines')
    if error := _notation_error(line, column):
        return error
    for pattern, hint in _SYNTAX_HINTS:
        if re.search(pattern, line[:_LONGEST_HINTED_LINE]):
            return tr("this is not valid TOML: {cause}; {hint}", cause=_translated(cause), hint=tr(hint))
    return tr("this is not valid TOML: {cause}", cause=_translated(cause))


def _translated(cause: str) -> str:
    return tr(cause) if cause in _COMMON_CAUSES else cause


def _notation_error(line: str, column: int) -> str | None:
    """Explain a non-ASCII sign or a unit at the column where the parser stopped. The rest of the line is ignored."""
    near = line[max(0, column - _LONGEST_HINTED_LINE) : column - 1]
    rest = line[column - 1 : column + _LONGEST_HINTED_LINE]
    if rest.startswith("："):
        return tr('"：" (U+FF1A, fullwidth colon) is not read here; type "=" instead')
    if number := re.search(r"=\s*(-?\d[\d.:]*\s*)$", near):
        value = number[1] + re.split(r'[=#"\[\]{}]|, ', rest)[0]
        if error := number_error(value.strip()):
            return error
    if foreign := re.match(r"[-+.\w ]*?([^\x00-\x7f])", rest):
        return lookalike_error(foreign[1])
    if grouped := re.search(r"\d{1,3},0\d\d\b", line[max(0, column - 6) : column + 3]):  # in a list
        return number_error(grouped[0])
    return None


def _levels(data: dict[str, Any]) -> Iterator[list[Any]]:
    """The tables and lists at each depth, from the top."""
    level: list[Any] = [data]
    while level:
        yield level
        inside = (item for value in level for item in (value.values() if isinstance(value, dict) else value))
        level = [item for item in inside if isinstance(item, dict | list)]
