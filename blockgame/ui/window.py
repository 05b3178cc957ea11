"""The game's only window, and the state that all its views share, such as settings, sounds and records."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, cast

import arcade
import pyglet
from pyglet.math import Mat4, Vec3

from .. import language, paths
from ..atomic import remove_abandoned_drafts
from ..language import tr
from ..storage import StorageError
from ..storage.records import Records
from ..storage.settings import Settings, SettingsFile
from . import devices, systems
from .audio.music import Music
from .audio.sound import Sounds
from .drawing.backdrop import BackdropShader, Scenery
from .drawing.canvas import Canvas
from .drawing.geometry import LEAST_WIDTH, Metrics
from .drawing.textures import forget_sizes
from .fullscreen import FullScreen
from .input.bindings import Bindings
from .input.gamepad import Gamepad, Gamepads
from .input.keyboard import KEY_NAMES, key_name
from .notice import Notice
from .pacing import Pacer
from .skin import Skin
from .systems.window import SystemWindow

if TYPE_CHECKING:
    from .views.base import BaseView

# Input is read between updates, so updates run much more often than frames are drawn.
_UPDATE_SECONDS = 1 / 240
_SIZE = (880, 660)
_ATLAS_SIZE = (2048, 1024)
"""The texture atlas's size, enough for a game's tiles, letters and effects. Growing it in play would drop frames."""
_SMALLEST_SIZE = (400, 300)
_FIRST_FRAME_SECONDS = 0.1


class GameWindow(SystemWindow):
    """Shows the view on top of a stack. A view opens another with `push`, and closes itself with `pop`."""

    def __init__(self, *, visible: bool = True) -> None:
        super().__init__(
            *_SIZE,
            "blockgame",
            visible=visible,
            resizable=True,
            antialiasing=False,
            update_rate=_UPDATE_SECONDS,
            enable_polling=False,
        )
        self.ctx.atlas_size = _ATLAS_SIZE
        self.views: list[BaseView] = []
        self.now: Callable[[], float] = time.perf_counter
        self._notice: Notice | None = None
        self._notice_canvas = Canvas()
        self.least_width: float = LEAST_WIDTH
        """The width, in units, that the current view needs."""
        self.held_inputs: dict[str, None] = {}
        """The keys and buttons that are down, in the order pressed."""
        self.skin = Skin(self.notify)
        self._backdrop = BackdropShader(self.ctx)
        self._pixel_camera = arcade.Camera2D()
        self._camera_metrics: Metrics | None = None
        self._last_metrics: Metrics | None = None
        self.offscreen: Metrics | None = None
        """The size of the picture that a `Studio` is drawing. Views take it for the window's."""
        self.sounds = Sounds(lambda: self.settings.sound.volume)
        self.music = Music(lambda: self.settings.sound.music)
        self.gamepads = Gamepads(self._new_gamepad, self.notify, lambda: self.top.on_interrupted())
        self.has_focus = True
        self._pacer = Pacer()
        self._full_screen = FullScreen(self)
        self.read_home()
        if not arcade.headless:
            self._dress()
            systems.current.open(self)

    @property
    def top(self) -> "BaseView":
        return self.views[-1]

    def push(self, view: "BaseView") -> None:
        """Show a view over the present one."""
        self.views.append(view)
        view.show()

    def pop(self, view: "BaseView") -> None:
        """Close a view and all those over it, and show the one underneath. With none left, the window closes."""
        self._remove_from(self.views.index(view))
        if self.views:
            self.top.show()
        else:
            self.close()

    def pop_to(self, view: "BaseView") -> None:
        """Close all the views over one, and show it again."""
        self._remove_from(self.views.index(view) + 1)
        view.show()

    def replace(self, old: "BaseView", new: "BaseView") -> None:
        """Close a view and all those over it, and show another in its place."""
        self._remove_from(self.views.index(old))
        self.push(new)

    def _remove_from(self, index: int) -> None:
        while len(self.views) > index:
            self.views.pop().on_remove()

    def read_home(self) -> None:
        """Load the settings and records from the user's folder."""
        self._settings_file = SettingsFile(paths.home() / "settings.toml", KEY_NAMES)
        self.sitting_wins = [0, 0]
        """How many matches each of two people at this keyboard has won since the game was opened."""
        self.records = Records(paths.home() / "records.sqlite", self.report_loss)
        self._choose_language()
        if problems := self._settings_file.problems:
            print(*problems, sep="\n", file=sys.stderr)
            more = (
                " " + tr("(and {count} more; see the terminal)", count=len(problems) - 1) if len(problems) > 1 else ""
            )
            self.notify(
                tr(
                    "Defaults are used for the settings that have errors. The file is unchanged. {headline}{more}",
                    headline=problems[0].headline,
                    more=more,
                )
            )
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self._settings_file.current

    @property
    def metrics(self) -> Metrics:
        if self.offscreen:
            return self.offscreen
        width, height = self.get_framebuffer_size()
        least_width = self.least_width if height > width else LEAST_WIDTH
        return Metrics.of(width, height, least_width, self.settings.display.text_size / 100)

    @property
    def notice(self) -> str:
        return self._notice.message if self._notice else ""

    def input_time(self) -> float:
        """When the key that is being handled was pressed or released."""
        return self.now() - self.input_age

    def change_settings(self, table: str, **values: Any) -> None:
        try:
            self._settings_file.change(table, **values)
        except StorageError as error:
            self.report_loss(str(error))
        self._apply_settings()

    def notify(self, message: str) -> None:
        """Show a message for a few seconds, or until the player leaves the view."""
        self._notice = Notice(message, self.now()) if message else None

    def report_loss(self, message: str) -> None:
        """Report that something was lost, such as a save. Also print it, as the window may close before it is read."""
        if message != self.notice:  # a held key could otherwise fill the terminal with repeats
            print(message, file=sys.stderr)
        self._notice = Notice(message, self.now(), is_lasting=True)

    def begin_frame(self, scenery: Scenery) -> Metrics:
        """Draw the backdrop, and switch to device pixels, which keeps tiles and text sharp on HiDPI screens."""
        metrics = self.metrics
        if metrics != self._last_metrics:
            self._last_metrics = metrics
            forget_sizes()
        if metrics != self._camera_metrics:
            self._camera_metrics = metrics
            pixels = arcade.LBWH(0, 0, max(1, metrics.pixel_width), max(1, metrics.pixel_height))
            viewport = arcade.LBWH(0, 0, max(1, self.width), max(1, self.height))
            self._pixel_camera = arcade.Camera2D(viewport, position=(0, 0), projection=pixels)
        if self.current_camera is not self._pixel_camera:
            self._use_pixel_camera(metrics)
        display = self.settings.display
        self.clear(scenery.base)
        if not display.plain:
            self._backdrop.draw(scenery, metrics, self.now() if display.motion else 0)
        return metrics

    @contextlib.contextmanager
    def shifted(self, across: float, down: float) -> Iterator[None]:
        """Shift everything drawn inside the `with` block, by distances in layout units."""
        if not across and not down:
            yield
            return
        scale = self.metrics.scale
        self.ctx.view_matrix = Mat4.from_translation(Vec3(round(across * scale), -round(down * scale), 0))
        try:
            yield
        finally:
            self.ctx.view_matrix = Mat4()

    @contextlib.contextmanager
    def zoomed(self, x: float, y: float, zoom: float) -> Iterator[None]:
        """Scale everything drawn inside the `with` block about a point, which is in layout units."""
        metrics = self.metrics
        fixed = Vec3(x * metrics.scale, metrics.pixel_height - y * metrics.scale, 0)
        before = self.ctx.view_matrix
        self.ctx.view_matrix = before @ Mat4.from_translation(fixed * (1 - zoom)) @ Mat4.from_scale(Vec3(zoom, zoom, 1))
        try:
            yield
        finally:
            self.ctx.view_matrix = before

    def to_units(self, x: float, y: float) -> tuple[float, float]:
        metrics = self.metrics
        ratio = metrics.pixel_width / max(1, self.width) / metrics.scale
        return x * ratio, (self.height - y) * ratio

    def play_until_closed(self) -> None:
        pyglet.clock.schedule_once(lambda _: self._finish_starting(), _FIRST_FRAME_SECONDS)
        pyglet.clock.schedule_once(self._draw_frame, 0)
        try:
            arcade.run()
        except Exception as error:
            error.add_note(f"Graphics: {devices.graphics(self)}")
            self.views.clear()  # nothing is saved: a game that has crashed may crash again when it is continued
            self.close()  # or the window would cover the message
            raise

    def dispatch_event(self, event: str, *arguments: Any) -> None:
        corrected = systems.current.correct(event, arguments)
        if corrected is not None:
            super().dispatch_event(event, *corrected)

    def on_resize(self, width: int, height: int) -> None:
        self._camera_metrics = None  # pyglet has reset the projection, even if the size is the same

    def on_scale(self, scale: float, dpi: int) -> None:
        self._camera_metrics = None

    def on_draw(self) -> None:
        """Draw the current notice, if any. This runs after the view's own `on_draw`, so it lies on top."""
        if self._notice is None or self._notice.is_over(self.now(), self.current_view):
            self._notice = None
            return
        with self._notice_canvas.painting(self.metrics) as canvas:
            self._notice.paint(canvas)
        canvas.draw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held_inputs[key_name(symbol)] = None
        if symbol == arcade.key.F11:
            self.change_settings("display", fullscreen=not self.settings.display.fullscreen)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held_inputs.pop(key_name(symbol), None)

    def on_close(self) -> None:
        if all(view.may_close() for view in reversed(self.views)):
            self.close()

    def close(self) -> None:
        self._remove_from(0)
        self.music.stop()
        systems.current.focus(self, False)
        super().close()

    def on_activate(self) -> None:
        self.has_focus = True
        systems.current.focus(self, True)

    def on_deactivate(self) -> None:
        self.held_inputs.clear()
        self.has_focus = False
        systems.current.focus(self, False)

    def _draw_frame(self, seconds: float) -> None:
        if not self.closed:
            wait = self._pacer.wait(self.now(), self.settings.display.frame_rate)
            pyglet.clock.schedule_once(self._draw_frame, wait)
            self.draw(seconds)

    def _use_pixel_camera(self, metrics: Metrics) -> None:
        self._pixel_camera.use()
        # arcade scales the viewport and rounds it down, which loses a pixel at 150%.
        ratio = self.get_pixel_ratio()
        width = (metrics.pixel_width + 0.5) / ratio
        height = (metrics.pixel_height + 0.5) / ratio
        self.ctx.screen.viewport = cast(Any, (0, 0, width, height))

    def _dress(self) -> None:
        self.set_icon(pyglet.image.load(str(paths.ASSETS / "icon.png")))
        if not self.fullscreen:
            self.set_minimum_size(*_SMALLEST_SIZE)

    def _finish_starting(self) -> None:
        """Do the start-up work that can wait until after the first frame."""
        systems.current.prepare_gamepads(self.notify)
        self.gamepads.start()
        self.sounds.prepare()
        for folder in (paths.home(), paths.replays(), paths.user_rulesets()):
            remove_abandoned_drafts(folder)

    def _new_gamepad(self) -> Gamepad:
        def send(name: str, pressed: bool) -> None:
            if pressed and not self.has_focus:  # gamepad events arrive even when another window has the focus
                return
            self.top.on_gamepad(self.gamepads.number_of(gamepad), name, pressed)
            self.held_inputs.pop(name, None)
            if pressed:
                self.held_inputs[name] = None

        gamepad = Gamepad(send, lambda name: self.bindings.action(name) == "hard_drop", systems.current.dpad)
        return gamepad

    def _apply_settings(self) -> None:
        display = self.settings.display
        self._choose_language()
        self.bindings = Bindings(self.settings)
        self.skin.choose(display.skin)
        self.set_draw_rate(1 / display.frame_rate)
        if not arcade.headless:
            self.set_vsync(display.vsync)
        if display.fullscreen != self.fullscreen and not arcade.headless:
            # Switch after the key's handler returns, since pyglet marks the key as down only then.
            pyglet.clock.schedule_once(lambda _: self._switch_fullscreen(), 0)

    def _choose_language(self) -> None:
        language.choose(self.settings.display.language or systems.current.language())

    def _switch_fullscreen(self) -> None:
        if self.settings.display.fullscreen == self.fullscreen:
            return
        if self.fullscreen:
            self._full_screen.leave()
        else:
            self._full_screen.enter()
        self._dress()  # X11 has made a new window
        # The releases of keys now held are lost with the old window.
        self.dispatch_event("on_deactivate")
        self.dispatch_event("on_activate")


def the_window() -> GameWindow:
    """Return the game's window, for code that has no view to get it from yet."""
    return cast(GameWindow, arcade.get_window())
