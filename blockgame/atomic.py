"""Writing a file so that a crash or a full disk leaves the old content or the new, never a mix.

The content goes into a hidden draft, which then takes the file's place. A game that is killed meanwhile leaves its
draft behind, and a later save removes that.
"""

import contextlib
import errno
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

_DRAFT = re.compile(r"\.blockgame-[0-9a-f]{32}\.tmp")
_ABANDONED_AFTER_SECONDS = 3600
"""The age at which a temporary file counts as abandoned. Another running game may still be writing a newer one."""
_LOCK_SECONDS = 5
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.2)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file's content. Raises OSError, and then leaves `path` as it was."""
    path = path.resolve()  # write through a link, rather than replace it
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_abandoned_drafts(path.parent)
    _write_through_draft(path, content)


def change_folder_atomically(folder: Path, written: Mapping[Path, bytes], removed: Iterable[Path] = ()) -> None:
    """Write and remove several files under `folder`. Raises OSError, and then leaves the folder as it was.

    The changes are made in a hidden copy, which then takes the folder's place.
    """
    real = folder.resolve()
    draft, old = (real.with_name(f".{real.name}.{uuid.uuid4().hex}") for _ in range(2))
    try:
        if real.exists():
            shutil.copytree(real, draft, symlinks=True)
        for path in (*removed, *written):
            (draft / path.relative_to(folder)).unlink(missing_ok=True)
        for path, content in written.items():
            write_atomically(draft / path.relative_to(folder), content)
        if real.exists():
            _replace(real, old)
        _replace(draft, real)
    finally:
        if old.exists() and not real.exists():
            _replace(old, real)
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)


@contextlib.contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Lock `path` against other running games, for a read, change and write-back. Raises OSError."""
    import filelock  # slow to import, and not needed to start

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
            yield
    except filelock.Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "another game is writing it") from None


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove old temporary files left by killed games. Any that cannot be removed now is left for next time."""
    with contextlib.suppress(OSError):
        for path in folder.iterdir():
            if _DRAFT.fullmatch(path.name) and time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()


def _write_through_draft(path: Path, content: bytes) -> None:
    draft = path.with_name(f".blockgame-{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    """Move `draft` over `path`, with retries: Windows refuses briefly while a virus scanner or game has it open."""
    for seconds in _RETRY_SECONDS:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(seconds)
    draft.replace(path)
