"""Going to full screen and back."""

from typing import Any


class FullScreen:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._windowed_size = window.get_size()

    def enter(self) -> None:
        self._windowed_size = self._window.get_size()
        self._window.set_fullscreen(True, self._monitor())

    def leave(self) -> None:
        self._window.set_fullscreen(False)
        self._window.set_size(*self._windowed_size)  # pyglet goes back to the size that it opened with

    def _monitor(self) -> Any:
        """Return the monitor under the middle of the window. pyglet would always use the first monitor."""
        left, top = self._window.get_location()
        x = left + self._window.width // 2
        y = top + self._window.height // 2
        for screen in self._window.display.get_screens():
            if 0 <= x - screen.x < screen.width and 0 <= y - screen.y < screen.height:
                return screen
        return None
