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
NAME_LENGTH = 8
"""A code's first characters are its room's name. They never change, so a load balancer can find the room by them."""
_KEY_LENGTH = 6
_CODE_LETTERS = "ABCDEFGHJKLMNPQRTUVWXYZ2346789"
"""The characters of a new code. I, O, S, 0, 1 and 5 are left out, because they are easily confused."""
_CODE = re.compile(r"[A-Z0-9]{8,32}")
_HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f:.]+")
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_AROUND = " \t\r\n\"'`<>.,;()。"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_LINK = re.compile(
    r"""
    (?: (?:wss?|https?):// (?:[\w.-]{1,253} | \[[0-9a-f:.]{2,45}\])
      | (?<![a-z0-9./-]) (?:[a-z0-9][a-z0-9.-]{0,252} | \[[0-9a-f:.]{2,45}\]) )
    (?::\d{1,5})? (?:/r)? / [a-z0-9]{8,32} (?![a-z0-9])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SURE_SIGN = re.compile(r"^ws|\d/r/", re.IGNORECASE)
"""What tells a room's link from a web page's."""
_LONGEST_PASTE = 10_000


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
    return _random_letters(NAME_LENGTH)


def with_new_key(code: str) -> str:
    """Another code for the same room, which cannot be guessed from the room's name."""
    return code[:NAME_LENGTH] + _random_letters(_KEY_LENGTH)


def _random_letters(count: int) -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(count))


def code_in(path: str) -> str | None:
    """The room code in a link's path, with or without the leading /r; None if there is no valid code."""
    code = path.strip("/").upper().removeprefix("R/")
    return code if _CODE.fullmatch(code) else None


def has_link(text: str) -> bool:
    """Whether a text holds what is clearly a room's link."""
    return any(map(_SURE_SIGN.search, _LINK.findall(_tidied(text))))


def read_link(text: str) -> Link:
    """Find a room's link in whatever a person typed or pasted, such as a whole message. Raises Invalid."""
    found = _LINK.findall(_tidied(text))
    links = {_parse_link(one) for one in list(filter(_SURE_SIGN.search, found)) or found or [text]}
    if len(links) > 1:
        raise Invalid(tr("That text has {count} different links. Copy only the one that you want.", count=len(links)))
    return links.pop()


def _parse_link(text: str) -> Link:
    server, path = _split(text)
    code = code_in(path)
    if code is None:
        message = tr("{text} has no room's code at its end. A link looks like ws://192.168.1.5:7654/r/K7M2QX9A.")
        raise Invalid(message.format(text=quoted(text.strip())))
    return Link(server, code)


def read_server(text: str, usual_port: int = DEFAULT_PORT) -> Server:
    """Parse a server's address, or take the server from a room's link. Raises Invalid."""
    return _split(text, usual_port)[0]


def _tidied(text: str) -> str:
    """An input method types full-width colons and digits, and chat programs put in characters that do not show."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text[:_LONGEST_PASTE])).strip(_AROUND)


def _split(text: str, usual_port: int = DEFAULT_PORT) -> tuple[Server, str]:
    tidy = _tidied(text)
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
    usual_port = _SECURE_PORT if scheme == "wss" else usual_port
    return Server(parts.hostname or "", port or usual_port, scheme), parts.path
