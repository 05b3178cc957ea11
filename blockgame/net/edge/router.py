"""Asking the home router, by UPnP, to forward a port to this machine. A thread does it, so nothing has to wait."""

import atexit
import contextlib
import ipaddress
import threading
from typing import Any

import miniupnpc

from ...config.problems import printable
from ...language import later, tr
from ..links import Server

LEASE_SECONDS = 120
"""The router drops the mapping this long after its last renewal, even if the game was killed."""
_RENEWALS_A_LEASE = 3
_SEARCH_MILLISECONDS = 1000
_PORTS_TO_TRY = 8
_LAST_PORT = 65535
_REMOVAL_SECONDS = 3
_LONGEST_CAUSE = 60
_DESCRIPTION = "blockgame"

PROBLEMS = {
    "none": later("No router answered. UPnP may be turned off in its settings, or it may not have UPnP."),
    "nonsense": later("The router's answer could not be understood."),
    "private": later(
        "The router has no public address. It is behind another router, perhaps your provider's, or it is offline."
    ),
    "elsewhere": later("The room does not listen on the router's network. See bind in your settings."),
    "refused": later("The router refused to forward a port. It said: {cause}"),
    "taken": later("Port {port} and the next few are already forwarded to other programs."),
    "permanent": later("The router would keep the port open for ever, even after the game ends. It was not opened."),
    "lost": later("The router has stopped answering, so friends elsewhere can no longer join."),
}


class _Failed(Exception):
    """The key in `PROBLEMS`, and the cause that the router gave."""


class PortForward:
    """Keeps `port` forwarded until it is closed. `address` is the only one that the room listens on, if it has one."""

    def __init__(self, port: int, address: str | None) -> None:
        self.port = port
        self.outside: Server | None = None
        """The address and port at which the internet reaches the room; None until the router has agreed."""
        self._failure: _Failed | None = None
        self._address = address
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        atexit.register(self._close_and_wait)

    @property
    def problem(self) -> str:
        """Why the port is not forwarded; empty while the router is being asked, and once it has agreed."""
        if self._failure is None:
            return ""
        key, cause = (*self._failure.args, "")[:2]
        return tr(PROBLEMS[key]).format(cause=cause, port=self.port)

    def close(self) -> None:
        self._is_over.set()

    def _close_and_wait(self) -> None:
        self.close()
        if self.outside:
            self._thread.join(_REMOVAL_SECONDS)

    # miniupnpc raises plain Exception for every failure.

    def _run(self) -> None:
        try:
            router = self._find_router()
            host = _public_address(router)
            port = self._map_a_free_port(router)
            try:
                self.outside = Server(host, port)
                self._renew(router, port)
            finally:
                with contextlib.suppress(Exception):  # the lease ends by itself
                    router.deleteportmapping(port, "TCP")
        except _Failed as failure:
            self._failure = failure
        except Exception:
            self._failure = _Failed("nonsense")
        self.outside = None

    def _find_router(self) -> Any:
        router = miniupnpc.UPnP()
        router.discoverdelay = _SEARCH_MILLISECONDS
        try:
            router.discover()
        except Exception:
            raise _Failed("none") from None
        router.selectigd()
        if self._address not in (None, router.lanaddr):
            raise _Failed("elsewhere")
        return router

    def _map_a_free_port(self, router: Any) -> int:
        """A mapping that exists is left alone, even one to this machine: its owner may have made it by hand."""
        for port in range(self.port, min(self.port + _PORTS_TO_TRY, _LAST_PORT + 1)):
            if self._is_over.is_set():
                break
            known = router.getspecificportmapping(port, "TCP")
            is_ours = known and known[:3] == (router.lanaddr, self.port, _DESCRIPTION)  # from a game that was killed
            if (is_ours or not known) and self._map(router, port):
                return port
        raise _Failed("taken")

    def _map(self, router: Any, port: int) -> bool:
        """Returns False if the port is taken."""
        try:
            router.addportmapping(port, "TCP", router.lanaddr, self.port, _DESCRIPTION, "", LEASE_SECONDS)
        except Exception as error:
            cause = printable(str(error))[:_LONGEST_CAUSE]
            if cause.startswith("Conflict"):
                return False
            raise _Failed("permanent" if "Permanent" in cause else "refused", cause) from None
        granted = router.getspecificportmapping(port, "TCP")
        if granted and not granted[-1]:  # some routers agree, and then ignore the lease
            router.deleteportmapping(port, "TCP")
            raise _Failed("permanent")
        return True

    def _renew(self, router: Any, port: int) -> None:
        misses = 0
        while not self._is_over.wait(LEASE_SECONDS / _RENEWALS_A_LEASE):
            misses += 1
            with contextlib.suppress(Exception):
                if self._map(router, port):
                    self.outside = Server(_public_address(router), port)
                    misses = 0
            if misses == _RENEWALS_A_LEASE - 1:
                raise _Failed("lost")


def _public_address(router: Any) -> str:
    address = ipaddress.IPv4Address(router.externalipaddress() or "0.0.0.0")
    if not address.is_global:
        raise _Failed("private")
    return str(address)
