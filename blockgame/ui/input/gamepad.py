"""Gamepads, as named buttons that go down and up."""

import contextlib
from collections.abc import Callable
from typing import Any

import pyglet

from ...language import tr

Vector = tuple[float, float]

_PUSHED = 0.6
_LET_GO = 0.4
"""Two thresholds, so that a stick resting near one does not send a stream of presses."""


class Gamepad:
    """Takes one controller's events. `drops` says whether a named input hard-drops, and `dpad` corrects the d-pad."""

    def __init__(
        self, send: Callable[[str, bool], None], drops: Callable[[str], bool], dpad: Callable[[Any, Vector], Vector]
    ) -> None:
        self._send = send
        self._drops = drops
        self._dpad = dpad
        self._down: set[str] = set()
        self._pointing: dict[str, set[str]] = {"dp": set(), "stick": set()}

    def on_button_press(self, _: object, button: str) -> None:
        self._set(button, True)

    def on_button_release(self, _: object, button: str) -> None:
        self._set(button, False)

    def on_trigger_motion(self, _: object, trigger: str, value: float) -> None:
        self._set(trigger, value > (_LET_GO if trigger in self._down else _PUSHED))

    def on_dpad_motion(self, controller: object, vector: Vector) -> None:
        self._point("dp", *self._dpad(controller, vector))

    def on_stick_motion(self, _: object, stick: str, vector: Vector) -> None:
        if stick == "leftstick":
            self._point("stick", *vector)

    def release_all(self) -> None:
        for name in sorted(self._down):
            self._set(name, False)

    def _point(self, device: str, x: float, y: float) -> None:
        amounts = {f"{device}left": -x, f"{device}right": x, f"{device}up": y, f"{device}down": -y}
        before = self._pointing[device]
        now = {name for name, amount in amounts.items() if amount > (_LET_GO if name in before else _PUSHED)}
        self._pointing[device] = now
        for name in sorted(before - now):
            self._set(name, False)
        # A thumb rolling from left to right brushes up on the way. Only a clean push from rest may drop.
        clean = not before and sum(amount > _LET_GO for amount in amounts.values()) == 1
        for name in sorted(now - before):
            self._set(name, clean or not self._drops(name))

    def _set(self, name: str, down: bool) -> None:
        if down != (name in self._down):
            self._down ^= {name}
            self._send(name, down)


class Gamepads:
    """Every controller that is plugged in, now or later."""

    def __init__(
        self, make: Callable[[], Gamepad], report: Callable[[str], None], unplugged: Callable[[], None]
    ) -> None:
        self._make = make
        self._unplugged = unplugged
        self._report = report
        self.connected: dict[Any, Gamepad] = {}
        self._manager: Any = None

    def start(self) -> None:
        # Without a folder of input devices, or in a headless window, there simply are none.
        with contextlib.suppress(OSError, AttributeError):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def number_of(self, gamepad: Gamepad) -> int:
        """A gamepad's number, from 0, in the order in which they were plugged in."""
        return list(self.connected.values()).index(gamepad)

    def on_connect(self, controller: Any) -> None:
        try:
            controller.open()
        except (OSError, pyglet.input.DeviceException):
            self._report(tr("The gamepad {name} cannot be opened.", name=controller.name))
            return
        self.connected[controller] = self._make()
        controller.push_handlers(self.connected[controller])

    def on_disconnect(self, controller: Any) -> None:
        if gamepad := self.connected.get(controller):
            gamepad.release_all()
            del self.connected[controller]
            controller.remove_handlers(gamepad)
            self._report(tr("The gamepad was unplugged."))
            self._unplugged()
