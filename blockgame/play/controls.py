"""One person's buttons, and their target in a match."""

from collections.abc import Callable

from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button
from ..engine.rules.tables import Targeting
from ..engine.seat import SeatGame
from ..engine.stream import Aim
from ..engine.versus.targeting import CYCLE

_CAN_BE_DOWN_AHEAD = (Button.LEFT, Button.RIGHT, Button.SOFT_DROP)
"""The buttons that can be held through a countdown and act when play begins. Left and right then have DAS charged."""


class SeatControls:
    """Sends a person's presses to their seat, and remembers which buttons are down while its game is not running."""

    def __init__(
        self,
        in_play: Callable[[], SeatGame | None],
        advance: Callable[[float], int],
        skip_countdown: Callable[[], None] | None = None,
    ) -> None:
        """`in_play` returns the seat's game while that runs, and else None.

        `advance` runs the frames that are due by a time, and returns the tenth of the next frame that it falls in.
        """
        self._in_play = in_play
        self._advance = advance
        self._skip_countdown = skip_countdown
        self._down: list[Button] = []

    def press(self, button: Button, now: float) -> None:
        tenth = self._advance(now)  # so that an input lands at its own time, however seldom the window draws
        self.release(button, now)  # so that a second key for the same button acts again
        if self._skip_countdown and button not in _CAN_BE_DOWN_AHEAD:
            self._skip_countdown()
        self._down.append(button)
        self._send(ButtonEvent(button, pressed=True), tenth)

    def release(self, button: Button, now: float) -> None:
        tenth = self._advance(now)
        if button in self._down:
            self._down.remove(button)
            self._send(ButtonEvent(button, pressed=False), tenth)

    def press_ahead(self, button: Button) -> None:
        """Press a button whose key was already down when the game began or resumed."""
        if button in _CAN_BE_DOWN_AHEAD and button not in self._down:
            self._down.append(button)
            self._send(ButtonEvent(button, pressed=True, charged=True))

    def release_all(self) -> None:
        while self._down:
            self._send(ButtonEvent(self._down.pop(), pressed=False))

    def start(self) -> None:
        """Send the presses of the buttons that were held through the countdown. Call this when it ends."""
        for button in self._down:
            if button in _CAN_BE_DOWN_AHEAD:
                self._send(ButtonEvent(button, pressed=True, charged=True))

    def aim(self, target: Targeting | int) -> None:
        if player := self._in_play():
            player.apply(Aim(player.game.frame, target))

    def aim_next_way(self) -> None:
        if player := self._in_play():
            index = next((index for index, way in enumerate(CYCLE) if way == player.aim), -1)
            self.aim(CYCLE[(index + 1) % len(CYCLE)])

    def _send(self, event: ButtonEvent, tenth: int = 0) -> None:
        if player := self._in_play():
            player.send(event, tenth)
