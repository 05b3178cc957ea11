"""What every view has in common: a canvas, the mouse, and menu keys that repeat."""

from collections.abc import Sequence

import arcade

from ...engine.rules.declare import Color
from ...engine.rules.theme import ThemeRules
from .. import systems
from ..audio.music import Cue
from ..drawing import style
from ..drawing.backdrop import Scenery
from ..drawing.canvas import Canvas, Spot
from ..drawing.geometry import LEAST_WIDTH, Box, Grid
from ..drawing.widgets import Hint, paint_hints
from ..input.keyboard import key_name
from ..input.navigation import DIRECTIONS, NAVIGATION, Nav
from ..input.wheel import Wheel
from ..panels.key_sheet import MORE_KEY, KeySheet
from ..window import GameWindow

_REPEAT_AFTER_SECONDS = 0.35
_REPEAT_EVERY_SECONDS = 0.06
_EMBLEM = {(0, 1): (63, 200, 228), (0, 0): (177, 104, 224), (1, 0): (242, 207, 70)}
_EMBLEM_WIDTH = 30
_WIDEST_PAGE = 1000
_HIGHEST_PAGE = 680
_SLIDE_SECONDS = 0.15
_SLIDE = 36
_HEADING_HEIGHT = 50
_FOOTER_HEIGHT = 24


class BaseView(arcade.View):
    window: GameWindow
    least_width: float = LEAST_WIDTH
    """The least width that the view needs, in layout units. A view with a portrait layout can ask for less."""
    takes_text = False
    """Whether the view takes typed text, so that an input method, such as Pinyin, may intercept its keys."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas()
        self.key_sheet = KeySheet()
        self.stale = True
        """Set this to have `paint` called again before the next frame. Any input sets it."""
        self._repeating: str | None = None
        self._repeat_at = 0.0
        self._wheel = Wheel()
        self._shown_at = 0.0
        self._is_page = False
        self._lost_focus = False

    @property
    def cue(self) -> Cue:
        """The music to play while this view is shown."""
        return Cue("menu")

    @property
    def theme(self) -> ThemeRules:
        return style.THEME

    @property
    def scenery(self) -> Scenery:
        return Scenery.of(self.theme)

    def leave(self) -> None:
        """Close this view, and go back to the one that opened it."""
        self.window.pop(self)

    def on_remove(self) -> None:
        """Called when the view leaves the window's stack of views, or the window closes."""

    def may_close(self) -> bool:
        """Called when the player tries to close the window. Return False to keep it open."""
        return True

    def show(self) -> None:
        """Make this the visible view. The window calls this whenever the view comes to the top of its stack."""
        self._lost_focus = False
        self.stale = True
        self.key_sheet.is_open = False
        self._repeating = None
        self._shown_at = self.window.now()
        self.window.least_width = self.least_width
        systems.current.allow_input_method(self.window, self.takes_text)
        self.window.show_view(self)

    def paint(self, canvas: Canvas) -> None:
        """Paint the view on the canvas. Change no state here: do that in `navigate` and `update`."""

    def draw_under(self) -> None:
        """Draw the animated parts of the view, beneath the canvas. Called on every frame."""

    def navigate(self, nav: Nav) -> None:
        """Handle a press of a menu key or gamepad button, such as up, accept or back."""

    def scroll(self, nav: Nav) -> None:
        """Handle one notch of the mouse wheel. By default it acts as the up or down key."""
        self.navigate(nav)

    def update(self, seconds: float) -> None:
        """Advance the view by `seconds`. Called on every update while the view is on top."""

    def on_input(self, name: str, pressed: bool) -> None:
        """Handle a key or gamepad button going down or up. A held direction repeats."""
        self.stale = True
        if pressed and (nav := NAVIGATION.get(name)):
            if nav in DIRECTIONS:
                self._repeating = name
                self._repeat_at = self.window.now() + _REPEAT_AFTER_SECONDS
            self.navigate(nav)
        elif name == self._repeating:
            self._repeating = None

    def on_gamepad(self, number: int, name: str, pressed: bool) -> None:
        """Handle a button of gamepad `number`. By default, all gamepads are treated alike."""
        self.on_input(name, pressed)

    def on_interrupted(self) -> None:
        """Called when the player can no longer play: the window lost the focus, or a gamepad was unplugged."""

    def page(self, canvas: Canvas) -> Box:
        """Return the box that a full page fills. Calling this also makes the view slide in when it is shown."""
        self._is_page = True
        room = canvas.metrics.box.inset(style.WIDE_GUTTER, style.SECTION_GAP)
        return room.centered(
            min(room.width, _WIDEST_PAGE), room.height if room.is_upright else min(room.height, _HIGHEST_PAGE)
        )

    def paint_page(self, canvas: Canvas, title: str, hints: Sequence[Hint]) -> Box:
        """Paint a full page's heading and key hints, and return the box between them."""
        page = self.page(canvas)
        heading, rest = page.split_top(_HEADING_HEIGHT, style.GAP)
        body, footer = rest.split_bottom(_FOOTER_HEIGHT * (2 if page.is_upright else 1), style.WIDE_GAP)
        emblem, heading = heading.split_left(_EMBLEM_WIDTH, style.WIDE_GAP)
        grid = Grid.fitted(canvas.metrics, emblem, columns=2, rows=2)
        for cell, color in _EMBLEM.items():
            canvas.cells(grid, [cell], color)
        canvas.text(title, heading.x, heading.center_y, style.TITLE, bold=True, width=heading.width)
        self.paint_footer(canvas, footer, hints)
        return body

    def paint_footer(self, canvas: Canvas, box: Box, hints: Sequence[Hint], color: Color = style.MUTED) -> None:
        """Paint the first three key hints, so put the important ones first. If there are more, F2 lists all."""
        paint_hints(canvas, box, self.key_sheet.shorten(hints, box), color)

    def draw_all(self) -> None:
        metrics = self.window.metrics
        if self.stale or metrics != self.canvas.metrics:
            self.stale = False
            with self.canvas.painting(metrics):
                self.paint(self.canvas)
        with self.window.shifted(self._slide(), 0):
            self.draw_under()
            self.canvas.draw()

    def on_draw(self) -> None:
        self.window.begin_frame(self.scenery)
        self.draw_all()
        self.key_sheet.draw(self.canvas)

    def on_update(self, delta_time: float) -> None:
        if self._repeating and self.window.now() >= self._repeat_at:
            self._repeat_at = self.window.now() + _REPEAT_EVERY_SECONDS
            self.stale = True
            self.navigate(NAVIGATION[self._repeating])
        self.stale |= self.window.skin.follow_files(delta_time)
        self.window.music.update(self.cue, delta_time)
        if self._lost_focus:
            self._lost_focus = False
            self.on_interrupted()
        if self.window.current_view is self:
            self.update(delta_time)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        name = key_name(symbol)
        sheet = self.key_sheet
        if sheet.hints and name == MORE_KEY and not self.window.bindings.action(name):
            sheet.switch()
            return
        was_shown = sheet.is_open and bool(sheet.hints)
        sheet.is_open = False
        if not (was_shown and name == "ESCAPE"):
            self.on_input(name, True)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.on_input(key_name(symbol), False)

    def on_deactivate(self) -> None:
        self._repeating = None
        self._lost_focus = True

    def on_activate(self) -> None:
        self._lost_focus = False  # a window that is just opening loses and regains the focus at once

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if (spot := self.spot_at(x, y)) and spot.hover:
            spot.hover()
            self.stale = True

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT and (spot := self.spot_at(x, y)):
            spot.click()
            self.stale = True

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        notches = self._wheel.notches(scroll_y)
        for _ in range(abs(notches)):
            self.scroll(Nav.UP if notches > 0 else Nav.DOWN)
            self.stale = True

    def spot_at(self, x: float, y: float) -> Spot | None:
        point = self.window.to_units(x, y)
        sheet = self.key_sheet
        canvas = sheet.canvas if sheet.canvas and self.is_over_key_sheet(x, y) else self.canvas
        return next((spot for spot in reversed(canvas.spots) if spot.box.contains(*point)), None)

    def is_over_key_sheet(self, x: float, y: float) -> bool:
        sheet = self.key_sheet
        return sheet.is_open and bool(sheet.hints) and sheet.box.contains(*self.window.to_units(x, y))

    def _slide(self) -> float:
        left = 1 - (self.window.now() - self._shown_at) / _SLIDE_SECONDS
        if left <= 0 or not self._is_page or not self.window.settings.display.motion:
            return 0
        return _SLIDE * left**2
