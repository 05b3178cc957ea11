"""The list of the files that `install` wrote, by which it later tells which of them the player has edited."""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from .. import paths
from ..atomic import write_atomically


class Installed:
    """Each installed file's hash, kept in `installed.json`. If that is lost, every file counts as the player's own."""

    def __init__(self) -> None:
        self._file = paths.home() / "installed.json"
        self._hashes: dict[str, str] = {}
        with contextlib.suppress(OSError, ValueError, TypeError, RecursionError):
            self._hashes = dict(json.loads(self._file.read_bytes()))

    def lists(self, path: Path) -> bool:
        return _key(path) in self._hashes

    def is_untouched(self, path: Path) -> bool:
        """Whether `install` wrote this file, and it has not changed since."""
        try:
            return self.lists(path) and not path.is_symlink() and self._hashes[_key(path)] == _hash(path.read_bytes())
        except OSError:
            return False

    def record(self, written: Mapping[Path, bytes], removed: Iterable[Path]) -> None:
        for path in removed:
            self._hashes.pop(_key(path), None)
        self._hashes |= {_key(path): _hash(content) for path, content in written.items()}
        with contextlib.suppress(OSError):  # the mod is whole without it, and its next upgrade asks first
            write_atomically(self._file, json.dumps(self._hashes, indent=0, sort_keys=True).encode())


def files_under(folder: Path) -> list[Path]:
    """Every file in a folder and below it, apart from hidden ones such as .DS_Store. Links are not followed."""
    found = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in found if not path.name.startswith("."))


def _key(path: Path) -> str:
    return path.relative_to(paths.user_rulesets()).as_posix()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
