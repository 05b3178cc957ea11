"""Names for keys, as the settings file has them and as the screen shows them."""

import arcade

from ...language import later, tr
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
    "LSHIFT": later("Left Shift"),
    "RSHIFT": later("Right Shift"),
    "LCTRL": later("Left Ctrl"),
    "RCTRL": later("Right Ctrl"),
    **{"LOPTION": later("Left Option"), "ROPTION": later("Right Option")},
    **{"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"},
    "SPACE": later("Space"),
    **{"leftstick": later("Left stick press"), "rightstick": later("Right stick press")},
    **{"dpleft": later("Pad ←"), "dpright": later("Pad →"), "dpup": later("Pad ↑"), "dpdown": later("Pad ↓")},
    "stickleft": later("Stick ←"),
    "stickright": later("Stick →"),
    "stickup": later("Stick ↑"),
    "stickdown": later("Stick ↓"),
}
_SCAN_CODE_SHIFT = 32


def key_name(symbol: int) -> str:
    """The name of a key, such as LEFT. A key with no name, such as a Cyrillic letter, goes by its scan code."""
    return _NAMES.get(symbol) or f"@{symbol >> _SCAN_CODE_SHIFT or symbol}"


def as_reported(bound: str) -> str:
    """Turn a key from the settings into the name that `key_name` gives it. Some keys have several names."""
    if unnamed := UNNAMED_KEY.fullmatch(bound):
        return f"@{unnamed[2]}"
    return key_name(_SYMBOLS[bound]) if bound in _SYMBOLS else bound


def label(bound: str) -> str:
    if unnamed := UNNAMED_KEY.fullmatch(bound):
        return unnamed[1] or tr("Key {code}", code=unnamed[2])
    if bound in _LABELS:
        return tr(_LABELS[bound])
    return bound.replace("_", " ").title()
