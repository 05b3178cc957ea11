"""Helpers for detecting damage in any stored file, and for keeping a copy of it."""

import itertools
from pathlib import Path

from ..atomic import write_atomically


def differ_by_one_bit(one: int, other: int) -> bool:
    return (one ^ other).bit_count() == 1


def keep_copy(path: Path, content: bytes) -> Path:
    """Keep a damaged file's content beside it, under a new name, which is returned. Raises OSError."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    write_atomically(aside, content)
    return aside
