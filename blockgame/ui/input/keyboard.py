"""Names for keys, as the settings file has them and as the screen shows them."""

import arcade

from ...storage.settings import UNNAMED_KEY

_SYMBOLS = {
    name.replace("KEY_", ""): symbol
    for name, symbol in vars(arcade.key).items()
    if name.isupper() and isinstance(symbol, int) and not name.startswith(("MOD_", "MOTION_"))
}
KEY_NAMES = frozenset(_SYMBOLS)
_NAMES = {symbol: name for name, symbol in _SYMBOLS.items()} | {arcade.key.ENTER: "ENTER"}
_LABELS = {
    **{"LEFT": "←", "RIGHT": "→", "UP": "↑", "DOWN": "↓", "ESCAPE": "Esc", "COMMA": ",", "PERIOD": ".", "SLASH": "/"},
    **{"LSHIFT": "Left Shift", "RSHIFT": "Right Shift", "LCTRL": "Left Ctrl", "RCTRL": "Right Ctrl"},
    **{"LOPTION": "Left Option", "ROPTION": "Right Option"},
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    **{"leftstick": "Left stick press", "rightstick": "Right stick press"},
    **{"dpleft": "Pad ←", "dpright": "Pad →", "dpup": "Pad ↑", "dpdown": "Pad ↓"},
    **{"stickleft": "Stick ←", "stickright": "Stick →", "stickup": "Stick ↑", "stickdown": "Stick ↓"},
}
_SCAN_CODE_SHIFT = 32


def key_name(symbol: int) -> str:
    """A key with no name, such as a Cyrillic letter, goes by its scan code."""
    return _NAMES.get(symbol) or f"@{symbol >> _SCAN_CODE_SHIFT or symbol}"


def as_reported(bound: str) -> str:
    """The name under which a bound key arrives: without its label, and the one name of a key that has two."""
    if unnamed := UNNAMED_KEY.fullmatch(bound):
        return f"@{unnamed[2]}"
    return key_name(_SYMBOLS[bound]) if bound in _SYMBOLS else bound


def label(bound: str) -> str:
    if unnamed := UNNAMED_KEY.fullmatch(bound):
        return unnamed[1] or f"Key {unnamed[2]}"
    return _LABELS.get(bound) or bound.replace("_", " ").title()
