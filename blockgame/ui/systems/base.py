"""The points at which systems differ. What is here suits a system that needs nothing special."""

import os
from collections.abc import Callable
from typing import Any

Arguments = tuple[Any, ...]
Vector = tuple[float, float]


class System:
    """A `window` or a `controller` is pyglet's own for that system, whose parts no common type has."""

    command_key = "Ctrl"
    false_keys: frozenset[str] = frozenset()
    """Names that arrive as key presses, but stand for no one key."""

    def open(self, window: Any) -> None:
        """The window has just been made."""

    def focus(self, window: Any, has_focus: bool) -> None:
        """A window that closes loses the focus too."""

    def allow_input_method(self, window: Any, allowed: bool) -> None:
        """An input method takes keys for itself, so it is only for views that take text."""

    def correct(self, event: str, arguments: Arguments) -> Arguments | None:
        """A window's event as the game should get it. None drops it."""
        return arguments

    def prepare_gamepads(self, report: Callable[[str], None]) -> None:
        """Before pyglet looks for them."""

    def dpad(self, controller: Any, reported: Vector) -> Vector:
        """Where the d-pad really points."""
        return reported

    def language(self) -> str:
        """The player's first choice, as a code such as zh_CN. As with gettext, LANGUAGE overrides it."""
        return os.environ.get("LANGUAGE", "").partition(":")[0] or self.desktop_language()

    def desktop_language(self) -> str:
        return os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")

    def bold_family(self, family: str) -> str:
        """The name to ask for, to get the bold of a font that was loaded from files."""
        return family
