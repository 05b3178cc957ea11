"""Passing keys and gamepad buttons on to a game."""

from collections.abc import Iterable
from typing import Protocol

from ...engine.rules.inputs import Button
from ...play.controls import SeatControls


class KeyMap(Protocol):
    def action(self, name: str) -> str | None: ...


class ButtonMapper:
    """Turns the names of keys into a person's buttons, by their bindings."""

    def __init__(self, controls: SeatControls) -> None:
        self._controls = controls
        self._down: dict[str, Button] = {}

    def pass_on(self, name: str, pressed: bool, bindings: KeyMap, now: float) -> str | None:
        """Returns the action if it is one for the view, such as "pause", rather than for the game."""
        if not pressed:
            button = self._down.pop(name, None)
            # A button stays down for as long as any of its keys does.
            if button and button not in self._down.values():
                self._controls.release(button, now)
            return None
        action = bindings.action(name)
        if action is None or action not in tuple(Button):
            return action
        self._down[name] = Button(action)
        self._controls.press(Button(action), now)
        return None

    def take_up(self, held: Iterable[str], bindings: KeyMap) -> None:
        """Press the buttons whose keys were already down when the game began or resumed."""
        for name in held:
            action = bindings.action(name)
            if action is not None and action in tuple(Button):
                self._down[name] = Button(action)
                self._controls.press_ahead(Button(action))

    def let_go(self) -> None:
        self._down.clear()
        self._controls.release_all()
