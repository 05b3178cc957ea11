"""From the bytes that an editor saved to TOML data."""

import codecs
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from ..engine.formula import read_decimal
from .locate import Node, scan
from .problems import KeyPath, Problem, RulesetError, Severity, dotted

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# What the line looks like, and what to write instead.
_SYNTAX_HINTS = (
    (r"[“”‘’]", "use straight quotes, not curly ones"),
    (r"[\u00a0\u200b\ufeff\u3000]", "this line has an unusual or invisible space; retype it"),
    (r"=\s*#\w{3,6}\b", 'put the colour in quotes: "#rrggbb"'),
    (r"=\s*#[#./]*\s*$", "put the picture in quotes"),
    (r"=\s*(#.*)?$", "write a value after the ="),
    (r"=\s*(?i:true|false)\b(?<!true)(?<!false)", "write true and false in lower case"),
    (r"=\s*-?\d+,\d+\s*$", "write a number with a decimal point and no commas"),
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
        for mark, codec in _MARKS:
            if raw.startswith(mark):
                return cls(codec, mark)
        # UTF-16 without a mark: TOML begins with an ASCII character, so one of the first two bytes is zero.
        if len(raw) > 1 and (raw[0] == 0) != (raw[1] == 0):
            return cls("utf-16-be" if raw[0] == 0 else "utf-16-le")
        return cls()

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.codec)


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
        position, cause = error.pos, error.msg[0].lower() + error.msg[1:]
        if position >= len(self.text) and re.match("unterminated string|expected .'''", cause):
            position = max(self.text.rfind('"""'), self.text.rfind("'''"), self.text.rstrip().rfind("\n") + 1)
        line, column = self._place(min(position, len(self.text.rstrip("\n"))))
        text = self._line(line)
        if cause.startswith(("cannot", "duplicate")):
            message = "this key or table is given twice; keep one of them"
        elif cause.startswith(("illegal character '\\n", "found invalid character '\\n")):
            message = 'this text is not closed on its line; end it with a quote, or use """ for several lines'
        else:
            hint = next((f"; {hint}" for pattern, hint in _SYNTAX_HINTS if re.search(pattern, text[:200])), "")
            message = f"this is not valid TOML: {cause}{hint}"
        return file_error(self.name, message, line, column, text)


def _deeper_than(data: object, depth: int) -> bool:
    level: list[Any] = [data]
    for _ in range(depth):
        inside = (item for value in level for item in (value.values() if isinstance(value, dict) else value))
        level = [item for item in inside if isinstance(item, dict | list)]
    return bool(level)
