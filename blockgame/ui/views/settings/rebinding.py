"""The Keys and Gamepad pages of the settings."""

from functools import partial

from ....config.schema import keys_of
from ....engine.rules.inputs import RULESET_BUTTONS
from ....language import tr
from ....storage.settings import PAD_INPUTS, Keys, Settings
from ... import systems
from ...drawing import style
from ...drawing.widgets import Item
from ...input.keyboard import as_reported, label
from ...window import GameWindow

_HALVES = ("left_keys", "right_keys")
_TITLES = {action: declared.key.doc for action, declared in keys_of(Keys).items()}


class Rebinding:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self.waiting: tuple[str, str] | None = None
        """The settings table and the action that the next key or button pressed will be bound to."""
        self._unlabelled: tuple[str, str, str] | None = None

    def items(self, table: str) -> list[Item]:
        defaults = vars(getattr(Settings(), table))
        reset = partial(self._window.change_settings, table, **defaults)
        return [
            *(self._item(table, action) for action in defaults),
            Item(tr("Reset to the defaults"), reset, gap_above=style.GAP),
        ]

    def take(self, name: str, pressed: bool) -> bool:
        """Bind an input, if one is being waited for. True if the input was used up here."""
        self._unlabelled = None
        if not self.waiting or not pressed:
            return False
        if name in systems.current.false_keys:
            return True
        table, action = self.waiting
        self.waiting = None
        cancelled = name == "F11" or (name == "ESCAPE" and action != "pause")
        if not cancelled and (name in PAD_INPUTS) == (table == "gamepad"):
            self._toggle(table, action, name)
            if name.startswith("@"):
                self._unlabelled = table, action, name
        return True

    def label_last(self, text: str) -> None:
        """Label the key just bound with the letter that it typed, if the system gave that key no name."""
        if self._unlabelled and text.strip():
            table, action, name = self._unlabelled
            self._unlabelled = None
            bound = tuple(text.upper() + other if other == name else other for other in self._bound(table, action))
            self._window.change_settings(table, **{action: bound})

    def clear(self, table: str, index: int) -> None:
        actions = list(vars(getattr(self._window.settings, table)))
        if index < len(actions):
            self._window.change_settings(table, **{actions[index]: ()})

    def cancel(self) -> None:
        self.waiting = None

    def _bound(self, table: str, action: str) -> tuple[str, ...]:
        bound: tuple[str, ...] = getattr(getattr(self._window.settings, table), action)
        return bound

    def _toggle(self, table: str, action: str, name: str) -> None:
        bound = self._bound(table, action)
        others = tuple(other for other in bound if as_reported(other) != name)
        was_bound = others != bound
        self._window.change_settings(table, **{action: others if was_bound else (*bound, name)})

    def _wait_for(self, table: str, action: str) -> None:
        self.waiting = table, action

    def _rivals(self, table: str, action: str, name: str) -> list[str]:
        if table not in _HALVES:
            return self._window.bindings.conflicts(action, name)
        return [
            other
            for half in _HALVES
            for other, names in vars(getattr(self._window.settings, half)).items()
            if (half, other) != (table, action) and as_reported(name) in map(as_reported, names)
        ]

    def _item(self, table: str, action: str) -> Item:
        title = tr(_TITLES[action])
        noun = tr("button") if table == "gamepad" else tr("key")
        if self.waiting == (table, action):
            note = tr("A new {noun} is added. Pressing one of its present {noun}s removes that one.", noun=noun)
            return Item(title, None, tr("Press a {noun}…", noun=noun), note=note, color=style.ACCENT)
        bound = self._bound(table, action)
        wait = partial(self._wait_for, table, action)
        value = ",  ".join(map(label, bound)) or tr("none")
        for name in bound:
            rivals = self._rivals(table, action, name)
            if action not in RULESET_BUTTONS:  # a ruleset's buttons yield a shared key, so only they show a conflict
                rivals = [rival for rival in rivals if rival not in RULESET_BUTTONS]
            if rivals:
                rival = tr(_TITLES[rivals[0]])
                note = tr(
                    "{key} is also bound to “{rival}”. Only the one higher in the list gets it.",
                    key=label(name),
                    rival=rival,
                )
                return Item(title, wait, tr("{keys}  (conflict)", keys=value), note=note, color=style.WARNING)
        note = tr("An action can have several {noun}s.", noun=noun)
        if table == "gamepad" and not self._window.gamepads.connected:
            note += " " + tr("No gamepad is plugged in.")
        return Item(title, wait, value, note=note, caps=tuple(map(label, bound)))
