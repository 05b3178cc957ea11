"""A replay as one line of text, which a chat message can hold: `blockgame-FORMAT-LENGTH-DATA`.

DATA is LENGTH characters of base 64: a CRC-32, the number of a dictionary, and a deflate stream. That holds a line of
JSON, the rules as TOML, and the columns of `packed_inputs.py`.
LENGTH distinguishes a line that is cut short from one that is altered.
If the CRC matches, a FORMAT that is one bit away from 1 is read as 1. So a later format must use another check.
"""

import base64
import contextlib
import json
import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path

from .. import paths
from ..atomic import write_atomically
from ..config.problems import RulesetError, printable
from ..engine.rules import editions
from ..engine.rules.inputs import Handling
from ..engine.seat import Seat
from ..engine.stream import Input
from ..language import later, tr
from ..loader.write import write_rules
from . import StorageError, packed_inputs
from .damage import differ_by_one_bit
from .replay import Replay, Result, SeatReplay
from .replay_file import new_replay_path
from .replay_layout import MAX_SEED, all_rules_from

FORMAT = 1
ENDING = ".challenge"
LONGEST_MESSAGE = 2000
MAX_BYTES = 1024 * 1024
"""The size limit of a challenge's text, and of the data that it unpacks to."""
MAX_FRAMES = 432_000
"""Two hours at 60 frames a second. Opening a challenge plays the whole game again."""
MAX_INPUTS = 200_000
ALTERED = later("This challenge has been altered or damaged. Ask for it again.")
_CUT_SHORT = later("This challenge is cut short. Copy the whole line.")
_TOO_LARGE = later("This challenge is too large. The limits are 1 MiB, 200,000 inputs and 432,000 frames.")
_NEWER = later("This challenge is from a newer release of blockgame. Upgrade to play it.")
_NOISE = re.compile(r"[^A-Za-z0-9+/-]")
"""Matches what mail and chat programs add: line breaks, quotes, reply marks and invisible characters."""
_START = re.compile(r"blockgame-(?P<format>[0-9]{1,9})(-(?P<length>[0-9]{1,9})-|-?[0-9]{0,9}$)", re.IGNORECASE)
_LONGEST_NAME = 24
_SENDER = re.compile(rf"\[(?P<name>[^\[\]\n]{{1,{_LONGEST_NAME}}})\] blockgame-[0-9]")
_CHECK_BYTES = 4
_DICTIONARIES = 4
"""The number of preset deflate dictionaries. One holds only 32 KiB, and the bundled rules take more."""
_BARE_DEFLATE = -zlib.MAX_WBITS


def write_line(replay: Replay) -> str:
    """Encode a replay as a challenge's line of text. Raises StorageError for a game that no challenge can hold."""
    if replay.is_match:
        raise StorageError(tr("A match cannot be a challenge."))
    inputs = [entry for entry in replay.stream if isinstance(entry, Input)]
    if len(inputs) < len(replay.stream):
        raise StorageError(tr("A game whose rules were reloaded cannot be a challenge."))
    parts = [write_rules(replay.rules).encode(), *packed_inputs.pack(inputs)]
    sizes = list(map(len, parts))
    if replay.result.frames > MAX_FRAMES or len(inputs) > MAX_INPUTS or sum(sizes) > MAX_BYTES:
        raise StorageError(tr(_TOO_LARGE))
    handling = replay.seats[0].handling
    header = [replay.edition, replay.seed, replay.level, astuple(handling), astuple(replay.result), sizes]
    parts[0] = json.dumps(header, separators=(",", ":")).encode() + b"\n" + parts[0]
    packed = min((_deflate(parts, number) for number in range(_DICTIONARIES)), key=len)
    data = base64.b64encode(_check_of(packed) + packed).decode().rstrip("=")
    return f"blockgame-{FORMAT}-{len(data)}-{data}"


def save_line(line: str, title: str) -> Path:
    """Save a challenge to a new file in the replays folder, and return its path. Raises StorageError."""
    path = new_replay_path(paths.replays(), title).with_suffix(ENDING)
    try:
        write_atomically(path, f"{line}\n".encode())
    except OSError as error:
        raise StorageError(tr("{path} was not saved: {reason}", path=path, reason=error.strerror)) from None
    return path


def signed(line: str, sender: str) -> str:
    """A challenge's line with its sender's name in front. Every release reads past the name."""
    name = re.sub(r"[\[\]\n]", "", sender)[:_LONGEST_NAME].strip()
    return f"[{name}] {line}" if name and not holds_line(name) else line


def sender_of(text: str) -> str:
    """The name that `signed` put in front of a challenge, or an empty text."""
    found = _SENDER.search(text[:MAX_BYTES])
    return printable(found["name"]) if found else ""


def holds_line(text: str) -> bool:
    return _START.search(_without_noise(text[:MAX_BYTES])) is not None


def read_line(text: str) -> Replay:
    """Decode the first challenge in a text, without verifying the result that it claims. Raises StorageError."""
    if len(text) > MAX_BYTES:
        raise StorageError(tr(_TOO_LARGE))
    try:
        return _replay_from(_inflate(_packed_in(text)))
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise StorageError(tr(ALTERED)) from None


def _without_noise(text: str) -> str:
    return _NOISE.sub("", unicodedata.normalize("NFKC", text))


def _packed_in(text: str) -> bytes:
    text = _without_noise(text)
    start = _START.search(text)
    if start is None:
        raise StorageError(tr("That is not a challenge. One starts with blockgame-1-."))
    if int(start["format"]) <= FORMAT:
        return _checked_data(text, start)
    with contextlib.suppress(StorageError, ValueError):
        if differ_by_one_bit(int(start["format"]), FORMAT):
            return _checked_data(text, start)
    raise StorageError(tr(_NEWER))


def _checked_data(text: str, start: re.Match[str]) -> bytes:
    if start["length"] is None:
        raise StorageError(tr(_CUT_SHORT))
    length = int(start["length"])
    if length > MAX_BYTES:
        raise StorageError(tr(_TOO_LARGE))
    data = text[start.end() :].replace("-", "")[:length]
    if len(data) < length:
        raise StorageError(tr(_CUT_SHORT))
    raw = base64.b64decode(data + "==")
    packed = raw[_CHECK_BYTES:]
    if raw[:_CHECK_BYTES] != _check_of(packed):
        raise StorageError(tr(ALTERED))
    return packed


def _replay_from(raw: bytes) -> Replay:
    header, _, rest = raw.partition(b"\n")
    edition, *others = json.loads(header)
    if edition > editions.CURRENT:
        raise StorageError(tr(_NEWER))
    seed, level, handling, claimed, sizes = others
    result = Result(*claimed)
    if not all(type(number) is int for number in (edition, seed, level, result.frames)):
        raise TypeError("expected whole numbers")
    written_rules, *columns = _split(rest, sizes)
    if result.frames > MAX_FRAMES or any(len(column) > MAX_INPUTS for column in columns):
        raise StorageError(tr(_TOO_LARGE))
    try:
        [rules] = all_rules_from([written_rules.decode()])
    except RulesetError as error:  # the CRC matches, so the sender's release has keys that this one lacks
        raise StorageError(f"{tr(_NEWER)} ({error.problems[0].summary})") from None
    if edition < editions.FIRST or not 0 <= level <= rules.levels.max or abs(seed) > MAX_SEED:
        raise ValueError("out of range")
    played = SeatReplay(tuple(packed_inputs.unpack(columns)), result)
    return Replay.alone(Seat(rules, Handling(*handling), level=level), seed, played, edition)


def _split(raw: bytes, sizes: Sequence[int]) -> list[bytes]:
    parts = []
    for size in sizes:
        parts.append(raw[:size])
        raw = raw[size:]
    return parts


def _check_of(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECK_BYTES)


def _deflate(parts: Sequence[bytes], dictionary: int) -> bytes:
    """Compress the parts with a preset dictionary. Each part ends a block, so that it gets its own Huffman code."""
    packer = zlib.compressobj(
        zlib.Z_BEST_COMPRESSION, wbits=_BARE_DEFLATE, strategy=zlib.Z_FILTERED, zdict=_dictionary(dictionary)
    )
    blocks = [packer.compress(part) + packer.flush(zlib.Z_BLOCK) for part in parts]
    return bytes([dictionary]) + b"".join(blocks) + packer.flush()


def _inflate(packed: bytes) -> bytes:
    if not packed or packed[0] >= _DICTIONARIES:
        raise ValueError("there is no such dictionary")
    raw = zlib.decompressobj(_BARE_DEFLATE, zdict=_dictionary(packed[0])).decompress(packed[1:], MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise StorageError(tr(_TOO_LARGE))
    return raw


@cache
def _dictionary(number: int) -> bytes:
    """A deflate dictionary of old bundled rules, which makes similar rules small. Its file must never change."""
    return (paths.ASSETS / "challenge-dictionaries" / f"{number}.txt").read_text(encoding="utf-8").encode()
