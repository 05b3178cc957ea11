"""The hooks through which operating systems differ. The defaults suit a system that needs nothing special."""

import os
from collections.abc import Callable
from typing import Any

Arguments = tuple[Any, ...]
Vector = tuple[float, float]


class System:
    """One operating system's hooks. `window` and `controller` are Any, as pyglet's classes differ by system."""

    command_key = "Ctrl"
    false_keys: frozenset[str] = frozenset()
    """Key names that the system reports, but that stand for no particular key and so cannot be bound."""

    def open(self, window: Any) -> None:
        """Called once, when the window has been created."""

    def focus(self, window: Any, has_focus: bool) -> None:
        """Called when the window gains or loses the focus, and when it closes."""

    def allow_input_method(self, window: Any, allowed: bool) -> None:
        """Turn an input method, such as Pinyin, on or off. It swallows keys, so only views that take text allow it."""

    def correct(self, event: str, arguments: Arguments) -> Arguments | None:
        """Return the corrected arguments of a window's event, or None to drop the event."""
        return arguments

    def prepare_gamepads(self, report: Callable[[str], None]) -> None:
        """Called before pyglet looks for gamepads."""

    def dpad(self, controller: Any, reported: Vector) -> Vector:
        """Where the d-pad really points, given the direction that pyglet reported."""
        return reported

    def language(self) -> str:
        """The player's preferred language, as a code such as zh_CN. As with gettext, LANGUAGE overrides it."""
        return os.environ.get("LANGUAGE", "").partition(":")[0] or self.desktop_language()

    def desktop_language(self) -> str:
        return os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")

    def bold_family(self, family: str) -> str:
        """Return the font name that selects the bold weight of a font family that was loaded from files."""
        return family
