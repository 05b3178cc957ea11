"""The few commands that work a menu, from the keyboard or a gamepad alike."""

from enum import Enum, auto


class Nav(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    ACCEPT = auto()
    BACK = auto()
    CLEAR = auto()
    NEXT_TAB = auto()
    PREVIOUS_TAB = auto()


_INPUTS = {
    Nav.UP: ("UP", "dpup", "stickup"),
    Nav.DOWN: ("DOWN", "dpdown", "stickdown"),
    Nav.LEFT: ("LEFT", "dpleft", "stickleft"),
    Nav.RIGHT: ("RIGHT", "dpright", "stickright"),
    Nav.ACCEPT: ("ENTER", "NUM_ENTER", "SPACE", "a", "start"),
    Nav.BACK: ("ESCAPE", "b"),
    Nav.CLEAR: ("DELETE", "BACKSPACE", "x"),
    Nav.NEXT_TAB: ("TAB", "rightshoulder"),
    Nav.PREVIOUS_TAB: ("leftshoulder",),
}
NAVIGATION = {name: nav for nav, names in _INPUTS.items() for name in names}
"""The command of each key and button. Keys are named in capitals, and gamepad buttons in small letters."""
DIRECTIONS = {Nav.UP: (0, 1), Nav.DOWN: (0, -1), Nav.LEFT: (-1, 0), Nav.RIGHT: (1, 0)}
