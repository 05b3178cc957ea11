"""What every view has in common: a canvas, the mouse, and menu keys that repeat."""

import math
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
    """The width needed, in units. A view that rearranges itself in an upright window asks for less."""
    takes_text = False
    """Whether an input method, such as Pinyin, may have the keys."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas()
        self.key_sheet = KeySheet()
        self.stale = True
        """Set to have `paint` called before the next frame. Input sets it."""
        self._repeating: str | None = None
        self._repeat_at = 0.0
        self._wheel = Wheel()
        self._shown_at = 0.0
        self._is_page = False
        self._lost_focus = False

    @property
    def cue(self) -> Cue:
        """What the music should be."""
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
        """The view has left the stack for good, or the window is closing."""

    def may_close(self) -> bool:
        """Asked before the player closes the window. Return False to keep it open."""
        return True

    def show(self) -> None:
        """The window calls this whenever the view comes to the top of its stack."""
        self._lost_focus = False
        self.stale = True
        self.key_sheet.is_open = False
        self._repeating = None
        self._shown_at = self.window.now()
        self.window.least_width = self.least_width
        systems.current.allow_input_method(self.window, self.takes_text)
        self.window.show_view(self)

    def paint(self, canvas: Canvas) -> None:
        """Describe the picture, and change nothing: that is for `navigate` and `update`."""

    def draw_under(self) -> None:
        """Draw what moves, beneath the canvas."""

    def navigate(self, nav: Nav) -> None:
        """A menu key or button was pressed."""

    def scroll(self, nav: Nav) -> None:
        """The wheel turned by a notch."""
        self.navigate(nav)

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def on_input(self, name: str, pressed: bool) -> None:
        """A key, or a gamepad button, went down or up."""
        self.stale = True
        if pressed and (nav := NAVIGATION.get(name)):
            if nav in DIRECTIONS:
                self._repeating = name
                self._repeat_at = self.window.now() + _REPEAT_AFTER_SECONDS
            self.navigate(nav)
        elif name == self._repeating:
            self._repeating = None

    def on_gamepad(self, number: int, name: str, pressed: bool) -> None:
        """A gamepad button went down or up. Most views do not mind which gamepad it was."""
        self.on_input(name, pressed)

    def on_interrupted(self) -> None:
        """The player can no longer play: the window has lost the focus, or a gamepad was unplugged."""

    def page(self, canvas: Canvas) -> Box:
        """The room of a full page. Pages slide in."""
        self._is_page = True
        room = canvas.metrics.box.inset(style.WIDE_GUTTER, style.SECTION_GAP)
        return room.centered(
            min(room.width, _WIDEST_PAGE), room.height if room.is_upright else min(room.height, _HIGHEST_PAGE)
        )

    def paint_page(self, canvas: Canvas, title: str, hints: Sequence[Hint]) -> Box:
        """The heading and the keys of a full page. Returns the room between them."""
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
        """The first three hints, so put those that matter first. If there are more, one key lists them all."""
        paint_hints(canvas, box, self.key_sheet.shorten(hints, box), color)

    def draw_in_place(self) -> None:
        """Without sliding in, for a picture."""
        self._shown_at = -math.inf
        self.draw_all()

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
