"""A button going down or coming up, whether a person, a bot or a replay did it."""

from typing import NamedTuple

from .inputs import Button


class ButtonEvent(NamedTuple):
    button: Button
    pressed: bool
    charged: bool = False
    """Whether a direction was already held before play began, so that it starts with a full DAS charge."""
