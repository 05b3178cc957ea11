"""A server inside the game, on a thread of its own, so that friends need no set-up."""

import asyncio
import errno
import secrets
import threading
from concurrent.futures import Future

from ...config.problems import Invalid
from ...language import tr
from ..links import DEFAULT_PORT, Server
from ..server.hub import Hub
from .addresses import LOOPBACK, own_address
from .listener import Listener

ALL_INTERFACES = "0.0.0.0"
_ALL_IPV6_INTERFACES = "::"
_STOP_SECONDS = 3


class OwnServer:
    """A server on a thread of this game. Raises Invalid if it cannot listen.

    Without a `port`, it takes the default port, or any free one if that is in use.
    """

    def __init__(self, bind: str, port: int | None = None) -> None:
        self.bind = bind
        self.password = secrets.token_hex()
        """The password for creating rooms. Only this game knows it, so nobody else can create one here."""
        self._listener = Listener(Hub(self.password))
        started: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run(port, started)), daemon=True)
        self._thread.start()
        try:
            self._loop = started.result()
        except (OSError, ValueError) as error:
            raise Invalid(cannot_listen(bind, error)) from None

    @property
    def for_itself(self) -> Server:
        return Server(LOOPBACK if self.is_everywhere else self.bind, self._listener.port)

    @property
    def for_others(self) -> Server:
        return Server(own_address() if self.is_everywhere else self.bind, self._listener.port)

    @property
    def is_everywhere(self) -> bool:
        return self.bind in (ALL_INTERFACES, _ALL_IPV6_INTERFACES)

    def close(self) -> None:
        """Stop the server: notify every client, and wait a moment for those messages to go out."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._listener.stop, 0)
            self._thread.join(_STOP_SECONDS)

    async def _run(self, port: int | None, started: Future[asyncio.AbstractEventLoop]) -> None:
        try:
            try:
                await self._listener.listen(self.bind, DEFAULT_PORT if port is None else port)
            except OSError as error:
                if port is not None or error.errno != errno.EADDRINUSE:
                    raise
                await self._listener.listen(self.bind, 0)
            if self.bind == _ALL_IPV6_INTERFACES:  # the link has an IPv4 address
                await self._listener.listen(ALL_INTERFACES, self._listener.port)
        except (OSError, ValueError) as error:
            started.set_exception(error)
            return
        started.set_result(asyncio.get_running_loop())
        await self._listener.run()


def cannot_listen(address: str, error: Exception) -> str:
    return tr(
        "Cannot listen on {address}: {cause}. Check that the address is this machine's, and that the port is free.",
        address=address,
        cause=getattr(error, "strerror", None) or error,
    )
