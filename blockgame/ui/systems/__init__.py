"""Workarounds for each operating system. `current` holds those of the system that the game is running on."""

import sys

from .base import System
from .macos import MacOS
from .windows import Windows
from .x11 import X11

_SYSTEMS: dict[str, type[System]] = {"win32": Windows, "darwin": MacOS}

current = _SYSTEMS.get(sys.platform, X11)()
