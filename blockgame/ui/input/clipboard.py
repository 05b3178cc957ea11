"""Reading the clipboard."""

import pyglet


def clipboard_text(window: pyglet.window.BaseWindow) -> str:
    """The clipboard's text, or an empty string if it holds none."""
    try:
        return window.get_clipboard_text() or ""
    except UnicodeDecodeError:
        return ""
