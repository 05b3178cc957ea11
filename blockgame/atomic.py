"""Writing a file so that a crash or a full disk leaves the old content or the new, never a mix.

The content goes into a hidden draft, which then takes the file's place. A killed game leaves its draft behind.
To tell those from drafts in use, writers hold a shared lock on the folder, which the system frees when they die.
"""

import contextlib
import errno
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

_DRAFT = re.compile(r"\.blockgame-[0-9a-f]{32}\.tmp")
_FIRST_RELEASE_DRAFT = re.compile(r"\.[0-9a-f]{32}\.tmp")
"""That release takes no lock."""
_ABANDONED_AFTER_SECONDS = 3600
"""Where no lock can tell, a draft's age does."""
_LOCK_SECONDS = 5
_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.2)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file's content. Raises OSError, and then leaves `path` as it was."""
    path = path.resolve()  # write through a link, rather than replace it
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_abandoned_drafts(path.parent)
    with _locked(path.parent, alone=False):
        _write_through_draft(path, content)


@contextlib.contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Keep other games waiting while this one reads `path`, changes it and writes it back. Raises OSError."""
    import filelock  # slow to import, and not needed to start

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with filelock.FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
            yield
    except filelock.Timeout:
        raise TimeoutError(errno.ETIMEDOUT, "another game is writing it") from None


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the drafts of killed games. What cannot be removed now is left for the next time."""
    try:
        drafts = [path for path in folder.iterdir() if _is_draft(path.name)]
    except OSError:
        return
    if not drafts:
        return
    with _locked(folder, alone=True) as nobody_writes:
        for draft in drafts:
            with contextlib.suppress(OSError):
                writer_is_gone = nobody_writes and _DRAFT.fullmatch(draft.name)
                if writer_is_gone or time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    draft.unlink()


def _is_draft(name: str) -> bool:
    return bool(_DRAFT.fullmatch(name) or _FIRST_RELEASE_DRAFT.fullmatch(name))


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
    """Windows refuses while a virus scanner or a second game has the file open, which is never for long."""
    for seconds in _RETRY_SECONDS:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(seconds)
    draft.replace(path)


@contextlib.contextmanager
def _locked(folder: Path, *, alone: bool) -> Iterator[bool]:
    """Gives whether the lock was had. Only a writer waits for it. Windows and some network drives have none to give."""
    with contextlib.ExitStack() as cleanup:
        locked = False
        if sys.platform != "win32":
            import fcntl

            with contextlib.suppress(OSError):
                handle = os.open(folder, os.O_RDONLY)
                cleanup.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
                locked = True
        yield locked
