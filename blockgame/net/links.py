"""A room's link, such as ws://192.168.1.5:7654/r/K7M2QX9A, and the ways in which people paste one."""

import re
import secrets
import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

from ..config.problems import Invalid, quoted
from ..language import tr

DEFAULT_PORT = 7654
_SECURE_PORT = 443
_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""The characters of a room code. I, O, 0 and 1 are left out, because they are easily confused."""
_CODE_LENGTH = 8
_CODE = re.compile(r"[A-Z0-9]{8,32}")
_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f:.]+")
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_AROUND = " \t\r\n\"'<>.,;()\u200b"


class Server(NamedTuple):
    host: str
    port: int = DEFAULT_PORT
    scheme: str = "ws"

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}"


class Link(NamedTuple):
    server: Server
    code: str

    def __str__(self) -> str:
        return f"{self.server}/r/{self.code}"


def new_code() -> str:
    """A random room code. The client picks it, so that a load balancer can send host and guests to one server."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def code_in(path: str) -> str | None:
    """The room code in a link's path, with or without the leading /r; None if there is no valid code."""
    code = path.strip("/").upper().removeprefix("R/")
    return code if _CODE.fullmatch(code) else None


def read_link(text: str) -> Link:
    """Parse a room's link as a person typed or pasted it. Raises Invalid."""
    server, path = _split(text)
    code = code_in(path)
    if code is None:
        message = tr("{text} has no room's code at its end. A link looks like ws://192.168.1.5:7654/r/K7M2QX9A.")
        raise Invalid(message.format(text=quoted(text.strip())))
    return Link(server, code)


def read_server(text: str) -> Server:
    """Parse a server's address, or take the server from a room's link. Raises Invalid."""
    return _split(text)[0]


def _split(text: str) -> tuple[Server, str]:
    tidy = unicodedata.normalize("NFKC", text).strip(_AROUND)  # an input method types full-width colons and digits
    message = tr("{text} is not an address. Write it like 192.168.1.5:7654, or paste the room's whole link.")
    unreadable = Invalid(message.format(text=quoted(text.strip())))
    try:
        parts = urlsplit(tidy if "://" in tidy else f"ws://{tidy}")
        port = parts.port
    except ValueError:
        raise unreadable from None
    if parts.scheme not in _SCHEMES or not _HOST.fullmatch(parts.hostname or "") or parts.username or port == 0:
        raise unreadable
    scheme = _SCHEMES[parts.scheme]
    usual_port = _SECURE_PORT if scheme == "wss" else DEFAULT_PORT
    return Server(parts.hostname or "", port or usual_port, scheme), parts.path
