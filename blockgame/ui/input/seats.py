"""Which seat of a match each key and gamepad plays, when two people share a machine."""

from ...engine.rules.inputs import RULESET_BUTTONS
from ...storage.settings import Settings
from .keyboard import as_reported, label

LEFT_SEAT = 0
RIGHT_SEAT = 1
_SHARED_ACTIONS = ("pause", "restart")


class HalfKeyboard:
    """One player's keys."""

    def __init__(self) -> None:
        self._actions: dict[str, str] = {}
        self._first_keys: dict[str, str] = {}

    def bind(self, key: str, action: str) -> None:
        self._actions[as_reported(key)] = action
        self._first_keys.setdefault(action, key)

    def action(self, name: str) -> str | None:
        return self._actions.get(name)

    def key_label(self, action: str) -> str:
        return label(self._first_keys[action]) if action in self._first_keys else ""


def halves_of(settings: Settings) -> dict[int, HalfKeyboard]:
    """Each seat's keys. If both bind a key, the left player gets it. A ruleset's own buttons get what is left."""
    tables = {LEFT_SEAT: settings.left_keys, RIGHT_SEAT: settings.right_keys}
    claims = [
        (seat, action, key) for seat, table in tables.items() for action, keys in vars(table).items() for key in keys
    ]
    shared = {as_reported(key) for action in _SHARED_ACTIONS for key in getattr(settings.keys, action)}
    halves = {seat: HalfKeyboard() for seat in tables}
    for seat, action, key in sorted(claims, key=lambda claim: claim[1] in RULESET_BUTTONS):
        name = as_reported(key)
        is_taken = any(half.action(name) for half in halves.values())
        if not is_taken and not (action in RULESET_BUTTONS and name in shared):
            halves[seat].bind(key, action)
    return halves


def seat_of_gamepad(number: int, count: int) -> int:
    """A lone gamepad plays on the right, so that the other player has the keyboard."""
    return RIGHT_SEAT if count == 1 or number > 0 else LEFT_SEAT
