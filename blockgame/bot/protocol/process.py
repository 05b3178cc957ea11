"""Starting a command with no shell, and making sure that it ends."""

import contextlib
import os
import shlex
import signal
import subprocess
import sys
from subprocess import DEVNULL, PIPE

from ...desktop import players_environment

_WATCHDOG = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
"""A command that kills its process group when its input closes, which happens however the game's process dies.

It is a shell command, because the packaged game has no Python interpreter to run.
"""


def split_command(command: str) -> list[str]:
    """Split a command line into words, as a shell would. Raises ValueError if a quote is left open."""
    if sys.platform == "win32":  # there, a backslash is part of a path
        return [word.strip('"') for word in shlex.split(command, posix=False)]
    return shlex.split(command)


class ProcessGroup:
    """A program, with pipes to its three streams, and whatever it starts. Raises OSError if it cannot start.

    Windows has no such groups, so there it is the program alone.
    """

    def __init__(self, command: str) -> None:
        self._watchdog: subprocess.Popen[bytes] | None = None
        environment = players_environment()
        if sys.platform == "win32":  # a program there splits its own command line
            self.program = subprocess.Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                env=environment,
                creationflags=subprocess.CREATE_NO_WINDOW,
            )
            return
        self._watchdog = subprocess.Popen(
            _WATCHDOG, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, env=environment, process_group=0
        )
        try:
            self.program = subprocess.Popen(
                split_command(command),
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                env=environment,
                process_group=self._watchdog.pid,
            )
        except OSError:
            self._kill_group()
            raise

    def kill(self) -> None:
        self._kill_group()
        self.program.kill()  # it may have left the group
        self.program.wait()

    def _kill_group(self) -> None:
        if sys.platform != "win32" and self._watchdog:
            with contextlib.suppress(OSError):  # the group may be empty already
                os.killpg(self._watchdog.pid, signal.SIGKILL)
            self._watchdog.communicate()
            self._watchdog = None
