"""Running `blockgame serve`."""

import argparse
import asyncio
import gc
import itertools
import logging
import signal
import sys

from ..net import limits
from ..net.edge.hosting import cannot_listen
from ..net.edge.listener import Listener
from ..net.links import Server
from ..net.server.hub import Hub
from .output import CommandError, write_data

_MINUTE = 60
_MOST_MINUTES_UNCOLLECTED = 10
_NEVER = 2**30
_SPARE_FILES = 128
"""Files that are kept free, so that a full server can still take a connection and say that it is full."""
_SWITCH_SECONDS = 0.0002
"""While rules load on their thread, the rooms wait this long after each use of a socket. Python's default is 5 ms."""


def serve(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    sys.setswitchinterval(_SWITCH_SECONDS)
    asyncio.run(_serve(args))
    return 0


async def _serve(args: argparse.Namespace) -> None:
    listener = Listener(Hub(args.password), behind_proxy=args.behind_proxy)
    listener.hub.most_connections = _room_for_connections()
    try:
        await listener.listen(args.bind, args.port)
    except (OSError, ValueError) as error:
        raise CommandError(cannot_listen(f"{args.bind}, port {args.port}", error)) from None
    loop = asyncio.get_running_loop()
    # Windows has no `add_signal_handler`.
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(listener.stop, limits.DRAIN_SECONDS))
    signal.signal(signal.SIGINT, lambda *_: loop.call_soon_threadsafe(listener.stop, 0))
    write_data(f"listening on {Server(args.bind, listener.port)}\n")
    collecting = asyncio.create_task(_collect_garbage(listener.hub))
    await listener.run()
    collecting.cancel()


async def _collect_garbage(hub: Hub) -> None:
    """A full collection stops every room, for up to half a second. So it is put off while rounds are in play."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    for minute in itertools.count(1):
        await asyncio.sleep(_MINUTE)
        if not hub.rounds_in_play or minute % _MOST_MINUTES_UNCOLLECTED == 0:
            gc.collect()


def _room_for_connections() -> int:
    """Raise the limit on open files as far as is needed and allowed. Returns how many connections then fit."""
    if sys.platform == "win32":  # it has no such limit
        return limits.CONNECTIONS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = limits.CONNECTIONS + _SPARE_FILES
    if most != resource.RLIM_INFINITY:
        needed = min(needed, most)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, needed), most))
    return max(needed // 2, needed - _SPARE_FILES)
