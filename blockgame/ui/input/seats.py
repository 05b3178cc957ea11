"""Which seat of a match each key and gamepad plays, when two people share a machine."""

from ...storage.settings import LeftKeys, RightKeys
from .keyboard import as_reported

LEFT_SEAT = 0
RIGHT_SEAT = 1


class HalfKeyboard:
    """One player's keys. Those in `taken` are the other's."""

    def __init__(self, keys: LeftKeys | RightKeys, taken: "HalfKeyboard | None" = None) -> None:
        self._actions: dict[str, str] = {}
        for action, names in vars(keys).items():
            for name in map(as_reported, names):
                if not (taken and taken.action(name)):
                    self._actions.setdefault(name, action)

    def action(self, name: str) -> str | None:
        return self._actions.get(name)


def seat_of_gamepad(number: int, count: int) -> int:
    """A lone gamepad plays on the right, so that the other player has the keyboard."""
    return RIGHT_SEAT if count == 1 or number > 0 else LEFT_SEAT
