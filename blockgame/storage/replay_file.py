"""Replays on disk. A finished one is a gzipped JSON object, and one that was cut short is a journal."""

import contextlib
import gzip
import json
import re
import uuid
import zlib
from datetime import datetime
from pathlib import Path

from ..atomic import write_atomically
from ..config.problems import Invalid, RulesetError
from ..language import tr
from . import StorageError
from .journal import MAX_BYTES, TOO_LARGE, read_journal
from .replay import Replay
from .replay_layout import from_data, to_data


def new_replay_path(folder: Path, title: str) -> Path:
    slug = re.sub(r"\W+", "-", title.lower())[:40].strip("-") or "game"
    return folder / f"{datetime.now():%Y%m%d-%H%M%S}-{slug}-{uuid.uuid4().hex[:6]}.replay"


def save_replay(replay: Replay, folder: Path) -> Path:
    """Write a replay under a new name, and return its path. Raises StorageError."""
    path = new_replay_path(folder, replay.rules.name)
    write_replay(replay, path)
    return path


def write_replay(replay: Replay, path: Path) -> None:
    raw = json.dumps(to_data(replay)).encode()
    if len(raw) > MAX_BYTES:
        raise StorageError(tr("The replay was not saved: the game is too long for one."))
    try:
        write_atomically(path, gzip.compress(raw))
    except OSError as error:
        raise StorageError(
            tr("The replay was not saved in {parent}: {reason}", parent=path.parent, reason=error.strerror)
        ) from None


def load_replay(path: Path) -> Replay:
    """Read a replay file. Raises StorageError, with a message that names the file."""
    try:
        return from_data(_read(path))
    except OSError as error:
        raise StorageError(f"{path}: cannot be read: {error.strerror}") from None
    except Invalid as error:
        raise StorageError(f"{path}: {error}") from None
    except RulesetError as error:
        raise StorageError(f"{path}: the replay is damaged: {error.problems[0].headline}") from None


def _read(path: Path) -> object:
    if not path.is_file():
        raise Invalid("there is no such file")
    if path.stat().st_size > MAX_BYTES:
        raise Invalid(TOO_LARGE)
    try:
        with gzip.open(path) as file:
            raw = file.read(MAX_BYTES + 1)
    except (EOFError, zlib.error):
        raise Invalid("the replay is cut short or damaged") from None
    except gzip.BadGzipFile:
        return _read_unfinished(path)
    if len(raw) > MAX_BYTES:
        raise Invalid(TOO_LARGE)
    with contextlib.suppress(ValueError, RecursionError):
        return json.loads(raw)
    return None


def _read_unfinished(path: Path) -> object:
    with contextlib.suppress(Invalid):
        journal = read_journal(path.read_bytes())
        if not journal.damage:
            return journal.replay
    raise Invalid("this is not a blockgame replay, or it is damaged")
