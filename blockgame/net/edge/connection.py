"""A client's socket. It lives on a thread of its own, so a frame never waits for it."""

import asyncio
import contextlib
import socket
import ssl
import threading
from collections import deque
from collections.abc import Callable

import truststore
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI

from ...language import tr
from .. import limits
from ..client.wire import Cut, Received
from ..links import Link

_OPEN_SECONDS = 5
_CLOSE_SECONDS = 1
_MOST_WAITING_BYTES = 32 * limits.KIB * limits.KIB
_MOST_WAITING_MESSAGES = 10_000
_PAUSE_SECONDS = 0.05


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Refuse HTTP redirects, so that the game connects only to the server that the link names."""
        return exc


class Connection:
    """One attempt to connect, and the connection if it works. `clock` stamps each message as it arrives."""

    def __init__(self, link: Link, clock: Callable[[], float]) -> None:
        self._link = link
        self._clock = clock
        self._arrived: deque[Received | Cut] = deque()
        self._has_reached_port = False
        self._bytes_in = 0
        self._bytes_out = 0
        self._to_send: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def send(self, data: bytes | None) -> None:
        """Queue data to send. Passing None closes the connection, once everything before it has been sent."""
        with contextlib.suppress(RuntimeError):  # the loop has ended, and `receive` says why
            self._loop.call_soon_threadsafe(self._to_send.put_nowait, data)

    def receive(self) -> Received | Cut | None:
        if not self._arrived:
            return None
        arrival = self._arrived.popleft()
        if isinstance(arrival, Received):
            self._bytes_out += len(arrival.data)
        return arrival

    def close(self, *, wait: bool = False) -> None:
        self.send(None)
        if wait:
            self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._talk())
            self._arrived.append(Cut(tr("The server closed the connection.")))
        except (OSError, InvalidHandshake, InvalidURI, EOFError, ValueError) as error:
            advice = _advice(error, self._link, has_reached_port=self._has_reached_port)
            self._arrived.append(Cut(advice, is_refused=isinstance(error, ConnectionRefusedError)))
        finally:
            self._loop.close()

    async def _talk(self) -> None:
        server = self._link.server
        # Opened here, so that a port that is closed can be told from one that answers wrongly. No proxy is used.
        opened = socket.create_connection((server.host, server.port), _OPEN_SECONDS)
        self._has_reached_port = True
        async with _Direct(
            str(self._link),
            sock=opened,
            # The system's own certificates, which a downloaded copy of Python cannot find.
            ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if server.scheme == "wss" else None,
            compression=None,
            ping_interval=None,
            open_timeout=_OPEN_SECONDS,
            close_timeout=_CLOSE_SECONDS,
            max_size=limits.SERVER_MESSAGE_BYTES,
            user_agent_header=None,
        ) as connection:
            tasks = [asyncio.create_task(self._read(connection)), asyncio.create_task(self._write(connection))]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _read(self, connection: ClientConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            while True:
                data = await connection.recv(decode=False)
                self._bytes_in += len(data)
                self._arrived.append(Received(data, self._clock()))
                # Pause while too much is unread, so that a flooding server fills its own buffers and not ours.
                while (
                    self._bytes_in - self._bytes_out > _MOST_WAITING_BYTES
                    or len(self._arrived) > _MOST_WAITING_MESSAGES
                ):
                    await asyncio.sleep(_PAUSE_SECONDS)

    async def _write(self, connection: ClientConnection) -> None:
        try:
            while (data := await self._to_send.get()) is not None:
                await connection.send(data)
        except ConnectionClosed:
            await asyncio.sleep(_CLOSE_SECONDS)  # the server's last messages may still be unread


def _advice(error: Exception, link: Link, *, has_reached_port: bool) -> str:
    """What went wrong in connecting, and what to check."""
    server = link.server
    if isinstance(error, ssl.SSLCertVerificationError):
        advice = tr("Its certificate was not accepted. Check the address, and this computer's date.")
    elif has_reached_port and server.scheme == "wss" and isinstance(error, OSError):
        advice = tr("It answers, but not with TLS. Try a link that begins with ws:// in place of wss://.")
    elif has_reached_port:
        advice = tr("What answers there is not a blockgame server, or it is down. Check the address and the port.")
    elif isinstance(error, socket.gaierror | ValueError):
        advice = tr("No machine has that name. Check its spelling, and your own connection.")
    elif isinstance(error, ConnectionRefusedError):
        advice = tr("Nothing is listening there. Check the port, and that the host still has the room open.")
    else:
        advice = tr(
            "There is no answer. Check that you are on the same network or the port is forwarded, "
            "and that the host's firewall lets blockgame through."
        )
    return tr("Cannot connect to {host}, port {port}. {advice}", host=server.host, port=server.port, advice=advice)
