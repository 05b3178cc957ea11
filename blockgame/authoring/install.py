"""Installs a ruleset or a mod that someone has shared into the player's own folder, and uninstalls one."""

import itertools
import os
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from .. import paths
from ..atomic import change_folder_atomically, write_atomically
from ..config.problems import Invalid, Problem, RulesetError, printable, quoted, suggestion
from ..language import tr
from ..loader import catalog
from ..loader.campaign.reading import find_campaign
from ..loader.layers import read_header
from ..loader.spec import Header
from .installed import Installed, files_under
from .mod import Mod, read_mod
from .mod_files import is_named_by_path, needed_files
from .mod_zip import is_zip, unzip

_LONGEST_STEM = 60
_MOST_RULESETS_TRIED = 20


class InstallError(Exception):
    """A ruleset cannot be installed or uninstalled. The message names the file and the cause."""


@dataclass(frozen=True)
class Parcel:
    """A mod that has been checked, and the place to which it is ready to be written."""

    mod: Mod
    target: Path
    """The main ruleset's path once it is installed; or, for a pack, the folder's."""
    folder: Path
    """The folder that takes the mod's files."""
    replaced: Path | None = None
    """An installed ruleset with the same name at another path. Installing removes it."""

    @property
    def files(self) -> dict[Path, bytes]:
        """The content of each file to install, by destination."""
        return {self.folder / name: content for name, content in self.mod.files.items()}

    @property
    def present(self) -> Header | None:
        """The header of the installed version, if any. One by another author is another mod, and so is not that."""
        old, new = read_header(self.replaced or self.target), self.mod.header
        return old if old and (old.author or old.name) == (new.author or new.name) else None

    @property
    def is_upgrade(self) -> bool:
        old = self.present
        return old is not None and _numbers(old.version) < _numbers(self.mod.header.version)

    @property
    def clashes(self) -> list[Path]:
        """The files that must not be overwritten without asking. An upgrade may take those that nobody has edited."""
        files = self.files | ({self.replaced: self.files[self.target]} if self.replaced else {})
        differing = [path for path, content in files.items() if os.path.lexists(path) and not _holds(path, content)]
        return list(itertools.filterfalse(Installed().is_untouched, differing)) if self.is_upgrade else differing

    def objection(self) -> str:
        """Say why `clashes` is not empty."""
        old, new = self.present, self.mod.header
        name = printable(self.clashes[0].name)
        if self.is_upgrade and Installed().lists(self.clashes[0]):
            return tr("You have edited {name}.", name=name)
        if old and new.version and _numbers(old.version) > _numbers(new.version):
            versions = {"old": printable(old.version), "new": printable(new.version)}
            return tr("You have version {old}, and this is the older {new}.", **versions)
        return tr("You already have a different {name}.", name=name)

    def install(self) -> None:
        """Write the files. A mod's folder gets all of them or none. This overwrites, so ask about `clashes` first."""
        installed = Installed()
        files = self.files
        is_mods_own = catalog.main_file(self.folder) == self.target
        unused = [path for path in (files_under(self.folder) if is_mods_own else ()) if path not in files]
        removed = list(filter(installed.is_untouched, unused))
        try:
            if self.folder == paths.user_rulesets():
                for path, content in reversed(files.items()):  # the main ruleset goes last
                    if not _holds(path, content):
                        write_atomically(path, content)
            else:
                change_folder_atomically(self.folder, files, removed)
            if self.replaced:
                self.replaced.unlink(missing_ok=True)
                removed.append(self.replaced)
        except OSError as error:
            reason = error.strerror or error
            raise InstallError(tr("{path} cannot be written: {reason}", path=self.target, reason=reason)) from None
        installed.record(files, removed)


def unpack(source: Path) -> Parcel:
    """Check a ruleset, a folder or a zip for installing, but install nothing. Raises RulesetError or InstallError."""
    source = Path(os.path.normpath(source.absolute()))
    if source.name.startswith("."):
        raise InstallError(
            tr("{name} would be hidden; give it a name that does not begin with a dot", name=source.name)
        )
    try:
        if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
            return _unpack_folder(source)
        return _unpack_zip(source) if is_zip(source) else _unpack_file(source)
    except Invalid as error:
        raise InstallError(str(error)) from None


def uninstall(name: str, *, force: bool = False) -> Path:
    """Remove an installed ruleset, mod or pack, and return where it was. Records stay. Raises InstallError.

    Without `force`, nothing is removed if the player has edited or added a file.
    """
    places = {folder.name: folder for folder in catalog.user_folders()[1:] if not catalog.main_file(folder)}
    places |= {
        own: path.parent if catalog.main_file(path.parent) else path for own, path in catalog.user_files().items()
    }
    place = places.get(name) or next((path for own, path in places.items() if own.casefold() == name.casefold()), None)
    if place is None:
        raise InstallError(
            tr("you have no ruleset {name}; {advice}", name=quoted(name), advice=suggestion(name, places))
        )
    installed = Installed()
    is_folder = place.is_dir() and not place.is_symlink()
    files = files_under(place) if is_folder else [place]
    if not force and (own := next(itertools.filterfalse(installed.is_untouched, files), None)):
        raise InstallError(tr("you have edited or added {path}; --force removes it all the same", path=own))
    try:
        if is_folder:
            shutil.rmtree(place)
        else:
            place.unlink()
    except OSError as error:
        raise InstallError(tr("{path} cannot be removed: {reason}", path=place, reason=error.strerror)) from None
    installed.record({}, files)
    return place


def free_path(name: str) -> Path:
    """Return an unused path for a ruleset in the player's folder, whose name does not hide another ruleset."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:_LONGEST_STEM] or "ruleset"
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    files = (paths.user_rulesets() / f"{stem}.toml" for stem in stems if stem not in catalog.bundled_files())
    return next(
        path for path in files if not catalog.exists(path) and not catalog.main_file(catalog.mod_folder(path.stem))
    )


def _unpack_file(source: Path, *, wants_folder: bool = False) -> Parcel:
    """Prepare one ruleset to install. If it needs other files it gets its own folder, so mods never share a file."""
    mod = read_mod(source)
    alone = paths.user_rulesets() / source.name
    in_folder = catalog.mod_folder(source.stem) / source.name
    target, other = (in_folder, alone) if wants_folder or len(mod.files) > 1 else (alone, in_folder)
    replaced = other if catalog.exists(other) else None
    if replaced and is_named_by_path(replaced):  # another file names this path, so update it where it is
        target, replaced = replaced, None
    return Parcel(mod, target, target.parent, replaced)


def _unpack_folder(source: Path) -> Parcel:
    """Prepare a pack; or a mod, if the folder has the name of a ruleset in it that needs other files."""
    main = _main_ruleset(source)
    if main and main.stem == source.name.removesuffix(".mod") and len(needed_files([main], source)) > 1:
        return _unpack_file(main)
    target = paths.user_rulesets() / source.name
    return Parcel(read_mod(source), target, target)


def _unpack_zip(source: Path) -> Parcel:
    with tempfile.TemporaryDirectory() as temporary:
        top = Path(temporary).resolve() / source.stem

        def in_the_zip(text: str) -> str:
            return text.replace(str(top), str(source))

        def relocated(problems: list[Problem]) -> list[Problem]:
            return [replace(one, file=in_the_zip(one.file), message=in_the_zip(one.message)) for one in problems]

        try:
            folder = unzip(source, top)
            main = _main_ruleset(folder)
            parcel = _unpack_file(main, wants_folder=True) if main else _unpack_folder(folder)
        except RulesetError as error:
            raise RulesetError(relocated(list(error.problems))) from None
        except Invalid as error:
            raise Invalid(printable(in_the_zip(str(error)))) from None
        return replace(parcel, mod=replace(parcel.mod, warnings=relocated(parcel.mod.warnings)))


def _main_ruleset(folder: Path) -> Path | None:
    """The ruleset that needs all the others in a folder. None if there is none, as in a pack or a campaign."""
    rulesets = sorted(catalog.rulesets_in(folder), key=lambda path: path.stem != folder.name)
    for path in rulesets[:_MOST_RULESETS_TRIED]:
        if set(needed_files([path], folder)) >= set(rulesets) and not find_campaign(str(path)):
            return path
    return None


def _numbers(version: str) -> list[tuple[int, str]]:
    """A version's numbers, in a form that sorts 1.9 before 1.10."""
    digits = (number.lstrip("0") for number in re.findall("[0-9]+", version))
    return [(len(number), number) for number in digits]


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.is_file() and path.read_bytes() == content
    except OSError:
        return False
