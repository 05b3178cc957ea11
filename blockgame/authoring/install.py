"""Installs a ruleset that someone has shared into the player's own folder."""

import itertools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from .. import paths
from ..atomic import write_atomically
from ..config.problems import Invalid, RulesetError, printable
from ..config.source import MAX_BYTES
from ..language import tr
from ..loader import catalog
from ..loader.campaign.reading import find_campaign
from ..loader.campaign.stacks import checked_campaign
from .lint import inspect
from .mod_files import is_named_by_path, needed_files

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
    """The content of each file to install, by destination: the rulesets, and the images that they name."""
    replaced: Path | None = None
    """An installed ruleset with the same name at another path. Installing removes it."""

    @property
    def clashes(self) -> list[Path]:
        """The player's existing files whose content installing would overwrite or remove."""
        files = self.files | ({self.replaced: self.files[self.target]} if self.replaced else {})
        return [path for path, content in files.items() if os.path.lexists(path) and not _holds(path, content)]

    def install(self) -> None:
        """Write the files. This overwrites, so ask about `clashes` first."""
        try:
            for path, content in self.files.items():
                if not _holds(path, content):
                    write_atomically(path, content)
            if self.replaced:
                path = self.replaced
                path.unlink(missing_ok=True)
        except OSError as error:
            raise InstallError(tr("{path} cannot be written: {reason}", path=path, reason=error.strerror)) from None


def unpack(source: Path) -> Parcel:
    """Check a ruleset, or a folder of them, for installing, but write nothing. Raises RulesetError or InstallError."""
    source = Path(os.path.normpath(source.absolute()))
    if source.name.startswith("."):
        raise InstallError(
            tr("{name} would be hidden; give it a name that does not begin with a dot", name=source.name)
        )
    try:
        # Path.is_dir raises for a name that is too long.
        return _unpack_folder(source) if os.path.isdir(source) else _unpack_file(source)  # noqa: PTH112
    except Invalid as error:
        raise InstallError(str(error)) from None


def free_path(name: str) -> Path:
    """Return an unused path for a ruleset in the player's folder, whose name does not hide another ruleset."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:_LONGEST_STEM] or "ruleset"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    files = (paths.user_rulesets() / f"{stem}.toml" for stem in stems if stem not in catalog.bundled_files())
    return next(
        path for path in files if not catalog.exists(path) and not catalog.main_file(catalog.mod_folder(path.stem))
    )


def _unpack_file(source: Path) -> Parcel:
    """Prepare one ruleset to install. If it needs other files it gets its own folder, so mods never share a file."""
    if not catalog.is_path(source.name):
        raise Invalid(tr("{name} is not a ruleset; a ruleset's name ends in .toml", name=source.name))
    needed = needed_files([source], source.parent)
    title = _check(needed, [source])
    alone = paths.user_rulesets() / source.name
    in_folder = catalog.mod_folder(source.stem) / source.name
    target, other = (alone, in_folder) if len(needed) == 1 else (in_folder, alone)
    replaced = other if catalog.exists(other) else None
    if replaced and is_named_by_path(replaced):  # another file names this path, so update it where it is
        target, replaced = replaced, None
    return Parcel(title, target, _contents(needed, source.parent, target.parent), replaced)


def _unpack_folder(source: Path) -> Parcel:
    rulesets = catalog.rulesets_in(source)
    if not rulesets:
        raise Invalid(tr("the folder {name} holds no .toml file", name=source.name))
    needed = needed_files(rulesets, source)
    _check(needed, rulesets)
    target = paths.user_rulesets() / source.name
    return Parcel(source.name, target, _contents(needed, source, target))


def _check(needed: list[Path], listed: list[Path]) -> str:
    """Load the rulesets and campaigns, and return the first one's title. Raises RulesetError.

    A file that another extends need not load by itself, unless it is `listed` in the menu.
    """
    titles = []
    underneath: set[Path | None] = set()
    for path in needed:
        if not catalog.is_path(path.name) or (path not in listed and catalog.identity(path) in underneath):
            continue
        if find_campaign(str(path)):
            titles.append(printable(checked_campaign(path).title))
            continue
        loaded = inspect([str(path)])
        if loaded.errors:
            raise RulesetError(loaded.errors)
        titles.append(loaded.rules.name)
        underneath.update(map(catalog.identity, loaded.stack.files))
    return titles[0]


def _contents(needed: list[Path], source: Path, target: Path) -> dict[Path, bytes]:
    """Read the files to install, by destination. Their relative layout is kept, so paths between them still work."""
    files = {}
    for path in needed:
        try:
            if path.stat().st_size > _LARGEST_FILE:
                raise Invalid(tr("{name} is past the limit of 8 MiB", name=path.name))
            files[target / path.relative_to(source)] = path.read_bytes()
        except OSError as error:
            raise Invalid(tr("{path} cannot be read: {reason}", path=path, reason=error.strerror)) from None
    return files


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.is_file() and path.read_bytes() == content
    except OSError:
        return False
