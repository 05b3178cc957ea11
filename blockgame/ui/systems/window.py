"""Picks the window class for this operating system."""

from typing import TYPE_CHECKING

import arcade

from . import current
from .x11 import X11

__all__ = ["SystemWindow"]

if TYPE_CHECKING or arcade.headless or not isinstance(current, X11):
    from .base_window import BaseWindow as SystemWindow
else:
    from .x11_window import X11Window as SystemWindow
