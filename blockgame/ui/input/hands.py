"""Passing keys and gamepad buttons on to a game."""

from typing import TYPE_CHECKING

from ...engine.inputs import Button
from ...play.session import Session

if TYPE_CHECKING:
    from ..window import GameWindow


class Hands:
    def __init__(self, window: "GameWindow", session: Session) -> None:
        self._window = window
        self._session = session
        self._down: dict[str, Button] = {}

    def pass_on(self, name: str, pressed: bool) -> str | None:
        """Returns the action if it is one for the view, such as "pause", rather than for the game."""
        if not pressed:
            button = self._down.pop(name, None)
            if button and button not in self._down.values():
                self._session.release(button, self._window.now())
            return None
        action = self._window.bindings.action(name)
        if action is None or action not in tuple(Button):
            return action
        self._down[name] = Button(action)
        self._session.press(Button(action), self._window.now())
        return None

    def let_go(self) -> None:
        self._down.clear()
        self._session.pause()
