"""A button going down or coming up, whether a person, a bot or a replay did it."""

from typing import NamedTuple

from .inputs import Button


class ButtonEvent(NamedTuple):
    button: Button
    pressed: bool
    charged: bool = False
    """The press is of a direction that was held before play began, so its DAS is already charged."""
