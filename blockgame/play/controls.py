"""A person's buttons and target at one seat of a match."""

from collections.abc import Callable

from ..engine.rules.button_event import ButtonEvent
from ..engine.rules.inputs import Button
from ..engine.rules.tables import Targeting
from ..engine.seat import SeatGame
from ..engine.stream import Aim
from ..engine.versus.targeting import CYCLE
from .held_buttons import HeldButtons


class SeatControls:
    """`in_play` gives the seat's game while it runs, and else None. `advance` first runs the frames that are due."""

    def __init__(self, in_play: Callable[[], SeatGame | None], advance: Callable[[float], None]) -> None:
        self._in_play = in_play
        self._advance = advance
        self._buttons = HeldButtons(self._send)

    def press(self, button: Button, now: float) -> None:
        self._advance(now)
        self._buttons.press(button)

    def release(self, button: Button, now: float) -> None:
        self._advance(now)
        self._buttons.release(button)

    def press_ahead(self, button: Button) -> None:
        self._buttons.press_ahead(button)

    def pause(self) -> None:
        self._buttons.release_all()

    def start(self) -> None:
        """Call when a countdown ends."""
        self._buttons.start()

    def aim(self, target: Targeting | int) -> None:
        if player := self._in_play():
            player.apply(Aim(player.game.frame, target))

    def aim_next_way(self) -> None:
        if player := self._in_play():
            index = next((index for index, way in enumerate(CYCLE) if way == player.aim), -1)
            self.aim(CYCLE[(index + 1) % len(CYCLE)])

    def _send(self, event: ButtonEvent) -> None:
        if player := self._in_play():
            player.send(event)
