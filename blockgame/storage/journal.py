"""A journal: a replay that is written during play, so that a killed process leaves all but its last moments.

The file only grows, and has one JSON object to a line. The first line has the replay without its rounds. Each later
line has what a round has gained since the line before. Every line ends with the key `check`, which is the CRC-32 of all
of the line before that key.
"""

import contextlib
import json
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..config.problems import Invalid
from ..language import tr
from . import StorageError
from .replay import Replay, RoundReplay
from .replay_layout import Data, check_limits, opening_data, reloaded_rules, round_data

MAX_BYTES = 32 * 1024 * 1024
TOO_LARGE = "the file is larger than the limit of 32 MiB for a replay, packed or unpacked"
_CHECKED_LINE = re.compile(rb'(.*),"check":"([0-9a-f]{8})"}')


class Journal:
    """Writes one journal file. `header` holds extra keys for its first line."""

    def __init__(self, path: Path, header: Mapping[str, object] = {}) -> None:
        self.path = path
        self._header = header
        self._size = 0
        self._index = 0
        """The index of the round that the last line was about."""
        self._written: RoundReplay | None = None
        """The round at `_index`, as far as it has been written to the file."""
        self._more: Mapping[str, object] = {}
        self._reloads = 0

    @property
    def is_gone(self) -> bool:
        with contextlib.suppress(OSError):  # `catch_up` says what is wrong
            return self._size > 0 and not self.path.exists()
        return False

    def catch_up(self, replay: Replay, **more: object) -> None:
        """Append what the file lacks, with `more` keys on each line. Raises StorageError; the next call tries again."""
        for index, round_ in enumerate(replay.rounds[self._index :], self._index):
            written = self._written if index == self._index else None
            if written and more == self._more and not _goes_further(round_, written):
                continue
            rules = reloaded_rules(round_, written)
            check_limits(replay, 1 + self._reloads + len(rules))
            opening = b"" if self._size else line_of({**self._header, "opening": opening_data(replay)})
            gained = round_data(round_, written, self._reloads)
            self._append(opening + line_of({"index": index, "round": gained, "rules": rules, **more}))
            self._index = index
            self._written = round_
            self._more = more
            self._reloads += len(rules)

    def _append(self, lines: bytes) -> None:
        if self._size + len(lines) > MAX_BYTES:
            raise StorageError(tr("This game has grown too long to be saved."))
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.truncate(self._size)  # a full disk may have left half a line
                file.write(lines)
        except OSError as error:
            if not self._size:
                with contextlib.suppress(OSError):
                    self.path.unlink()
            raise StorageError(
                tr("The game was not saved in {parent}: {reason}", parent=self.path.parent, reason=error.strerror)
            ) from None
        self._size += len(lines)


class JournalContents(NamedTuple):
    replay: Data
    """The replay's data, as a finished replay's file would hold it."""
    lines: list[Data]
    """The lines before the first damaged one."""
    damage: str
    """What is wrong with the first damaged line. Empty if all lines are valid."""


def read_journal(content: bytes) -> JournalContents:
    """Read a journal up to its first damaged line. Raises Invalid unless the first two lines are valid."""
    lines = []
    damage = ""
    try:
        for number, line in enumerate(whole_lines(content), 1):
            lines.append(read_line(line, number))
    except Invalid as error:
        damage = str(error)
    if len(lines) < 2:
        raise Invalid(damage or "it has no inputs")
    return JournalContents(joined(lines), lines, damage)


def joined(lines: list[Data]) -> Data:
    """The replay's data that a journal's lines add up to. Raises Invalid."""
    try:
        opening = lines[0]["opening"]
        parts: dict[int, list[Data]] = {}
        for line in lines[1:]:
            parts.setdefault(line["index"], []).append(line["round"])
        rounds = [
            some[-1] | {"inputs": list(map(" ".join, zip(*(part["inputs"] for part in some), strict=True)))}
            for some in parts.values()
        ]
        rules = [*opening["rules"], *(text for line in lines[1:] for text in line["rules"])]
        return {**opening, "rules": rules, "rounds": rounds}
    except (ValueError, TypeError, KeyError):
        raise Invalid("a part of it is missing") from None


def line_of(data: Mapping[str, object]) -> bytes:
    body = json.dumps(data, separators=(",", ":")).removesuffix("}").encode()
    return body + f',"check":"{zlib.crc32(body):08x}"}}\n'.encode()


def whole_lines(content: bytes) -> list[bytes]:
    """Split a journal into lines, without a half-written last one. A line that only lost its newline is kept."""
    *lines, rest = content.split(b"\n")
    return [*lines, rest[:-1]] if is_intact(rest[:-1]) else lines


def is_intact(line: bytes) -> bool:
    parts = _CHECKED_LINE.fullmatch(line)
    return parts is not None and zlib.crc32(parts[1]) == int(parts[2], 16)


def read_line(line: bytes, number: int, *, is_checked: bool = True) -> Data:
    """Parse one line, verify its checksum if `is_checked`, and return its other keys. Raises Invalid."""
    with contextlib.suppress(ValueError, RecursionError):
        data = json.loads(line)
        if isinstance(data, dict) and (is_intact(line) or not is_checked):
            return {name: value for name, value in data.items() if name != "check"}
    raise Invalid(f"line {number} cannot be read")


def _goes_further(round_: RoundReplay, written: RoundReplay) -> bool:
    """Whether a round has more than was written. After reconnecting, a client has less until it catches up."""
    pairs = list(zip(round_.seats, written.seats, strict=True))
    if any(len(new.stream) < len(old.stream) or new.result.frames < old.result.frames for new, old in pairs):
        return False
    has_gained = any(new.result != old.result or len(new.stream) > len(old.stream) for new, old in pairs)
    return has_gained or round_.places != written.places
