"""What the window does differently on Linux, and on other systems with X11."""

import ctypes
from typing import Any

import pyglet

from .base import System

_SHIFT_AND_CAPS = 0b11


class X11(System):
    def focus(self, window: Any, has_focus: bool) -> None:
        if not has_focus:
            # No release comes for a key held now, and its next press would be taken for a repeat.
            getattr(window, "pressed_keys", set()).clear()


def unshifted(event: Any, symbol: int) -> int:
    """pyglet reports 1 as ! while Shift is down, which would leave the key stuck."""
    from pyglet.libs.x11 import xlib

    if not symbol or not event.xkey.state & _SHIFT_AND_CAPS:
        return symbol
    keysym = xlib.KeySym()
    plain = xlib.XKeyEvent.from_buffer_copy(event.xkey)
    plain.state &= ~_SHIFT_AND_CAPS
    xlib.XLookupString(plain, None, 0, ctypes.byref(keysym), None)
    is_named = not pyglet.window.key.symbol_string(keysym.value).isdigit()
    return keysym.value if is_named else pyglet.window.key.user_key(plain.keycode)
