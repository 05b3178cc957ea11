"""The buttons that one player holds down, whether or not their game is running yet."""

from collections.abc import Callable

from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button

CAN_BE_DOWN_AHEAD = (Button.LEFT, Button.RIGHT, Button.SOFT_DROP)
"""Held through a countdown, these act as play begins. The directions then have their DAS charged."""


class HeldButtons:
    """`send` takes each event to the game, and drops it if that is not running."""

    def __init__(self, send: Callable[[ButtonEvent], None]) -> None:
        self._send = send
        self._down: list[Button] = []

    def press(self, button: Button, *, charged: bool = False) -> None:
        self.release(button)  # a second key for the same button acts again
        self._down.append(button)
        self._send(ButtonEvent(button, pressed=True, charged=charged))

    def press_ahead(self, button: Button) -> None:
        """For a key that was down before the game began or resumed."""
        if button in CAN_BE_DOWN_AHEAD and button not in self._down:
            self.press(button, charged=True)

    def release(self, button: Button) -> None:
        if button in self._down:
            self._down.remove(button)
            self._send(ButtonEvent(button, pressed=False))

    def repeat(self, event: ButtonEvent) -> None:
        """Send a recorded event just as it was."""
        self._down = [button for button in self._down if button != event.button]
        if event.pressed:
            self._down.append(event.button)
        self._send(event)

    def release_all(self) -> None:
        for button in reversed(self._down.copy()):
            self.release(button)

    def start(self) -> None:
        """Press again, for a game that has just begun, what was held through its countdown."""
        for button in self._down:
            if button in CAN_BE_DOWN_AHEAD:
                self._send(ButtonEvent(button, pressed=True, charged=True))
