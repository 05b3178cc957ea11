"""A journal: a file of JSON objects, one to a line, that only grows. A killed process leaves all but its last line.

Each line ends with the key `check`, which is the CRC-32 of all of the line before that key.
"""

import contextlib
import json
import re
import zlib
from collections.abc import Mapping
from pathlib import Path

from ..config.problems import Invalid
from ..engine.rules.formula import read_decimal
from ..language import tr
from . import StorageError

_CHECKED_LINE = re.compile(rb'(.*),"check":"([0-9a-f]{8})"}')


class Journal:
    """The writer of one journal. Its file is made by the first `flush`."""

    def __init__(self, path: Path, most_bytes: int) -> None:
        self.path = path
        self._most_bytes = most_bytes
        self._size = 0
        self._unwritten = b""

    @property
    def is_gone(self) -> bool:
        with contextlib.suppress(OSError):  # `flush` says what is wrong
            return self._size > 0 and not self.path.exists()
        return False

    def add(self, data: Mapping[str, object]) -> None:
        self._unwritten += line_of(data)

    def flush(self) -> None:
        """Write the lines that were added. Raises StorageError, and the next call then writes them too."""
        if not self._unwritten:
            return
        if self._size + len(self._unwritten) > self._most_bytes:
            raise StorageError(tr("This game has grown too long to be saved."))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.truncate(self._size)  # a full disk may have left half a line
                file.write(self._unwritten)
        except OSError as error:
            if not self._size:
                with contextlib.suppress(OSError):
                    self.path.unlink()
            raise StorageError(
                tr("The game was not saved in {parent}: {reason}", parent=self.path.parent, reason=error.strerror)
            ) from None
        self._size += len(self._unwritten)
        self._unwritten = b""


def line_of(data: Mapping[str, object]) -> bytes:
    body = json.dumps(data, separators=(",", ":")).removesuffix("}").encode()
    return body + f',"check":"{zlib.crc32(body):08x}"}}\n'.encode()


def whole_lines(content: bytes) -> list[bytes]:
    """Leaves out a last line that was still being written. One whose line ending alone is damaged is kept."""
    *lines, rest = content.split(b"\n")
    return [*lines, rest[:-1]] if is_intact(rest[:-1]) else lines


def is_intact(line: bytes) -> bool:
    parts = _CHECKED_LINE.fullmatch(line)
    return parts is not None and zlib.crc32(parts[1]) == int(parts[2], 16)


def read_line(line: bytes, number: int, *, is_checked: bool = True) -> dict[str, object]:
    """A line's object, without its check. Raises Invalid."""
    with contextlib.suppress(ValueError, RecursionError):
        data = json.loads(line, parse_float=read_decimal)
        if isinstance(data, dict) and (is_intact(line) or not is_checked):
            return {name: value for name, value in data.items() if name != "check"}
    raise Invalid(f"line {number} cannot be read")
