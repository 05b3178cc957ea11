"""From the bytes that an editor saved to TOML data."""

import codecs
import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from ..engine.rules.formula import read_decimal
from .locate import Node, scan
from .notation import lookalike_fault, number_fault
from .problems import KeyPath, Problem, RulesetError, Severity, dotted

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
_LONGEST_HINTED_LINE = 200
_LINE_END_IN_TEXT = ("illegal character '\\n", "found invalid character '\\n")
# What the line looks like, and what to write instead.
_SYNTAX_HINTS = (
    (r"=\s*#\w{3,6}\b", 'put the colour in quotes: "#rrggbb"'),
    (r"=\s*#[#./]*\s*$", "put the picture in quotes"),
    (r"=\s*(#.*)?$", "write a value after the ="),
    (r"=\s*(?i:true|false)\b(?<!true)(?<!false)", "write true and false in lower case"),
    (r"=\s*-?(\.\d|0\d)", "write a number like 0.5 or 5"),
    (r"=\s*([^\W\d]|\.|\d+\s*[-+*/])", "put words, pictures and formulas in quotes"),
    (
        r'^\s*(\[[^]"\']*([^\w.\s\]\[-]|[^\x00-\x7f]|\w +\w)|[^="\'\[]*([^\x00-\x7f]|>)[^=]*=)',
        "put this name in quotes",
    ),
    (r"^\s*[\w.-]+\s*:", "write key = value"),
    (r"^\s*```", "remove this Markdown fence"),
    (r"^\s*(//|;)", "comments start with #"),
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
            raise file_error(name, "this is a folder or a device" if path.exists() else "there is no such file", 0)
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise file_error(name, f"cannot be read: {error.strerror}", 0) from None
    if len(raw) > MAX_BYTES:
        raise file_error(name, "the file is larger than the limit of 1 MiB")
    encoding = Encoding.of(raw)
    raw = raw.removeprefix(encoding.mark)
    try:
        return raw.decode(encoding.codec), encoding
    except UnicodeDecodeError as error:
        before = raw[: error.start].decode(encoding.codec, "replace").split("\n")
        line = raw.decode(encoding.codec, "replace").split("\n")[len(before) - 1]
        message = f"this is not {encoding.codec.upper()} text; save the file with the UTF-8 encoding"
        raise file_error(name, message, len(before), len(before[-1]) + 1, line) from None


def unix_lines(text: str) -> str:
    return re.sub(r"\r+\n?", lambda ends: "\n" if ends[0].endswith("\n") else "\n" * len(ends[0]), text)


class Source:
    """A TOML text that has been read, and can say where its keys are. Raises RulesetError."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = unix_lines(text).lstrip("\ufeff").removesuffix("\x1a")
        too_deep = file_error(name, f"arrays or tables are nested deeper than the limit of {MAX_DEPTH}")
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
            raise file_error(name, "this number is past the limit of ±10^15", line, column) from None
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
        return "this key or table is given twice; keep one of them"
    is_unclosed = cause.startswith((*_LINE_END_IN_TEXT, "unterminated", 'expected "\'"'))
    if is_unclosed and (quote := re.search("[“”‘’＂＇」』]", line)):
        return f"this text is not closed: {lookalike_fault(quote[0])}"
    if cause.startswith(_LINE_END_IN_TEXT):
        return 'this text is not closed on its line; end it with a quote, or use """ for several lines'
    if fault := _notation_fault(line, column):
        return fault
    for pattern, hint in _SYNTAX_HINTS:
        if re.search(pattern, line[:_LONGEST_HINTED_LINE]):
            return f"this is not valid TOML: {cause}; {hint}"
    return f"this is not valid TOML: {cause}"


def _notation_fault(line: str, column: int) -> str | None:
    """Looks where the parser stopped, since anything may stand in the line's texts and comment."""
    near = line[max(0, column - _LONGEST_HINTED_LINE) : column - 1]
    rest = line[column - 1 : column + _LONGEST_HINTED_LINE]
    if rest.startswith("："):
        return '"：" (U+FF1A, fullwidth colon) is not read here; type "=" instead'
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
