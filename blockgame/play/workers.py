"""Worker processes for the bot, which end when they are told to, or when the program that started them dies."""

import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.connection import Connection

from ..language import tr


class PoolError(Exception):
    """The bots' worker processes have failed. The message is a sentence for the player."""


class Workers:
    """Starts worker processes, and ends all of them at `close`, even in the middle of a task."""

    def __init__(self) -> None:
        # Not forked: a copy of a process that holds a window is unsafe.
        self._context = multiprocessing.get_context("spawn")
        self._watched, self._lifeline = self._context.Pipe(duplex=False)
        self._executors: list[ProcessPoolExecutor] = []

    def executor(self, processes: int, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
        """A pool whose processes start with its first tasks. Each of them first calls `prepare`."""
        self._executors.append(ProcessPoolExecutor(processes, self._context, _start, (self._watched, prepare)))
        return self._executors[-1]

    def close(self) -> None:
        self._lifeline.close()
        for executor in self._executors:
            executor.shutdown(wait=False)


def spare_cores() -> int:
    """How many workers can run and still leave a core to the window."""
    return max(1, (os.cpu_count() or 1) - 1)


@contextlib.contextmanager
def as_pool_error() -> Iterator[None]:
    """Raise PoolError if a worker cannot start, or has died."""
    try:
        yield
    except (OSError, NotImplementedError, BrokenExecutor) as error:
        cause = getattr(error, "strerror", None) or tr("it was ended, or could not start")
        message = tr("The bots cannot play, because the process that they think in failed: {cause}.", cause=cause)
        raise PoolError(message) from None


def _start(lifeline: Connection, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process handles Ctrl+C, and then ends this worker
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    if prepare:
        prepare()


def _end_with(lifeline: Connection) -> None:
    """Exit this worker when the pipe closes, which happens at `Workers.close` or when the main process dies."""
    with contextlib.suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
