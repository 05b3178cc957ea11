"""The server's WebSocket listener. It only moves bytes; the `Hub` makes every decision."""

import asyncio
import contextlib
import itertools
import json
import logging
from http import HTTPStatus
from time import monotonic

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.protocol import State

from ...config.problems import Invalid
from .. import limits, links, messages
from ..server.hub import Hub, rules_in
from .loading import Loader

_CLOSE_SECONDS = 2
_BACKLOG_CHECK_SECONDS = 0.5
_LEAST_PAUSE_SECONDS = 0.02
"""Even after a long tick, the messages that have piled up are served before the next."""
_QUEUED_MESSAGES = 4
_MESSAGES_A_TURN = 8
"""A connection yields to the others after this many messages. Otherwise a flood would keep them from being served."""
_silent = logging.getLogger("blockgame.server.websockets")
_silent.disabled = True  # it logs each stray request, with whatever a stranger put in it


class Listener:
    """Connects sockets to a `Hub`. With `behind_proxy`, client addresses come from the X-Forwarded-For header."""

    def __init__(self, hub: Hub, *, behind_proxy: bool = False) -> None:
        self.hub = hub
        self.port = 0
        self._behind_proxy = behind_proxy
        self._connections: dict[int, ServerConnection] = {}
        self._numbers = itertools.count()
        self._backlogged_since: dict[int, float] = {}
        self._closing: set[asyncio.Task[None]] = set()
        self._loader = Loader()
        self._servers: list[Server] = []
        self._stop_at: float | None = None

    async def listen(self, address: str, port: int) -> None:
        """Start accepting connections, and set `self.port` to the port in use. Raises OSError."""
        server = await serve(
            self._serve_connection,
            address,
            port,
            origins=[None],  # browsers always send an Origin, so no web page can reach a server on a private network
            process_request=self._answer_plain_request,
            compression=None,
            ping_interval=None,  # the protocol has pings of its own, and the library's cannot drop a stuck reader
            open_timeout=limits.HELLO_SECONDS,
            close_timeout=_CLOSE_SECONDS,
            max_size=limits.CLIENT_MESSAGE_BYTES,
            max_queue=_QUEUED_MESSAGES,
            server_header=None,
            logger=_silent,
        )
        self.port = next(iter(server.sockets)).getsockname()[1]
        self._servers.append(server)

    async def run(self) -> None:
        """Tick until `stop` has been called, and the rounds are over or their time is up."""
        checked_at = due = monotonic()
        while self._stop_at is None or (self.hub.rounds_in_play and monotonic() < self._stop_at):
            due = max(due + limits.TICK_SECONDS, monotonic() + _LEAST_PAUSE_SECONDS)
            await asyncio.sleep(due - monotonic())
            now = monotonic()
            self.hub.tick(now, is_loading=self._loader.is_busy)
            self._deliver()
            if now - checked_at > _BACKLOG_CHECK_SECONDS:
                checked_at = now
                self._drop_slow_readers(now)
        self.hub.close(monotonic())
        self._deliver()
        await asyncio.gather(*self._closing)
        for server in self._servers:
            server.close()
        self._loader.close()

    def stop(self, seconds: float) -> None:
        """Shut down, after giving the rounds in play at most `seconds` to finish. A second call stops at once."""
        self._stop_at = monotonic() + (seconds if self._stop_at is None else 0)
        if seconds:
            self.hub.drain()
            self._deliver()

    def _answer_plain_request(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/health":
            counts = self.hub.counts() | {"draining": self.hub.is_draining}
            status = HTTPStatus.SERVICE_UNAVAILABLE if self.hub.is_draining else HTTPStatus.OK
            response = connection.respond(status, json.dumps(counts) + "\n")
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "application/json"
            return response
        if links.code_in(request.path) is None:
            return connection.respond(HTTPStatus.NOT_FOUND, "This is a blockgame server. A room is at /r/CODE.\n")
        return None

    async def _serve_connection(self, connection: ServerConnection) -> None:
        assert connection.request
        peer = next(self._numbers)
        self._connections[peer] = connection
        self.hub.connect(peer, self._address_of(connection), links.code_in(connection.request.path) or "", monotonic())
        self._deliver()
        try:
            with contextlib.suppress(ConnectionClosed):
                await self._read_messages(peer, connection)
        finally:
            del self._connections[peer]
            self.hub.disconnect(peer, monotonic())

    async def _read_messages(self, peer: int, connection: ServerConnection) -> None:
        for count in itertools.count(1):
            message = self.hub.read(peer, await connection.recv(decode=False), monotonic())
            if message and rules_in(message):
                await self._load_and_receive(peer, connection, message)
            elif message:
                self.hub.receive(peer, message, monotonic())
            self._deliver()
            if isinstance(message, messages.Hello):  # it may have been sent a whole match
                self._drop_slow_readers(monotonic())
            if count % _MESSAGES_A_TURN == 0:
                await asyncio.sleep(0)

    async def _load_and_receive(self, peer: int, connection: ServerConnection, message: messages.FromClient) -> None:
        def is_open() -> bool:
            return connection.state is State.OPEN

        try:
            # While the rules are held here, the room finds them already loaded.
            rules = await self._loader.load(rules_in(message), self.hub.loading_allowance(peer), is_open)
        except Invalid as error:
            self.hub.refuse_rules(peer, error, monotonic())
            return
        if rules:
            self.hub.receive(peer, message, monotonic())

    def _address_of(self, connection: ServerConnection) -> str:
        assert connection.request
        forwarded = connection.request.headers.get_all("X-Forwarded-For") if self._behind_proxy else []
        if forwarded:
            return forwarded[-1].rpartition(",")[2].strip()  # the last entry was added by our own proxy
        return str(connection.remote_address[0]) if connection.remote_address else ""

    def _deliver(self) -> None:
        """Send the hub's messages without waiting for any reader. `_drop_slow_readers` bounds what is buffered."""
        for peers, message in self.hub.take_deliveries():
            connections = [self._connections[peer] for peer in peers if peer in self._connections]
            broadcast(connections, messages.encode(message))
            if isinstance(message, messages.Refusal) and message.final:
                for connection in connections:
                    task = asyncio.create_task(_close(connection))
                    self._closing.add(task)
                    task.add_done_callback(self._closing.discard)

    def _drop_slow_readers(self, now: float) -> None:
        sizes = {peer: connection.transport.get_write_buffer_size() for peer, connection in self._connections.items()}
        behind = sorted((peer for peer, size in sizes.items() if size > limits.BACKLOG_BYTES), key=sizes.__getitem__)
        self._backlogged_since = {peer: self._backlogged_since.get(peer, now) for peer in behind}
        total = sum(sizes.values())
        for peer in reversed(behind):
            if total > limits.TOTAL_BACKLOG_BYTES or now - self._backlogged_since[peer] > limits.BACKLOG_SECONDS:
                total -= sizes[peer]
                self._connections[peer].transport.abort()


async def _close(connection: ServerConnection) -> None:
    """Close a connection, or abort it after a timeout. The library's timeout does not start while a buffer is full."""
    try:
        await asyncio.wait_for(connection.close(), _CLOSE_SECONDS)
    except TimeoutError:
        connection.transport.abort()
