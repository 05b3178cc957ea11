"""The two servers that the network benchmark compares: `python -m benchmarks.servers rooms|echo`."""

import asyncio
import contextlib
import sys
from unittest import mock

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from blockgame.cli import main

from .room_recording import SEED


def serve_rooms() -> None:
    """Every room gets the seed of the recording. Each player names an address of their own, as through a proxy."""
    with mock.patch("secrets.randbits", lambda _bits: SEED):
        main(["serve", "--port", "0", "--behind-proxy"])


async def _echo(connection: ServerConnection) -> None:
    with contextlib.suppress(ConnectionClosed):
        async for message in connection:
            await connection.send(message)


async def serve_echo() -> None:
    async with serve(_echo, "127.0.0.1", 0, compression=None, ping_interval=None) as server:
        print(f"listening on ws://127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    if sys.argv[1] == "rooms":
        serve_rooms()
    else:
        asyncio.run(serve_echo())
