"""Which action each key and gamepad button stands for."""

from ...storage.settings import Settings
from .keyboard import as_reported, label


class Bindings:
    def __init__(self, settings: Settings) -> None:
        self._keys = vars(settings.keys)
        self._actions: dict[str, list[str]] = {}
        for table in (settings.keys, settings.gamepad):
            for action, names in vars(table).items():
                for name in dict.fromkeys(map(as_reported, names)):
                    self._actions.setdefault(name, []).append(action)
        self._actions.setdefault("ESCAPE", ["pause"])  # there is always a way out

    def action(self, name: str) -> str | None:
        """The action of a key or button. If two actions are bound to it, the first one wins."""
        return self._actions[name][0] if name in self._actions else None

    def conflicts(self, action: str, bound: str) -> list[str]:
        """Other actions that claim the same input."""
        return [other for other in self._actions.get(as_reported(bound), ()) if other != action]

    def key_label(self, action: str) -> str:
        """The label of the action's first key that no other action has taken. Empty if there is none."""
        working = (key for key in self._keys[action] if self.action(as_reported(key)) == action)
        return next(map(label, working), "")
