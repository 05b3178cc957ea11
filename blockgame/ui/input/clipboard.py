"""Reading the clipboard."""

import pyglet


def clipboard_text(window: pyglet.window.BaseWindow) -> str:
    """Empty if the clipboard holds no text."""
    try:
        return window.get_clipboard_text() or ""
    except UnicodeDecodeError:
        return ""
