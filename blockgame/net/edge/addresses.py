"""This machine's addresses on its networks."""

import socket
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

LOOPBACK = "127.0.0.1"
_ANYWHERE = ("192.0.2.1", 9)
"""An address that is reserved for examples. Connecting a UDP socket to it looks up the route, and sends nothing."""


def own_interfaces() -> list[IPv4Interface]:
    """Every address by which another machine might reach this one, with its network."""
    found = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    interfaces = (IPv4Interface((ip.ip, ip.network_prefix)) for ip in found)
    return [one for one in interfaces if not one.is_loopback and not one.is_link_local]


def own_address() -> str:
    """The address of the default route. A network with no way out has none, so then it is any other address."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ANYWHERE)
        except OSError:
            return next((str(one.ip) for one in own_interfaces()), LOOPBACK)
        return str(probe.getsockname()[0])


def nearest(addresses: list[str]) -> str:
    """Of another machine's addresses, the first that is on one of this machine's networks; else just the first."""
    networks = [one.network for one in own_interfaces()]
    return max(addresses, key=lambda address: any(IPv4Address(address) in network for network in networks))
