"""Rooms on the local network: announcing one's own, and listing those of others, by mDNS."""

import contextlib
import socket
import threading
from typing import NamedTuple

from zeroconf import Error, InterfaceChoice, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from ...config.problems import printable
from .. import limits, links
from ..links import Link, Server
from .addresses import nearest, own_interfaces

_SERVICE = "_blockgame._tcp.local."
_MOST_ROOMS = 30
_RULES_CHARACTERS = 60
_ANSWER_MILLISECONDS = 1500


class NearbyRoom(NamedTuple):
    link: Link
    """Its code is only the room's name. With that, one can knock, but not get in."""
    host: str
    rules: str


class Announcement:
    """Announces a room by mDNS, on a thread because that takes a second or two. If it fails, the link still works.

    Unless the room listens `everywhere`, it is announced only on the network of its link's address.
    """

    def __init__(self, room: NearbyRoom, *, everywhere: bool) -> None:
        self._is_over = threading.Event()
        threading.Thread(target=self._announce, args=(room, everywhere), daemon=True).start()

    def close(self) -> None:
        self._is_over.set()

    def _announce(self, room: NearbyRoom, everywhere: bool) -> None:
        server = room.link.server
        name = room.link.code
        others = [str(one.ip) for one in own_interfaces()] if everywhere else []
        properties = {"code": name, "host": room.host, "rules": room.rules[:_RULES_CHARACTERS]}
        interfaces = InterfaceChoice.All if everywhere else [server.host]
        with (
            contextlib.suppress(OSError, ValueError, Error),
            Zeroconf(interfaces, ip_version=IPVersion.V4Only) as zeroconf,
        ):
            addresses = [socket.inet_aton(address) for address in dict.fromkeys([server.host, *others])]
            zeroconf.register_service(
                ServiceInfo(_SERVICE, f"{name}.{_SERVICE}", server.port, properties=properties, addresses=addresses)
            )
            self._is_over.wait()


class Nearby:
    """Listens for rooms until it is closed. Raises OSError if the system has no network for that."""

    def __init__(self) -> None:
        self._found: dict[str, NearbyRoom] = {}
        self._zeroconf = Zeroconf(ip_version=IPVersion.V4Only)
        ServiceBrowser(self._zeroconf, _SERVICE, handlers=[self._on_change])

    @property
    def rooms(self) -> list[NearbyRoom]:
        return list(self._found.values())

    def close(self) -> None:
        threading.Thread(target=self._zeroconf.close, daemon=True).start()

    def _on_change(self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange) -> None:
        """Add or remove a room. This runs on zeroconf's thread, so `_found` is replaced rather than mutated."""
        others = {known: room for known, room in self._found.items() if known != name}
        if state_change is not ServiceStateChange.Removed and len(others) < _MOST_ROOMS:
            with contextlib.suppress(Error):
                info = zeroconf.get_service_info(service_type, name, _ANSWER_MILLISECONDS)
                if room := info and room_in(info):
                    others[name] = room
        self._found = others


def room_in(info: ServiceInfo) -> NearbyRoom | None:
    """The room in an mDNS announcement, or None. Anyone can announce, so it is checked like a pasted link."""
    texts = {key: printable(value or "") for key, value in info.decoded_properties.items()}
    code = links.code_in(texts.get("code", ""))
    addresses = info.parsed_addresses(IPVersion.V4Only)
    if not code or not addresses or not info.port:
        return None
    link = Link(Server(nearest(addresses), info.port), code)
    return NearbyRoom(link, texts.get("host", "")[: limits.NAME_CHARACTERS], texts.get("rules", "")[:_RULES_CHARACTERS])
