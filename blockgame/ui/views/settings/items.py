"""Menu rows that change one setting each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ....config.schema import keys_of
from ....language import tr
from ...drawing.widgets import Item
from ...window import GameWindow

_USUAL_FPS = 60


class SettingItems:
    """Makes the menu rows for one table of the settings."""

    def __init__(self, window: GameWindow, table: str) -> None:
        self._window = window
        self._table = table
        self._section = getattr(window.settings, table)
        self._keys = keys_of(type(self._section))

    def slider(self, label: str, name: str, step: int, unit: str) -> Item:
        key = self._keys[name].key
        value = getattr(self._section, name)
        low, high = self._limits(name)
        enter = partial(self._set, name)

        def adjust(direction: int) -> None:
            # Go to the next multiple of the step, since the settings file may hold a number in between.
            steps = value // step + 1 if direction > 0 else (value - 1) // step
            enter(steps * step)

        def slide(share: float) -> None:
            enter(round((low + share * (high - low)) / step) * step)

        share = (value - low) / (high - low)
        text = f"{value} {unit}"
        note = tr(key.doc)
        if unit == "ms":
            text += " · " + tr("{frames} F", frames=f"{value * _USUAL_FPS / 1000:.1f}")
            note += "\n" + tr("Type 133 for milliseconds, or 8f or 8.5 for frames.")
        return Item(label, None, text, adjust, note, share=share, slide=slide, enter=partial(self._enter, name))

    def chooser(
        self, label: str, name: str, choices: Sequence[Any], text: Callable[[Any], str], note: str = ""
    ) -> Item:
        """Make a row that steps through choices. Numbers stop at either end, and other choices wrap around."""
        value = getattr(self._section, name)

        def adjust(direction: int) -> None:
            if value in choices:
                index = choices.index(value) + direction
            elif type(value) is int:  # the file may hold a number that is not on the list
                next_higher = sum(0 < choice < value for choice in choices)
                index = next_higher if direction > 0 else next_higher - 1
            else:
                index = 0
            if type(value) is int:
                index = max(0, min(index, len(choices) - 1))
            self._window.change_settings(self._table, **{name: choices[index % len(choices)]})

        enter = partial(self._enter, name) if type(value) is int else None
        return Item(label, value=text(value), adjust=adjust, note=note or tr(self._keys[name].key.doc), enter=enter)

    def switch(self, label: str, name: str) -> Item:
        return self.chooser(label, name, (False, True), lambda on: tr("On") if on else tr("Off"))

    def _limits(self, name: str) -> tuple[int, int]:
        key = self._keys[name].key
        assert key.low is not None
        assert key.high is not None
        return int(key.low), int(key.high)

    def _enter(self, name: str, typed: str) -> None:
        """Set a typed number. For a time, one with a point or an f is in frames."""
        number = float(typed.removesuffix("f"))
        is_in_frames = name.endswith("_ms") and not typed.isdecimal()
        self._set(name, round(number * 1000 / _USUAL_FPS if is_in_frames else number))

    def _set(self, name: str, number: int) -> None:
        low, high = self._limits(name)
        self._window.change_settings(self._table, **{name: max(low, min(number, high))})
        if self._table == "sound":
            self._window.sounds.play("clear")
