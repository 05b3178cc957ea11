"""Reading and writing Tetris Bot Protocol messages: one JSON object per line, with a `type`."""

import json
from typing import Any

from ...config.problems import printable, quoted

Message = dict[str, Any]

LONGEST_LINE_BYTES = 100_000
"""The longest message accepted. A suggestion that lists every placement takes about a tenth of this."""


class MessageError(ValueError):
    """A message breaks the protocol. The error's text quotes the offending part."""

    def __init__(self, found: object) -> None:
        super().__init__(excerpt(found))


def read_message(line: bytes) -> Message:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        raise MessageError(line) from None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise MessageError(line)
    return message


def as_line(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


def excerpt(found: object) -> str:
    """The start of what the other side wrote, in quotes, with nothing that a terminal or a label would act on."""
    if isinstance(found, bytes):
        found = found.decode(errors="replace")
    text = found if isinstance(found, str) else json.dumps(found, ensure_ascii=False)
    return quoted(printable(text.strip()))
