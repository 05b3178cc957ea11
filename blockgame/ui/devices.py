"""Naming the graphics, sound and gamepads that the game finds."""

import contextlib

import arcade
import pyglet

from . import systems
from .audio import device


def graphics(window: arcade.Window) -> str:
    info = window.context.get_info()
    return f"{info.get_renderer()}, OpenGL {info.get_version_string()}"


def sound() -> str:
    if not device.has_device():
        return "none, so the game is silent"
    driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
    return type(driver).__name__.removesuffix("Driver")


def gamepads() -> str:
    found: list[str] = []
    systems.current.prepare_gamepads(found.append)
    # A system with no folder of input devices raises OSError, which just means that there are no gamepads.
    with contextlib.suppress(OSError):
        found += [str(controller.name) for controller in pyglet.input.get_controllers()]
    return "; ".join(found) or "none"
