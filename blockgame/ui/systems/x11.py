"""What the window does differently on Linux, and on other systems with X11."""

from typing import Any

from .base import System


class X11(System):
    def focus(self, window: Any, has_focus: bool) -> None:
        if not has_focus:
            # No release comes for a key held now, and its next press would be taken for a repeat.
            getattr(window, "pressed_keys", set()).clear()
