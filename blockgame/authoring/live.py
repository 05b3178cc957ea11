"""Reloading the rules in play whenever one of their files is saved."""

from collections.abc import Sequence
from pathlib import Path

from ..config.problems import Problem
from ..loader.art import art_in
from ..loader.build import Loaded
from ..loader.own_folder import tile_file
from .lint import inspect
from .watch import Watcher


class LiveRules:
    def __init__(self, names: Sequence[str], settings: Sequence[str], loaded: Loaded, *, follow: bool = True) -> None:
        """`loaded` is the result of loading `names` with `settings`, and must have no errors."""
        self.names = names
        self.settings = settings
        self.rules = loaded.rules
        """The latest rules that loaded without errors."""
        self.problems: list[Problem] = loaded.problems
        self.broken = False
        self.follows_files = follow
        self.names_a_skin = any(layer.header.kind == "skin" for layer in loaded.stack.named)
        self.layers = loaded.stack.layers
        """The files as they were first loaded, from the bottom up."""
        self._good_files = self._files = _files_of(loaded) if follow else set()
        self._watcher = Watcher(lambda: self._files)

    def poll(self, seconds: float) -> bool:
        """Reload if a file was saved, and say whether one was. `seconds` is the time since the last call."""
        if not self._watcher.changed(seconds):
            return False
        loaded = inspect(self.names, self.settings)
        self.problems = loaded.problems
        self.broken = bool(loaded.errors)
        if not self.broken:
            self.rules = loaded.rules
            self._good_files = _files_of(loaded)
        # Keep watching the last good files too: a broken file hides what it extends, and the fix may be in one.
        self._files = self._good_files | _files_of(loaded)
        return True


def _files_of(loaded: Loaded) -> set[Path]:
    files = {*loaded.stack.files, *(Path(file.path) for _, file in art_in(loaded.merged) if file.path)}
    if loaded.draft and (tile := tile_file(loaded.draft.theme.tile)):
        files.add(tile)
    return files
