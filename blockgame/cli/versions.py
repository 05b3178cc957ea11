"""The versions that a bug report needs."""

import platform
import sys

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
