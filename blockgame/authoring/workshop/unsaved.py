"""Copies of the workshop's unsaved edits, so that they outlive a process that dies.

A copy is removed when its edits are saved or discarded. So one that is found at the next start was left by accident.
"""

import contextlib
import json
import uuid
from dataclasses import asdict, dataclass
from pathlib import Path

from ... import paths
from ...atomic import write_atomically
from ...config.validate import instantiate, validate
from ...engine.rules.declare import key


@dataclass(frozen=True)
class Edits:
    path: str = key("", "The file that was being edited.")
    text: str = key("", "Its text with the edits.")
    before: str = key("", "Its text without them.")
    was_on_disk: bool = key(False, "Whether the file existed.")
    is_named: bool = key(True, "False if the workshop made its name up.")


class Backup:
    """The file that holds the copy of one document's edits."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _folder() / f"{uuid.uuid4().hex}.json"
        self._last_kept: Edits | None = None

    def keep(self, edits: Edits | None) -> None:
        """Write the edits to the backup, or remove it for None. Raises OSError, but does not retry the same edits."""
        if edits == self._last_kept:
            return
        self._last_kept = edits
        if edits is None:
            self.discard()
        else:
            write_atomically(self.path, json.dumps(asdict(edits)).encode())

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()

    def read(self) -> Edits | None:
        """Return the edits in the backup file, or None if it cannot be read. The file is left untouched."""
        try:
            data = json.loads(self.path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return None
        if not isinstance(data, dict):
            return None
        validated = validate(Edits, data)
        self._last_kept = None if validated.errors else instantiate(Edits, validated.values)
        return self._last_kept


def left_behind() -> list[tuple[Backup, Edits]]:
    """The edits that were neither saved nor discarded."""
    backups = map(Backup, sorted(_folder().glob("*.json")))
    return [(backup, edits) for backup in backups if (edits := backup.read())]


def _folder() -> Path:
    return paths.home() / "unsaved"
