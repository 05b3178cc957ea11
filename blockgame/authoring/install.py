"""Putting a ruleset that someone has passed on into the player's own folder."""

import itertools
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .. import paths
from ..atomic import write_atomically
from ..config.problems import RulesetError, printable
from ..config.source import MAX_BYTES
from ..loader import catalog
from ..loader.build import Loaded
from ..loader.campaign.reading import find_campaign
from ..loader.campaign.stacks import checked_campaign
from .lint import inspect

_MOST_FILES_IN_A_PACK = 500
_LONGEST_STEM = 60
_LARGEST_FILE = 8 * MAX_BYTES


class InstallError(Exception):
    """A ruleset cannot be installed. The message names the file and the cause."""


@dataclass(frozen=True)
class Parcel:
    """Files that have been checked, and are ready to be written."""

    title: str
    target: Path
    files: dict[Path, bytes]
    """By where they go: the rulesets, and the images and other files that they name."""

    @property
    def clashes(self) -> list[Path]:
        """The player's files that would be lost."""
        return [path for path, content in self.files.items() if os.path.lexists(path) and not _holds(path, content)]

    def install(self) -> None:
        """Write the files. This overwrites, so ask about `clashes` first."""
        for path, content in self.files.items():
            try:
                if not _holds(path, content):
                    write_atomically(path, content)
            except OSError as error:
                raise InstallError(f"{path} cannot be written: {error.strerror}") from None


def unpack(source: Path) -> Parcel:
    """Check a ruleset, or a folder of them, and write nothing. Raises RulesetError or InstallError."""
    source = Path(os.path.normpath(source.absolute()))
    if source.name.startswith("."):
        raise InstallError(f"{source.name} would be hidden; give it a name that does not begin with a dot")
    target = paths.user_rulesets() / source.name
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return _unpack_folder(source, target)
    if not catalog.is_path(source.name):
        raise InstallError(f"{source.name} is not a ruleset; a ruleset's name ends in .toml")
    title, needed = _checked(source)
    return Parcel(title, target, _files(needed, source.parent, target.parent))


def free_path(name: str) -> Path:
    """A path in the player's folder that no file has, and whose name hides no bundled ruleset."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:_LONGEST_STEM] or "ruleset"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    files = (paths.user_rulesets() / f"{stem}.toml" for stem in stems if stem not in catalog.bundled_files())
    return next(path for path in files if not catalog.exists(path))


def _unpack_folder(source: Path, target: Path) -> Parcel:
    rulesets = catalog.rulesets_in(source)
    if not rulesets:
        raise InstallError(f"the folder {source.name} holds no .toml file")
    if len(rulesets) > _MOST_FILES_IN_A_PACK:
        raise InstallError(f"the folder {source.name} holds more rulesets than the limit of {_MOST_FILES_IN_A_PACK}")
    files: dict[Path, bytes] = {}
    for path in rulesets:
        _, needed = _checked(path)
        files |= _files(needed, source, target)
    return Parcel(source.name, target, files)


def _checked(path: Path) -> tuple[str, list[Path]]:
    """The title of a ruleset or a campaign, and the files that it needs. Raises RulesetError."""
    if find_campaign(str(path)):
        campaign = checked_campaign(path)
        names = [*campaign.spec.games, *(name for step in campaign.steps.values() for name in step.spec.play)]
        return printable(campaign.title), [path, *_needed_files(_by_path(path, names))]
    return _loaded(path).rules.name, _needed_files([path])


def _loaded(path: Path) -> Loaded:
    loaded = inspect([str(path)])
    if loaded.errors:
        raise RulesetError(loaded.errors)
    return loaded


def _files(needed: list[Path], source: Path, target: Path) -> dict[Path, bytes]:
    """The files to install. Each keeps its place beside the others, so the paths between them still hold."""
    files = {}
    for written in needed:
        path = Path(os.path.normpath(written))
        if not path.is_relative_to(source):
            raise InstallError(f"it needs {path}, which is outside its folder; `blockgame export` makes one file of it")
        try:
            if path.stat().st_size > _LARGEST_FILE:
                raise InstallError(f"{path.name} is past the limit of 8 MiB")
            files[target / path.relative_to(source)] = path.read_bytes()
        except OSError as error:
            raise InstallError(f"{path} cannot be read: {error.strerror}") from None
    return files


def _needed_files(rulesets: list[Path]) -> list[Path]:
    """Some rulesets, the ones that their options choose among, and all that those name by a path."""
    needed = []
    waiting = list(rulesets)
    seen = set()
    while waiting:
        path = waiting.pop(0)
        if catalog.identity(path) in seen:
            continue
        seen.add(catalog.identity(path))
        if len(seen) > _MOST_FILES_IN_A_PACK:
            raise InstallError(f"it names more rulesets than the limit of {_MOST_FILES_IN_A_PACK}")
        loaded = _loaded(path)
        files = _files_under(loaded)
        needed += files
        for layer in loaded.stack.layers:
            if layer.path and layer.path in files:
                names = [name for option in layer.header.options.values() for name in option.layers.values()]
                waiting += _by_path(layer.path, names)
    return needed


def _by_path(referrer: Path, names: Iterable[str]) -> list[Path]:
    """What a file names by a bare name is in place already."""
    return [referrer.parent / name for name in names if catalog.is_path(name)]


def _files_under(loaded: Loaded) -> list[Path]:
    """A ruleset, what it extends by a path, and their images."""
    top = loaded.stack.named[0].path
    assert top
    needed = [top]
    for layer in reversed(loaded.stack.layers):
        if layer.path not in needed:
            continue
        assert layer.path
        beside = layer.path.parent
        needed += _by_path(layer.path, layer.header.extends)
        tile = layer.values.get("theme", {}).get("tile")
        if tile and os.path.isfile(beside / tile):  # noqa: PTH113 (an embedded image is too long for a name)
            needed.append(beside / tile)
    return needed


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.is_file() and path.read_bytes() == content
    except OSError:
        return False
