"""What the window does differently on Linux, and on other systems with X11."""

from typing import Any

from .base import System


class X11(System):
    def focus(self, window: Any, has_focus: bool) -> None:
        if not has_focus:
            # Forget the held keys: their releases will never arrive, so their next presses would count as repeats.
            getattr(window, "pressed_keys", set()).clear()
