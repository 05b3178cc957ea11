"""Reading a TOML file: decoding its bytes, parsing them, and explaining syntax errors."""

import codecs
import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import tomli

from ..engine.rules.formula import read_decimal
from ..language import later, tr
from .budget import Budget, OverBudget
from .locate import Node, scan
from .notation import lookalike_fault, number_fault
from .problems import KeyPath, Problem, RulesetError, Severity, dotted

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
_LONGEST_HINTED_LINE = 200
_CHARACTERS_IN_A_UNIT = 8
_TOKEN_COST = 6
"""The work of parsing one token, and of finding its place again if there is a problem to report."""
_TOKEN = re.compile(
    r"""\"{3}(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|'{3}(?:[^']++|'(?!''))*+(?:'{3,5})?"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|(?:#[^\n]*+\s*+)++|[\[{=.]|[\w+-]++""",
    re.DOTALL,
)
"""A text in quotes, a run of comments, a bare word or number, or a sign that opens something."""
_LONG_DOTTED_KEY = re.compile(rf"([^.=]\.){{{MAX_DEPTH + 1}}}")
"""Such a key, in a text that has the first character of each token."""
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
"""The parser's own messages that are translated."""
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


@dataclass(frozen=True)
class Encoding:
    """How a file was saved, so that it can be saved the same way again."""

    codec: str = "utf-8"
    mark: bytes = b""

    @classmethod
    def of(cls, raw: bytes) -> "Encoding":
        codec = json.detect_encoding(raw).removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):  # these would save in this machine's byte order, not the file's
            codec += "-le" if raw.startswith(codecs.BOM_LE) else "-be"
        mark = "\ufeff".encode(codec)
        return cls(codec, mark if raw.startswith(mark) else b"")

    def encode(self, text: str) -> bytes:
        # A file's name can bring in bytes that are no text.
        return self.mark + text.encode(self.codec, "replace")


def file_error(name: str, message: str, line: int = 1, column: int = 1, source_line: str = "") -> RulesetError:
    return RulesetError([Problem(name, line, column, "", message, source_line=source_line)])


def read_text(path: Path) -> tuple[str, Encoding]:
    """A file's text, with its own line ends."""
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
    encoding = Encoding.of(raw)
    raw = raw.removeprefix(encoding.mark)
    try:
        return raw.decode(encoding.codec), encoding
    except UnicodeDecodeError as error:
        before = raw[: error.start].decode(encoding.codec, "replace").split("\n")
        line = raw.decode(encoding.codec, "replace").split("\n")[len(before) - 1]
        message = tr("this is not {codec} text; save the file with the UTF-8 encoding", codec=encoding.codec.upper())
        raise file_error(name, message, len(before), len(before[-1]) + 1, line) from None


def pay_for_parsing(name: str, text: str, budget: Budget) -> None:
    """Count the work of parsing a text, before it is done. Raises RulesetError at the place where the budget ends."""
    budget.spent += len(text) // _CHARACTERS_IN_A_UNIT
    affordable = budget.left // _TOKEN_COST
    starts = [token.start() for token in islice(_TOKEN.finditer(text), affordable + 1)]
    budget.spent += _TOKEN_COST * len(starts)
    # The parser's work grows with the square of a dotted key's length.
    if long_key := _LONG_DOTTED_KEY.search("".join(text[start] for start in starts)):
        raise _error_at(name, text, starts[long_key.start()], _too_deep())
    if len(starts) > affordable:
        raise _error_at(name, text, starts[-1], str(OverBudget()))


def _error_at(name: str, text: str, position: int, message: str) -> RulesetError:
    before = text[:position].split("\n")
    return file_error(name, message, len(before), len(before[-1]) + 1)


def _too_deep() -> str:
    return tr("arrays or tables are nested deeper than the limit of {limit}", limit=MAX_DEPTH)


def unix_lines(text: str) -> str:
    return re.sub(r"\r+\n?", lambda ends: "\n" if ends[0].endswith("\n") else "\n" * len(ends[0]), text)


class Source:
    """A TOML text that has been read, and can say where its keys are. Raises RulesetError."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = unix_lines(text).lstrip("\ufeff").removesuffix("\x1a")
        too_deep = file_error(name, _too_deep())
        try:
            self.data: dict[str, Any] = tomli.loads(
                self.text, parse_float=lambda written: read_decimal(written.replace("_", ""))
            )
        except tomli.TOMLDecodeError as error:
            raise self._syntax_error(error) from None
        except RecursionError:
            raise too_deep from None
        except ValueError:  # Python refuses whole numbers of thousands of digits
            digits = re.search(r"[\d_]{1000}", self.text)
            line, column = self._place(digits.start() if digits else 0)
            raise file_error(name, tr("this number is past the limit of ±10^15"), line, column) from None
        if _deeper_than(self.data, MAX_DEPTH):
            raise too_deep

    @cached_property
    def root(self) -> Node:
        return scan(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text)), len(self.text) + 1]

    def problem(self, path: KeyPath, message: str, warning: str | None = None) -> Problem:
        line, column = self._place(self.root.nearest(path).start)
        severity: Severity = "warning" if warning else "error"
        return Problem(self.name, line, column, dotted(path), message, severity, warning, self._line(line))

    def _place(self, position: int) -> tuple[int, int]:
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
        line, column = self._place(min(position, len(self.text.rstrip("\n"))))
        text = self._line(line)
        return file_error(self.name, _syntax_message(cause, text, column), line, column, text)


def _syntax_message(cause: str, line: str, column: int) -> str:
    if cause.startswith(("cannot", "duplicate")):
        return tr("this key or table is given twice; keep one of them")
    is_unclosed = cause.startswith((*_LINE_END_IN_TEXT, "unterminated", 'expected "\'"'))
    if is_unclosed and (quote := re.search("[“”‘’＂＇」』]", line)):
        return tr("this text is not closed: {advice}", advice=lookalike_fault(quote[0]))
    if cause.startswith(_LINE_END_IN_TEXT):
        return tr('this text is not closed on its line; end it with a quote, or use """ for several lines')
    if fault := _notation_fault(line, column):
        return fault
    for pattern, hint in _SYNTAX_HINTS:
        if re.search(pattern, line[:_LONGEST_HINTED_LINE]):
            return tr("this is not valid TOML: {cause}; {hint}", cause=_translated(cause), hint=tr(hint))
    return tr("this is not valid TOML: {cause}", cause=_translated(cause))


def _translated(cause: str) -> str:
    return tr(cause) if cause in _COMMON_CAUSES else cause


def _notation_fault(line: str, column: int) -> str | None:
    """The fault of notation at which the parser stopped. Elsewhere in the line, anything may be in quotes."""
    near = line[max(0, column - _LONGEST_HINTED_LINE) : column - 1]
    rest = line[column - 1 : column + _LONGEST_HINTED_LINE]
    if rest.startswith("："):
        return tr('"：" (U+FF1A, fullwidth colon) is not read here; type "=" instead')
    if number := re.search(r"=\s*(-?\d[\d.:]*\s*)$", near):
        value = number[1] + re.split(r'[=#"\[\]{}]|, ', rest)[0]
        if fault := number_fault(value.strip()):
            return fault
    if foreign := re.match(r"[-+.\w ]*?([^\x00-\x7f])", rest):
        return lookalike_fault(foreign[1])
    if grouped := re.search(r"\d{1,3},0\d\d\b", line[max(0, column - 6) : column + 3]):  # in a list
        return number_fault(grouped[0])
    return None


def _deeper_than(data: object, depth: int) -> bool:
    level: list[Any] = [data]
    for _ in range(depth):
        inside = (item for value in level for item in (value.values() if isinstance(value, dict) else value))
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)
