"""A game's inputs, as they are made."""

from array import array

from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button
from ..engine.rules.rules import Rules
from ..engine.stream import Input
from ..storage.replay import Reload

_PRESSED_AND_CHARGED = ((False, False), (True, False), (True, True))
_EVENTS = [ButtonEvent(button, *kind) for button in Button for kind in _PRESSED_AND_CHARGED]


class Recording:
    """Packed into integers: as objects, an hour of key presses would take megabytes."""

    def __init__(self) -> None:
        self._packed = array("Q")
        self._reloads: dict[int, Reload] = {}

    def __len__(self) -> int:
        return len(self._packed)

    def add_input(self, frame: int, event: ButtonEvent) -> None:
        self._packed.append(frame * len(_EVENTS) + _EVENTS.index(event))

    def add_reload(self, frame: int, rules: Rules) -> None:
        self._reloads[len(self._packed)] = Reload(frame, rules)
        self._packed.append(0)  # only keeps its place

    def entries(self, first: int = 0) -> tuple[Input | Reload, ...]:
        return tuple(self._entry(index) for index in range(first, len(self._packed)))

    def _entry(self, index: int) -> Input | Reload:
        frame, event = divmod(self._packed[index], len(_EVENTS))
        return self._reloads.get(index) or Input(frame, *_EVENTS[event])
