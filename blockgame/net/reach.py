"""Who can use a link, as far as its address tells."""

from ipaddress import ip_address
from typing import Literal

from ..language import tr
from .links import Server

Reach = Literal["machine", "network", "internet", "unknown"]


def reach_of(server: Server) -> Reach:
    try:
        address = ip_address(server.host)
    except ValueError:
        return "machine" if server.host == "localhost" else "unknown"
    if address.is_loopback:
        return "machine"
    return "internet" if address.is_global else "network"


def who_can_join(server: Server) -> str:
    match reach_of(server):
        case "machine":
            return tr("This link works only on this machine.")
        case "network":
            return tr("This link works only on the host's own network or VPN.")
        case "internet":
            return tr("Anyone who has this link can join, from anywhere.")
        case "unknown":
            return tr("Anyone who has this link, and can reach {host}, can join.", host=server.host)
