"""Telling whether a file that a ruleset names is in the ruleset's own folder.

A ruleset may come from a stranger. Whatever it names outside its folder may be private, so such a file is never
copied, embedded or quoted.
"""

import os
import stat
from pathlib import Path

from ..engine.rules.theme import ArtFile
from .spec import EMBEDDED_IMAGE

OUTSIDE_IMAGE = "outside:"
"""A prefix for the path in a loaded `theme.tile`. It means that the image may be drawn, but never shared."""
_MOST_PARTS = 100
"""The most parts that a path may have. The time to follow its links grows with the square of their number."""


def can_be_followed(path: Path) -> bool:
    return "\0" not in str(path) and len(path.parts) <= _MOST_PARTS


def is_inside(path: Path, folder: Path) -> bool:
    """Whether `path` is in `folder` or below it, both as it is written and after following links."""
    if not can_be_followed(path):
        return False
    # The written path is judged first: on Windows, merely following a network path contacts that machine.
    as_written = Path(os.path.normpath(path.absolute())).is_relative_to(os.path.normpath(folder.absolute()))
    return as_written and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def portable_name(file: ArtFile) -> str:
    """The name of an art file with forward slashes, so that a mod from Windows works on every system."""
    return file.written.replace("\\", "/")


def located_art(file: ArtFile, named_in: Path | None) -> ArtFile:
    """An art file with its path and stamp. `named_in` is the ruleset that names it, or None for --set and options."""
    if named_in is None or file.path:  # a built-in picture has its path from the start
        return file
    folder = named_in.parent.absolute()
    path = folder / portable_name(file)
    if not is_inside(path, folder):
        return file
    try:
        status = path.stat()
    except OSError:
        return ArtFile(file.written, str(path))
    stamp = status.st_mtime_ns, status.st_size
    return ArtFile(file.written, str(path), stamp if stat.S_ISREG(status.st_mode) else ())


def located_tile(tile: str, named_in: Path | None) -> str:
    """A `theme.tile` as the rules keep it. `named_in` is the file that gives it, or None for --set and options."""
    if tile.startswith(EMBEDDED_IMAGE):
        return tile
    folder = (named_in.parent if named_in else Path()).absolute()
    is_own = named_in is not None and is_inside(folder / tile, folder)
    return f"{'' if is_own else OUTSIDE_IMAGE}{folder / tile}"


def tile_file(tile: str | None) -> Path | None:
    """The file of a loaded `theme.tile`. None if there is no image, or the ruleset holds it as text."""
    if not tile or tile.startswith(EMBEDDED_IMAGE):
        return None
    return Path(tile.removeprefix(OUTSIDE_IMAGE))
