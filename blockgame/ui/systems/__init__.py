"""What one operating system needs, and the others do not."""

import sys

from .base import System
from .macos import MacOS
from .windows import Windows
from .x11 import X11

_SYSTEMS: dict[str, type[System]] = {"win32": Windows, "darwin": MacOS}

current = _SYSTEMS.get(sys.platform, X11)()
