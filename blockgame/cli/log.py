"""What a bug report needs: the versions, and the log that a player attaches."""

import faulthandler
import os
import platform
import sys
import traceback
from datetime import datetime
from pathlib import Path
from typing import TextIO

from .. import paths

_LIBRARIES = ("arcade", "pyglet", "pillow", "miniaudio", "websockets")


def versions() -> dict[str, str]:
    from importlib.metadata import version  # slow to import

    source = "the download" if getattr(sys, "frozen", False) else "a Python package"
    return {
        "blockgame": f"{version('blockgame')}, as {source}",
        "Python": platform.python_version(),
        "System": platform.platform(),
        "Libraries": ", ".join(f"{name} {version(name)}" for name in _LIBRARIES),
    }


def record(error: Exception) -> None:
    """Add a failure to the log. The command line is left out, because it may hold a password or a room's code."""
    with _opened() as log:
        print(f"== {datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}", file=log)
        for name, version in versions().items():
            print(f"{name}: {version}", file=log)
        traceback.print_exception(error, file=log)


def stand_in_for_terminal() -> None:
    """Send stdout and stderr to the log if they are missing, as on Windows with no console. Log native crashes too."""
    try:
        log = _opened()
    except OSError:  # the game can be played even if its folder cannot be written
        log = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115 - it lasts as long as the process
    sys.stdout = sys.stdout or log
    sys.stderr = sys.stderr or log
    faulthandler.enable(log, all_threads=False)


def _opened() -> TextIO:
    paths.home().mkdir(parents=True, exist_ok=True)
    return paths.log().open("a", encoding="utf-8", errors="backslashreplace", buffering=1)
