"""Running `blockgame serve`."""

import argparse
import asyncio
import logging
import signal

from ..net import limits
from ..net.edge.hosting import cannot_listen
from ..net.edge.listener import Listener
from ..net.links import Server
from ..net.server.hub import Hub
from .output import CommandError, write_data


def serve(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    asyncio.run(_serve(args))
    return 0


async def _serve(args: argparse.Namespace) -> None:
    listener = Listener(Hub(args.password), behind_proxy=args.behind_proxy)
    try:
        server = await listener.listen(args.bind, args.port)
    except (OSError, ValueError) as error:
        raise CommandError(cannot_listen(f"{args.bind}, port {args.port}", error)) from None
    loop = asyncio.get_running_loop()
    # Windows has no `add_signal_handler`.
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(listener.stop, limits.DRAIN_SECONDS))
    signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(listener.stop, 0))
    write_data(f"listening on {Server(args.bind, listener.port)}\n")
    await listener.run(server)
