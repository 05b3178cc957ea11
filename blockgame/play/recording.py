"""A game's inputs, as they are made."""

from array import array

from ..engine.inputs import Button
from ..engine.rules import Rules
from ..storage.replay import Input, Reload

_EDGES = [(button, pressed) for button in Button for pressed in (False, True)]


class Recording:
    """Packed into integers: as objects, an hour of key presses would take megabytes."""

    def __init__(self) -> None:
        self._packed = array("Q")
        self._reloads: list[tuple[int, Reload]] = []

    def add_input(self, frame: int, button: Button, pressed: bool) -> None:
        self._packed.append(frame * len(_EDGES) + _EDGES.index((button, pressed)))

    def add_reload(self, frame: int, rules: Rules) -> None:
        self._reloads.append((len(self._packed), Reload(frame, rules)))

    def entries(self) -> tuple[Input | Reload, ...]:
        entries: list[Input | Reload] = []
        for code in self._packed:
            frame, edge = divmod(code, len(_EDGES))
            entries.append(Input(frame, *_EDGES[edge]))
        for index, reload in reversed(self._reloads):
            entries.insert(index, reload)
        return tuple(entries)
