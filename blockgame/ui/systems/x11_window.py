"""Corrections to pyglet's X11 window: keys, the clipboard and dropped files. Only X11 can import this."""

import ctypes
import os
import re
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, cast
from urllib.parse import unquote_to_bytes

import pyglet

from .base_window import BaseWindow

xlib: Any = import_module("pyglet.libs.x11.xlib")
_pyglets: Any = import_module("pyglet.window.xlib")

PASTE_SECONDS = 1.0
"""How long the program that holds the clipboard has to answer."""
_OLDEST_KEY_SECONDS = 0.5
"""A key that seems older than this was stamped by another clock, such as that of a remote X server."""
_POLL_SECONDS = 0.002
_SHIFT_AND_CAPS = 0b11
_FILE_ADDRESS = re.compile(rb"^file:(?://[^/\r\n]*)?(/[^\r\n\0]*)", re.MULTILINE)
_HAS_TYPE_LIST = 1
"""The XdndEnter flag that says a drag offers more than the three data types that fit in the message."""


class X11Window(BaseWindow):
    """The window on X11. `self` is typed as Any, as the methods use attributes that only pyglet's X11 window has."""

    def dispatch_platform_event(self, event: Any) -> None:
        self._handle(cast(Any, super()).dispatch_platform_event, event)

    def dispatch_platform_event_view(self, event: Any) -> None:
        self._handle(cast(Any, super()).dispatch_platform_event_view, event)

    def _handle(self, handler: Callable[[Any], None], event: Any) -> None:
        """Handle an event, with `input_age` set if it is a key's. A key may have waited while a frame was drawn."""
        if event.type in (xlib.KeyPress, xlib.KeyRelease):
            # The X server stamps events by the monotonic clock, in 32 bits of milliseconds.
            age = (time.monotonic() * 1000 - event.xkey.time) % 2**32 / 1000
            self.input_age = age if age < _OLDEST_KEY_SECONDS else 0
        handler(event)
        self.input_age = 0

    def _dispatch_frame(self: Any, delta_time: float) -> None:
        """Read the keys before each update, so that a game never runs past a key that is still waiting."""
        self.display.select()
        if not self.closed:
            cast(Any, super())._dispatch_frame(delta_time)

    def get_clipboard_text(self: Any) -> str:
        """Paste with a timeout. pyglet's version can wait for ever, and prefers old text that this window copied."""
        if self._owns_clipboard():
            return str(self._clipboard_str)
        display, clipboard = self._x_display, self._clipboard_atom
        xlib.XConvertSelection(display, clipboard, self._utf8_atom, clipboard, self._window, xlib.CurrentTime)
        event = xlib.XEvent()
        deadline = time.monotonic() + PASTE_SECONDS
        while time.monotonic() < deadline:
            if not xlib.XCheckTypedWindowEvent(display, self._window, xlib.SelectionNotify, ctypes.byref(event)):
                time.sleep(_POLL_SECONDS)
            elif event.xselection.selection != clipboard:
                self.dispatch_platform_event(event)
            else:
                return str(self._received(event, self._utf8_atom).decode(errors="replace"))
        return ""

    def _recreate(self: Any, changes: Sequence[str]) -> None:
        """Keep the copied text when going full screen, which replaces the X11 window that owns the clipboard."""
        copied = self._clipboard_str if self._owns_clipboard() else None
        cast(Any, super())._recreate(changes)
        if copied is not None:
            self.set_clipboard_text(copied)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int]:
        text, symbol = cast(Any, super())._event_text_symbol(event)
        return text, _unshifted(event, symbol)

    def _event_selection_request(self: Any, event: Any) -> None:
        """Give the copied text to another program. pyglet cuts it to as many bytes as it has characters."""
        request = event.xselectionrequest
        if request.target != self._utf8_atom or not self._owns_clipboard():
            cast(Any, super())._event_selection_request(event)
            return
        text = self._clipboard_str.encode()
        content = (ctypes.c_ubyte * len(text)).from_buffer_copy(text)
        xlib.XChangeProperty(
            self._x_display,
            request.requestor,
            request.property,
            request.target,
            8,
            xlib.PropModeReplace,
            content,
            len(text),
        )
        answer = xlib.XEvent()
        answer.xselection.type = xlib.SelectionNotify
        for name in ("requestor", "selection", "target", "property", "time"):
            setattr(answer.xselection, name, getattr(request, name))
        self._send(request.requestor, answer)

    def _event_drag_enter(self: Any, event: Any) -> None:
        """Note whether a drag offers files. pyglet's version crashes on types sent in the message, as Thunar's are."""
        self._xdnd_source, flags, *types = event.xclient.data.l
        self._xdnd_version = flags >> 24
        if flags & _HAS_TYPE_LIST:
            data, count, _ = self.get_single_property(
                self._xdnd_source, self._xdnd_atoms["XdndTypeList"], _pyglets.XA_ATOM
            )
            types = ctypes.cast(data, ctypes.POINTER(xlib.Atom))[:count]
            xlib.XFree(data)
        wanted = self._xdnd_atoms["text/uri-list"]
        self._xdnd_format = wanted if wanted in types else None

    def _event_drag_drop(self: Any, event: Any) -> None:
        """Refuse a drop that is not a list of files, on which pyglet's version crashes."""
        if self._xdnd_format:
            cast(Any, super())._event_drag_drop(event)
        else:
            self._finish_drop(is_taken=False)

    def _event_selection_notification(self: Any, event: Any) -> None:
        """Receive the list of dropped files. pyglet's version never answers the source, and garbles some names."""
        if event.xselection.selection != self._xdnd_atoms["XdndSelection"] or not self._xdnd_format:
            return
        files = dropped_files(self._received(event, self._xdnd_format))
        self._finish_drop(is_taken=bool(files))
        if files:
            x, y = self._xdnd_position
            self.dispatch_event("on_file_drop", x, self.height - y, files)

    # pyglet finds its X11 event handlers by a decorator's mark, so the overrides need that mark too.
    _pyglets.XlibEventHandler(xlib.SelectionRequest)(_event_selection_request)
    _pyglets.XlibEventHandler(xlib.SelectionNotify)(_event_selection_notification)

    def _owns_clipboard(self: Any) -> bool:
        return bool(xlib.XGetSelectionOwner(self._x_display, self._clipboard_atom) == self._window)

    def _received(self: Any, notification: Any, wanted_type: int) -> bytes:
        """Return the data that another program sent, or nothing if it refused or sent another type."""
        if not notification.xselection.property:
            return b""
        data, count, sent_type = self.get_single_property(self._window, notification.xselection.property, wanted_type)
        content = ctypes.string_at(data, count) if sent_type == wanted_type else b""
        xlib.XFree(data)
        return content

    def _finish_drop(self: Any, *, is_taken: bool) -> None:
        finished = xlib.XEvent()
        message = finished.xclient
        message.type = xlib.ClientMessage
        message.message_type = self._xdnd_atoms["XdndFinished"]
        message.window = self._xdnd_source or 0
        message.format = 32
        message.data.l[:3] = self._window, is_taken, self._xdnd_atoms["XdndActionCopy"] if is_taken else 0
        self._send(message.window, finished)

    def _send(self: Any, window: int, event: Any) -> None:
        xlib.XSendEvent(self._x_display, window, False, xlib.NoEventMask, ctypes.byref(event))
        xlib.XFlush(self._x_display)


def dropped_files(uri_list: bytes) -> list[str]:
    """The paths in a text/uri-list. Links to the web are left out."""
    return [os.fsdecode(unquote_to_bytes(path)) for path in _FILE_ADDRESS.findall(uri_list)]


def _unshifted(event: Any, symbol: int) -> int:
    """The key's symbol without Shift. pyglet reports 1 as ! while Shift is down, which would leave the key stuck."""
    if not symbol or not event.xkey.state & _SHIFT_AND_CAPS:
        return symbol
    keysym = xlib.KeySym()
    plain = xlib.XKeyEvent.from_buffer_copy(event.xkey)
    plain.state &= ~_SHIFT_AND_CAPS
    xlib.XLookupString(plain, None, 0, ctypes.byref(keysym), None)
    is_named = not pyglet.window.key.symbol_string(keysym.value).isdigit()
    return int(keysym.value) if is_named else pyglet.window.key.user_key(plain.keycode)
