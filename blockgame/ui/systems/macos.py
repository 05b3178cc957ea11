"""What the window does differently on macOS."""

from functools import partial
from importlib import import_module
from typing import Any

import pyglet
from arcade import key

from .base import Arguments, System

_TIMER_SECONDS = 1 / 500
_FULL_SCREEN_MODIFIERS = key.MOD_CTRL | key.MOD_COMMAND
_FIRST_UNNAMED_KEY = 0x100
"""Added to the code of a key that has no name, since macOS key codes start at 0 and pyglet does not allow 0."""


class MacOS(System):
    command_key = "Cmd"

    def __init__(self) -> None:
        self._has_typed = False
        """Whether text has just arrived. macOS sends it before the press of the key that made it."""

    def open(self, window: Any) -> None:
        view: Any = import_module("pyglet.window.cocoa.pyglet_view")
        view.getSymbol = partial(_symbol, view)
        _ask_before_quitting(window)
        _calm_the_timer(pyglet.app.platform_event_loop)

    def correct(self, event: str, arguments: Arguments) -> Arguments | None:
        if event == "on_mouse_scroll":
            x, y, across, up = arguments
            return x, y, across, -up
        if event == "on_text":
            self._has_typed = arguments[0].isprintable()
        elif event == "on_key_release":
            self._has_typed = False
        elif event == "on_key_press":
            return self._correct_press(*arguments)
        return arguments

    def desktop_language(self) -> str:
        cocoa: Any = import_module("pyglet.libs.darwin.cocoapy")
        first = cocoa.ObjCClass("NSLocale").preferredLanguages().firstObject()
        return str(cocoa.cfstring_to_string(first)) if first else ""

    def bold_family(self, family: str) -> str:
        return f"{family} Bold"

    def _correct_press(self, symbol: int, modifiers: int) -> Arguments | None:
        has_typed = self._has_typed
        self._has_typed = False
        if symbol == key.ENTER and has_typed:
            return None  # this Enter only ended an input method's composition
        if symbol == key.F and modifiers & _FULL_SCREEN_MODIFIERS == _FULL_SCREEN_MODIFIERS:
            return key.F11, 0  # the system keeps the real F11 for Show Desktop
        return symbol, modifiers


def _symbol(view: Any, event: Any) -> int:
    """Return a key's symbol. pyglet's version changes with Shift, so keys stick, and is None for non-ASCII letters."""
    code = event.keyCode()
    symbol: int | None = view.keymap.get(code)
    if symbol is None:
        letters = view.cocoapy.cfstring_to_string(event.charactersByApplyingModifiers_(0)) or ""
        symbol = view.charmap.get(letters[:1].upper())
    return symbol or pyglet.window.key.user_key(_FIRST_UNNAMED_KEY + code)


def _ask_before_quitting(window: Any) -> None:
    """Send Cmd+Q and the Dock's Quit through `on_close`. Otherwise they end the program before it can save."""

    def applicationShouldTerminate_(_delegate: object, _sender: object) -> int:
        if not window.closed:
            window.dispatch_event("on_close")
        return int(window.closed)

    delegate = import_module("pyglet.app.cocoa")._AppDelegate_Implementation._AppDelegate
    delegate.method("Q@")(applicationShouldTerminate_)


def _calm_the_timer(loop: Any) -> None:
    """Slow pyglet's timer down. On an M1, it would wake ten thousand times a second."""
    start = loop.nsapp_start
    loop.nsapp_start = lambda seconds: start(max(seconds, _TIMER_SECONDS))
