"""arcade's window, with the private methods that the game overrides on every system."""

from typing import Any, cast

import arcade


class BaseWindow(arcade.Window):
    input_age = 0.0
    """How many seconds ago the key that is being handled really moved. 0 where the system does not say."""

    def _create(self) -> None:
        self._file_drops = True  # arcade's window does not pass this argument on to pyglet's
        cast(Any, super())._create()

    def _dispatch_frame(self, delta_time: float) -> None:
        """Update without drawing. arcade would also draw here, but the game draws on a timer of its own."""
        self._dispatch_updates(delta_time)
