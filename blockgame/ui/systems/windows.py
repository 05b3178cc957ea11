"""What the window does differently on Windows."""

import atexit
import ctypes
import locale
import re
import warnings
from collections.abc import Callable, Iterator
from ctypes import wintypes
from functools import cache
from importlib import import_module
from typing import Any, cast

from ...language import tr
from .base import System, Vector

_VK_PROCESSKEY = 229
_IACE_DEFAULT = 0x10
_LANGUAGE_BITS = 0xFFFF
_SPI_GETSTICKYKEYS = 0x3A
_SPI_SETSTICKYKEYS = 0x3B
_SKF_STICKYKEYSON = 0x1
_SKF_HOTKEYACTIVE = 0x4
_RIDI_DEVICENAME = 0x20000007
_MOST_DEVICES = 256
_LONGEST_DEVICE_NAME = 512
_XINPUT_NAME = re.compile(r"VID_(\w{4}).*PID_(\w{4}).*IG_", re.IGNORECASE)
_DPAD_BITS = (0x1, 0x2, 0x4, 0x8)
"""The XInput button bits for d-pad up, down, left and right."""
_MOST_OF_SCREEN = 0.8
"""The share of the screen that the window may take. The rest is for the title bar and the taskbar."""


class _StickyKeys(ctypes.Structure):
    _fields_ = (("size", wintypes.DWORD), ("flags", wintypes.DWORD))


class _RawDevice(ctypes.Structure):
    _fields_ = (("handle", wintypes.HANDLE), ("kind", wintypes.DWORD))


@cache
def _library(name: str) -> Any:
    """Load a DLL through a handle of our own, free of the argument types that pyglet sets on the shared one."""
    return cast(Any, ctypes).WinDLL(name)


class Windows(System):
    false_keys = frozenset({f"@{_VK_PROCESSKEY}"})  # any key that an input method has taken

    def __init__(self) -> None:
        self._sticky_keys: _StickyKeys | None = None
        """The player's Sticky Keys setting, kept so that it can be restored."""

    def open(self, window: Any) -> None:
        _fit_on_screen(window)
        atexit.register(self._restore_sticky_keys)
        self.focus(window, True)

    def focus(self, window: Any, has_focus: bool) -> None:
        if has_focus:
            self._suspend_sticky_keys()
        else:
            self._restore_sticky_keys()

    def allow_input_method(self, window: Any, allowed: bool) -> None:
        for handle in (window._hwnd, window._view_hwnd):
            _library("imm32").ImmAssociateContextEx(wintypes.HWND(handle), None, _IACE_DEFAULT if allowed else 0)

    def desktop_language(self) -> str:
        return locale.windows_locale.get(_library("kernel32").GetUserDefaultUILanguage() & _LANGUAGE_BITS, "")

    def prepare_gamepads(self, report: Callable[[str], None]) -> None:
        backend: Any = import_module("pyglet.input.win32")
        create = backend._create_controller

        def create_or_report(device: Any) -> Any:
            with warnings.catch_warnings(record=True, action="always") as complaints:
                controller = create(device)
            if complaints:
                report(tr("The buttons of the gamepad {name} are not known. Try its XInput mode.", name=device.name))
            return controller

        backend._create_controller = create_or_report
        if xinput := getattr(backend, "xinput", None):
            # pyglet's version lists every device of the computer through WMI, which freezes the game.
            xinput.get_xinput_guids = _xinput_guids

    def dpad(self, controller: Any, reported: Vector) -> Vector:
        """Read an Xbox d-pad from its last poll. pyglet sends an event per button, with false directions in between."""
        poll = getattr(getattr(controller, "device", None), "xinput_state", None)
        if poll is None:
            return reported
        up, down, left, right = (bool(poll.Gamepad.wButtons & bit) for bit in _DPAD_BITS)
        return right - left, up - down

    def _suspend_sticky_keys(self) -> None:
        """Stop five presses of Shift from opening the Sticky Keys dialog, unless the player uses Sticky Keys."""
        own = _StickyKeys(ctypes.sizeof(_StickyKeys))
        _sticky_keys_call(_SPI_GETSTICKYKEYS, own)
        if own.flags & _SKF_HOTKEYACTIVE and not own.flags & _SKF_STICKYKEYSON:
            self._sticky_keys = own
            _sticky_keys_call(_SPI_SETSTICKYKEYS, _StickyKeys(own.size, own.flags & ~_SKF_HOTKEYACTIVE))

    def _restore_sticky_keys(self) -> None:
        if self._sticky_keys is not None:
            _sticky_keys_call(_SPI_SETSTICKYKEYS, self._sticky_keys)
            self._sticky_keys = None


def _sticky_keys_call(action: int, setting: _StickyKeys) -> None:
    """Get or set Sticky Keys for this login only: nothing is written to the player's profile."""
    _library("user32").SystemParametersInfoW(action, setting.size, ctypes.pointer(setting), 0)


def _fit_on_screen(window: Any) -> None:
    """Shrink and centre the window. Display scaling enlarges it, whether or not there is room."""
    screen = window.screen
    width, height = window.get_framebuffer_size()
    shrink = min(1, _MOST_OF_SCREEN * screen.width / width, _MOST_OF_SCREEN * screen.height / height)
    if shrink < 1:
        window.set_size(round(window.width * shrink), round(window.height * shrink))
    left = (screen.width - round(width * shrink)) // 2
    top = (screen.height - round(height * shrink)) // 2
    window.set_location(screen.x + left, screen.y + top)


def _xinput_guids() -> list[str]:
    """Return each Xbox pad's product and vendor ID, so that DirectInput does not list the pad a second time."""
    matches = map(_XINPUT_NAME.search, _input_device_names())
    return [f"{match[2]}{match[1]}".lower() for match in matches if match]


def _input_device_names() -> Iterator[str]:
    user32 = _library("user32")
    devices = (_RawDevice * _MOST_DEVICES)()
    room = ctypes.pointer(wintypes.UINT(_MOST_DEVICES))
    count = user32.GetRawInputDeviceList(devices, room, ctypes.sizeof(_RawDevice))
    for index in range(count):
        name = ctypes.create_unicode_buffer(_LONGEST_DEVICE_NAME)
        room = ctypes.pointer(wintypes.UINT(_LONGEST_DEVICE_NAME))
        user32.GetRawInputDeviceInfoW(wintypes.HANDLE(devices[index].handle), _RIDI_DEVICENAME, name, room)
        yield name.value
