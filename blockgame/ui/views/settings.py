"""Handling, keys, gamepad, sound and display."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from ...config.schema import keys_of
from ...loader import catalog, load
from ...play.session import Session
from ..destinations import Leave
from ..drawing import style
from ..drawing.canvas import Canvas
from ..drawing.geometry import Box
from ..drawing.widgets import Hint, Item, Menu, paint_tabs
from ..field.field import Field
from ..input.hands import Hands
from ..input.navigation import Nav
from .rebinding import Rebinding
from .screen import Screen

_TABS = ("Handling", "Keys", "Gamepad", "Sound and display", "Left player", "Right player")
_HANDLING_TAB, _KEYS_TAB, _GAMEPAD_TAB, _SOUND_AND_DISPLAY_TAB, _LEFT_TAB, _RIGHT_TAB = range(len(_TABS))
_TABS_HEIGHT = 32
_STRIP_HEIGHT = 150
_WIDEST_MENU = 560
_MENU_SHARE = 0.64
_STRIP = ("board.width=30", "board.height=5", "board.hidden=2", "spawn.at=top", "spawn.offset=[0, 0]")
_SOFT_DROP_FACTORS = (1, 2, 4, 6, 10, 15, 20, 30, 40, 0)
_FRAME_RATES = (30, 60, 75, 90, 120, 144, 165, 240)
_INITIAL = "Off; on a tap during the entry delay; or whenever the key is held as the piece enters."


class SettingsView(Screen):
    def __init__(self, leave: Leave) -> None:
        super().__init__()
        self._leave = leave
        self.tab = _HANDLING_TAB
        self.menu = Menu(self._items)
        self.rebinding = Rebinding(self.window)
        bundled = catalog.bundled_files()
        self._strip_rules = load(bundled["modern-plus"], bundled["zen"], settings=_STRIP)
        self._strip = Field(self.window, panels=False)
        self._strip_box = Box(0, 0, 1, 1)
        self._trying = False
        self._reset_strip()

    def on_input(self, name: str, pressed: bool) -> None:
        if self.rebinding.take(name, pressed):
            self.stale = True
        elif self._trying:
            if self._hands.pass_on(name, pressed, self.window.bindings, self.window.now()) == "pause":
                self._try(False)
        else:
            super().on_input(name, pressed)

    def on_text(self, text: str) -> None:
        self.rebinding.label_last(text)
        self.stale = True

    def on_deactivate(self) -> None:
        super().on_deactivate()
        self._try(False)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.rebinding.cancel()
        self._try(False)
        super().on_mouse_press(x, y, button, modifiers)

    def navigate(self, nav: Nav) -> None:
        if nav is Nav.BACK:
            self._leave()
        elif nav in (Nav.NEXT_TAB, Nav.PREVIOUS_TAB):
            step = 1 if nav is Nav.NEXT_TAB else -1
            self._open_tab((self.tab + step) % len(_TABS))
        elif nav is Nav.CLEAR and self._bound_table:
            self.rebinding.clear(self._bound_table, self.menu.index)
        else:
            self.menu.navigate(nav)

    def update(self, seconds: float) -> None:
        if self.strip_session.game.over or self.strip_session.game.handling != self.window.settings.handling:
            self._reset_strip()
        if self._trying:
            self.strip_session.advance(self.window.now())

    def draw_under(self) -> None:
        if self.tab == _HANDLING_TAB:
            self._strip.draw(self.strip_session.game, self._strip_box)

    def paint(self, canvas: Canvas) -> None:
        tabs, body = self.paint_page(canvas, "Settings", self._hints()).split_top(_TABS_HEIGHT, style.WIDE_GAP)
        paint_tabs(canvas, tabs, _TABS, self.tab, self._open_tab)
        if self.tab == _HANDLING_TAB:
            body, self._strip_box = body.split_bottom(_STRIP_HEIGHT, style.TILE_GAP)
        left, right = body.split_left(min(_WIDEST_MENU, body.width * _MENU_SHARE), style.GUTTER)
        self.menu.paint(canvas, left, style.COMPACT_ROW, focused=not self._trying)
        if item := self.menu.selected:
            canvas.paragraph(item.note, right.inset(0, style.TILE_GAP), color=item.quiet_color)

    @property
    def _bound_table(self) -> str | None:
        return {_KEYS_TAB: "keys", _GAMEPAD_TAB: "gamepad", _LEFT_TAB: "left_keys", _RIGHT_TAB: "right_keys"}.get(
            self.tab
        )

    def _hints(self) -> list[Hint]:
        if self._trying:
            return [("Esc", "Stop trying")]
        if self.rebinding.waiting:
            return [("Esc", "Cancel")]
        change: list[Hint] = [("← →", "Change")]
        if self._bound_table:
            change = [("Enter", "Add or remove one"), ("Delete", "Remove all", partial(self.navigate, Nav.CLEAR))]
        return [("↑ ↓", "Choose"), *change, ("Tab", "Next page"), ("Esc", "Back", self._leave)]

    def _items(self) -> list[Item]:
        if self.tab == _RIGHT_TAB:
            return [*self.rebinding.items("right_keys"), *self._handling_items("right_handling")]
        if self._bound_table:
            return self.rebinding.items(self._bound_table)
        if self.tab == _SOUND_AND_DISPLAY_TAB:
            return [
                self._stepper("Volume", "sound", "volume", 10, "{} %"),
                self._switch("Full screen", "fullscreen"),
                self._switch("Patterns", "patterns"),
                self._switch("Motion", "motion"),
                self._switch("Countdown", "countdown"),
                self._switch("Attacking hint", "attacking_hint"),
                self._chooser("Frame rate", "display", "frame_rate", _FRAME_RATES, str),
            ]
        forced = "A game that forces its own handling, as the classics do, keeps it. Changes apply from the next game."
        try_it = Item(
            "Try it below", partial(self._try, True), "use your game keys" if self._trying else "", note=forced
        )
        return [*self._handling_items("handling"), try_it]

    def _handling_items(self, table: str) -> list[Item]:
        modes = get_args(keys_of(type(self.window.settings.handling))["initial_hold"].type)
        return [
            self._stepper("Auto-shift delay (DAS)", table, "das_ms", 5, "{} ms"),
            self._stepper("Auto-shift repeat (ARR)", table, "arr_ms", 1, "{} ms"),
            self._chooser(
                "Soft drop", table, "soft_drop_factor", _SOFT_DROP_FACTORS, lambda f: f"{f}×" if f else "Instant"
            ),
            self._stepper("Cut delay (DCD)", table, "cut_ms", 5, "{} ms"),
            self._stepper("Hard drop guard", table, "guard_ms", 10, "{} ms"),
            self._chooser("Initial rotate (IRS)", table, "initial_rotate", modes, str.title, _INITIAL),
            self._chooser("Initial hold (IHS)", table, "initial_hold", modes, str.title, _INITIAL),
        ]

    def _stepper(self, label: str, table: str, name: str, step: int, pattern: str) -> Item:
        section = getattr(self.window.settings, table)
        key = keys_of(type(section))[name].key

        def adjust(direction: int) -> None:
            value = getattr(section, name)
            # To the next multiple of the step, as the file may hold a number between two.
            steps = value // step + 1 if direction > 0 else (value - 1) // step
            value = steps * step
            if key.high is not None:
                value = min(value, key.high)
            value = max(value, key.low or 0)
            self.window.change_settings(table, **{name: int(value)})
            if table == "sound":
                self.window.sounds.play("clear")

        return Item(label, value=pattern.format(getattr(section, name)), adjust=adjust, note=key.doc)

    def _chooser(
        self, label: str, table: str, name: str, choices: Sequence[Any], text: Callable[[Any], str], note: str = ""
    ) -> Item:
        section = getattr(self.window.settings, table)
        value = getattr(section, name)

        def adjust(direction: int) -> None:
            if value in choices:
                index = choices.index(value) + direction
            else:  # the file may hold a number that is not on the list
                next_higher = sum(0 < choice < value for choice in choices)
                index = next_higher if direction > 0 else next_higher - 1
            self.window.change_settings(table, **{name: choices[index % len(choices)]})

        return Item(label, value=text(value), adjust=adjust, note=note or keys_of(type(section))[name].key.doc)

    def _switch(self, label: str, name: str) -> Item:
        return self._chooser(label, "display", name, (False, True), lambda on: "On" if on else "Off")

    def _open_tab(self, tab: int) -> None:
        self.tab = tab
        self.menu.index = 0

    def _try(self, trying: bool) -> None:
        self._trying = trying
        self.stale = True
        self._hands.let_go()

    def _reset_strip(self) -> None:
        self.strip_session = Session(
            self._strip_rules, 0, None, self.window.settings.handling, self.window.sounds.on_event, countdown=False
        )
        self._hands = Hands(self.strip_session)
