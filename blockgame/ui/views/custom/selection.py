"""The game, piece set, mode and level chosen in the Custom view, and the rules that they load as."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ....authoring import library
from ....authoring.lint import inspect
from ....authoring.needs import is_puzzle, unmet
from ....authoring.watch import Watcher
from ....language import later, tr
from ....loader import catalog
from ....loader.spec import Kind
from ....storage.settings import MenuChoice

_NOTHING: dict[Kind, str] = {"pieces": later("The game's own"), "mode": later("None")}
_FILES_A_POLL = 50
"""If the player has more ruleset files than this, they are polled for changes proportionally less often."""


class Candidate(NamedTuple):
    name: str
    title: str
    is_own: bool = False


class Selection:
    def __init__(self, choice: MenuChoice) -> None:
        self.choice = choice
        self.refresh()

    def refresh(self) -> None:
        """Read the folders and the chosen files again."""
        self._options: dict[Kind, list[Candidate]] = {}
        self._broken: dict[str, bool] = {}
        self._entries = {entry.name: entry for entry in library.entries()}
        self._own_files = [entry.path for entry in self._entries.values() if entry.is_own]
        self._own_watcher = Watcher(lambda: self._own_files)
        # Watching the folders catches files that are added or removed.
        self._folder_watcher = Watcher(catalog.user_folders)
        # A remembered ruleset may have been deleted since.
        gone = {kind: name for kind, name in vars(MenuChoice()).items() if kind != "level" and not self._exists(kind)}
        self.choice = replace(self.choice, **gone)
        self.load()

    def load(self) -> None:
        """Read the chosen files again."""
        self._options.pop("mode", None)
        self._underneath = inspect([name for name in (self.choice.game, self.choice.pieces) if name])
        if self.choice.mode and not self._is_offered(self._entries[self.choice.mode]):
            self.choice = replace(self.choice, mode="")
        self.loaded = inspect(self.names) if self.choice.mode else self._underneath
        self._chosen_watcher = Watcher(lambda: self.loaded.stack.files)

    def follow_files(self, seconds: float) -> bool:
        """Reload if a ruleset file has changed, and return whether one has. `seconds` is the time since last call."""
        slowdown = max(1, len(self._own_files) / _FILES_A_POLL)
        changed = (
            self._chosen_watcher.changed(seconds)
            or self._folder_watcher.changed(seconds)
            or self._own_watcher.changed(seconds / slowdown)
        )
        if changed:
            self.refresh()
        return changed

    def forget_titles(self) -> None:
        self._options.clear()

    def needs_check(self, option: Candidate) -> bool:
        return option.is_own and option.name not in self._broken

    def check(self, option: Candidate) -> None:
        self._broken[option.name] = bool(inspect([option.name]).errors)

    def is_broken(self, option: Candidate) -> bool:
        """Whether a ruleset has errors. Always False until `check` has been called for it."""
        return self._broken.get(option.name, False)

    @property
    def names(self) -> list[str]:
        return [name for name in (self.choice.game, self.choice.pieces, self.choice.mode) if name]

    @property
    def level(self) -> int:
        levels = self._levels
        return max(levels.start, min(self.choice.level, levels[-1]))

    @property
    def chosen_level(self) -> int | None:
        """The chosen starting level, or None if it is the game's default, so that a reload can change the default."""
        return None if self.level == self._levels.start else self.level

    def chosen(self, kind: str) -> str:
        name: str = getattr(self.choice, kind)
        return name

    def title(self, kind: Kind) -> str:
        return self._entries[self.chosen(kind)].shown_title if self.chosen(kind) else tr(_NOTHING[kind])

    def index(self, kind: Kind) -> int:
        return next((i for i, option in enumerate(self.options(kind)) if option.name == self.chosen(kind)), 0)

    def options(self, kind: Kind) -> list[Candidate]:
        if kind not in self._options:
            self._options[kind] = [Candidate("", tr(_NOTHING[kind]))] if kind in _NOTHING else []
            self._options[kind] += [
                Candidate(entry.name, entry.shown_title, entry.is_own)
                for entry in self._entries.values()
                if entry.kind == kind and self._is_offered(entry)
            ]
        return self._options[kind]

    def choose(self, kind: Kind, name: str) -> None:
        if name != self.chosen(kind):
            changes: dict[str, Any] = {kind: name}
            if kind == "game":  # level 19 of one game is not level 19 of another
                changes["level"] = 0
            self.choice = replace(self.choice, **changes)
            self.load()

    def choose_file(self, path: Path) -> bool:
        """Select the ruleset in a file. False if the menu does not list it."""
        for entry in self._entries.values():
            if entry.path == path and entry.kind != "skin":
                self.choose(entry.kind, entry.name)
                return True
        return False

    def change_level(self, step: int) -> None:
        levels = self._levels
        index = (self.level - levels.start) // levels.step
        self.choice = replace(self.choice, level=levels[max(0, min(index + step, len(levels) - 1))])

    @property
    def _levels(self) -> range:
        rules = self.loaded.draft
        if rules is None:
            return range(1)
        highest = rules.levels.max
        if rules.goal.level:  # starting at the goal level would win at once
            highest = min(highest, rules.goal.level - 1)
        return range(rules.levels.start, max(highest, rules.levels.start) + 1, rules.levels.stop_every or 1)

    def _is_offered(self, entry: library.Entry) -> bool:
        """Whether the menu lists a ruleset. A mode is listed only if it suits the chosen game."""
        if entry.pack and not entry.is_own:  # the bundled puzzles are chosen by pack
            return False
        rules = self._underneath.draft
        if entry.kind != "mode" or rules is None:
            return True
        return not is_puzzle(rules) and unmet(entry.needs, rules) is None

    def _exists(self, kind: str) -> bool:
        return self.chosen(kind) in self._entries
