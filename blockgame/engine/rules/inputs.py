"""The inputs of a game: actions, buttons, and the player's handling (DAS, ARR, SDF, IRS and IHS)."""

from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction
from typing import get_args

from .declare import declaration, key
from .tables import InitialAction

TENTHS_PER_FRAME = 10
"""Inputs and handling are timed in tenths of a frame. At 60 frames a second, a tenth is 1.7 ms."""


class Action(StrEnum):
    """A move for `Game.do`. It happens at once and takes no time."""

    LEFT = "left"
    RIGHT = "right"
    DOWN = "down"
    CW = "cw"
    CCW = "ccw"
    HALF = "half"
    HARD_DROP = "hard_drop"
    HOLD = "hold"
    PLACE = "place"
    BUTTON_1 = "button_1"
    BUTTON_2 = "button_2"


class Button(StrEnum):
    """A button for `Game.press` and `Game.release`. It goes through auto-shift and soft drop, as a key does."""

    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    CW = "cw"
    CCW = "ccw"
    HALF = "half"
    HOLD = "hold"
    BUTTON_1 = "button_1"
    BUTTON_2 = "button_2"


RULESET_BUTTONS = (Button.BUTTON_1, Button.BUTTON_2)
"""The buttons that do nothing but run a ruleset's triggers."""


@dataclass(frozen=True)
class Handling:
    """The player's own handling. A ruleset's `[handling]` overrides it key by key."""

    das_ms: int = key(167, "DAS: how long a direction is held before it repeats.", 0, 1000)
    arr_ms: int = key(33, "ARR: the time between repeats; 0 goes straight to the wall.", 0, 500)
    soft_drop_factor: int = key(20, "SDF: how many times faster soft drop is than gravity; 0 is instant.", 0, 100)
    cut_ms: int = key(0, "DCD: repeats against an obstacle pause this long after a rotation or a new piece.", 0, 500)
    guard_ms: int = key(0, "Hard drop is ignored this long after any piece locks.", 0, 500)
    initial_rotate: InitialAction = key("tap", "IRS: whether a rotation can be entered before the piece spawns.")
    initial_hold: InitialAction = key("tap", "IHS: the same for hold.")
    safe_lock: bool = key(True, "Hard drop is ignored for 7 frames after a piece locks by itself.")
    das_cancel: bool = key(False, "DAS starts again when you let go of one direction and the other is still held.")

    def in_tenths(self, milliseconds: int, fps: Fraction) -> int:
        """One of these times, in tenths of a frame."""
        return round(milliseconds * fps * TENTHS_PER_FRAME / 1000)

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            limits = declaration(field)
            if limits and limits.low is not None and limits.high is not None:
                if type(value) is not int or not limits.low <= value <= limits.high:
                    raise ValueError(
                        f"{field.name} is a whole number from {limits.low} to {limits.high}, not {value!r}"
                    )
            elif field.type is bool:
                if type(value) is not bool:
                    raise ValueError(f"{field.name} is True or False, not {value!r}")
            elif value not in get_args(InitialAction):
                raise ValueError(f"{field.name} is one of {get_args(InitialAction)}, not {value!r}")
