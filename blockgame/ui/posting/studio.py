"""Draws pictures off screen, at a size and by a clock of their own, with the same code that draws the window."""

import contextlib
from collections.abc import Callable, Iterator

import arcade
from PIL import Image

from ..audio.sound import Sounds
from ..drawing.backdrop import BackdropShader, Scenery
from ..drawing.geometry import Metrics
from ..window import GameWindow


class Studio:
    def __init__(self, window: GameWindow, metrics: Metrics) -> None:
        self.metrics = metrics
        self.now = 0.0
        """The time that views see while the studio is in use."""
        self._window = window
        self._size = metrics.pixel_width, metrics.pixel_height
        self._target = window.ctx.framebuffer(color_attachments=[window.ctx.texture(self._size)])
        whole = arcade.LBWH(0, 0, *self._size)
        self._camera = arcade.Camera2D(whole, position=(0, 0), projection=whole, render_target=self._target)
        self._backdrop = BackdropShader(window.ctx)
        self._silence = Sounds(lambda: 0)

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Inside the `with` block, the window has the studio's size and clock, and makes no sound."""
        window = self._window
        before = window.offscreen, window.now, window.sounds
        window.offscreen, window.now, window.sounds = self.metrics, lambda: self.now, self._silence
        try:
            yield
        finally:
            window.offscreen, window.now, window.sounds = before

    def picture(self, scenery: Scenery, draw: Callable[[], None]) -> Image.Image:
        """What `draw` draws in front of the scenery. The backdrop stands still, which keeps a GIF small."""
        with self.in_use(), self._target.activate():
            self._camera.use()  # the window takes its own camera back at its next frame
            self._target.clear(color=scenery.base)
            if not self._window.settings.display.plain:
                self._backdrop.draw(scenery, self.metrics, 0)
            draw()
            pixels = self._target.read(components=4)
        return Image.frombytes("RGB", self._size, pixels, "raw", "RGBX", 0, -1)
