"""Which seat of a match each key and gamepad plays."""

from ...engine.rules.inputs import Button
from ...storage.settings import Settings
from .bindings import Bindings
from .keyboard import as_reported

LEFT_SEAT = 0
RIGHT_SEAT = 1


class Seating:
    def __init__(self, settings: Settings, bindings: Bindings, *, two_people: bool) -> None:
        self._bindings = bindings
        self._two_people = two_people
        self._halves: dict[str, tuple[int, Button]] = {}
        for seat, keys in enumerate((settings.left_keys, settings.right_keys)):
            for action, names in vars(keys).items():
                for name in names:
                    self._halves.setdefault(as_reported(name), (seat, Button(action)))

    def of_key(self, name: str) -> tuple[int, Button] | None:
        if self._two_people:
            return self._halves.get(name)
        return self._as_bound(name, LEFT_SEAT)

    def of_gamepad(self, name: str, number: int, count: int) -> tuple[int, Button] | None:
        """A lone gamepad plays on the right, so that the other player has the keyboard."""
        on_the_right = self._two_people and (count == 1 or number > 0)
        return self._as_bound(name, RIGHT_SEAT if on_the_right else LEFT_SEAT)

    def _as_bound(self, name: str, seat: int) -> tuple[int, Button] | None:
        action = self._bindings.action(name)
        return (seat, Button(action)) if action and action in tuple(Button) else None
