"""The skin that the player has chosen: a theme that replaces every game's own."""

from collections.abc import Callable
from dataclasses import replace

from ..authoring.lint import inspect
from ..authoring.live import LiveRules
from ..engine.rules.theme import GAME_OWNED, ThemeRules
from ..language import tr


class Skin:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._name = ""
        self._live: LiveRules | None = None
        self._last: tuple[ThemeRules, ThemeRules] | None = None

    def choose(self, name: str) -> None:
        """Load the skin with this name. An empty name means no skin, so each game keeps its own theme."""
        if name == self._name:
            return
        self._name = name
        self._live = None
        self._last = None
        if not name:
            return
        loaded = inspect([name])
        if loaded.errors:
            self._notify(tr("The skin cannot be used. {problem}", problem=loaded.errors[0].headline))
        else:
            self._live = LiveRules([name], (), loaded)

    def step_aside(self) -> None:
        """Turn the skin off until the player chooses another."""
        self._live = None

    def follow_files(self, seconds: float) -> bool:
        """Reload the skin if one of its files was saved. True if one was."""
        if not self._live or not self._live.poll(seconds):
            return False
        self._last = None
        if self._live.broken:
            self._notify(self._live.problems[0].headline)
        return True

    def over(self, own: ThemeRules) -> ThemeRules:
        if self._live is None:
            return own
        if self._last is None or self._last[0] is not own:
            self._last = own, replace(self._live.rules.theme, **{name: getattr(own, name) for name in GAME_OWNED})
        return self._last[1]
