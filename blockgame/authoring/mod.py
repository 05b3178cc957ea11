"""A mod: a ruleset, or a folder of them, read and checked together with every file that it needs."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from .. import paths
from ..config.problems import Invalid, Problem, RulesetError, printable, quoted
from ..language import tr
from ..loader import catalog
from ..loader.campaign.reading import find_campaign
from ..loader.campaign.stacks import checked_campaign
from ..loader.spec import Header
from .art_files import MIB
from .lint import inspect
from .mod_files import NotInFolder, needed_files, rulesets_named_in
from .mod_zip import MOST_MEBIBYTES, too_large, zipped

_ABOUT_FILES = ("art", "tile")
"""The warnings that say that a file is left out."""


@dataclass(frozen=True)
class Mod:
    title: str
    header: Header
    """The header of the main ruleset. A pack or a campaign has an empty one."""
    files: dict[PurePosixPath, bytes]
    """The content of each file, by its path from the mod's folder. The main ruleset comes first."""
    warnings: list[Problem]
    """The problems of the art that is left out."""


def read_mod(source: Path, unsaved: Mapping[Path, str] = {}) -> Mod:
    """Read the ruleset or the folder at an absolute path. Raises Invalid or RulesetError."""
    is_pack = source not in unsaved and catalog.exists(source) and source.is_dir()
    folder = source if is_pack else source.parent
    listed = catalog.rulesets_in(source) if is_pack else [source]
    if not listed:
        raise Invalid(tr("the folder {name} holds no .toml file", name=source.name))
    if not is_pack and not catalog.is_path(source.name):
        raise Invalid(tr("{name} is not a ruleset; a ruleset's name ends in .toml", name=source.name))
    needed = needed_files(listed, folder, unsaved)
    checked = _check(needed, listed, unsaved)
    title, header = (source.name, Header()) if is_pack else (checked[0].title, checked[0].header)
    warnings = list(dict.fromkeys(problem for one in checked for problem in one.warnings))
    return Mod(title, header, _contents(needed, folder, unsaved), warnings)


def pack(source: Path, unsaved: Mapping[Path, str] = {}) -> tuple[bytes, Mod]:
    """Zip a mod, with its files as they are. Raises Invalid or RulesetError."""
    mod = read_mod(source, unsaved)
    is_ruleset = PurePosixPath(source.name) in mod.files
    folder = source.parent if is_ruleset else source
    for path in (folder / name for name in mod.files if catalog.is_path(name.name)):
        for name in rulesets_named_in(path, unsaved.get(path)):
            if not catalog.is_path(name) and not paths.is_bundled(catalog.find(name, path)):
                message = tr(
                    "it needs {name}, which only you have; put that file in the mod's folder, and name it by its path",
                    name=quoted(name),
                )
                raise NotInFolder(message)
    top = source.stem if is_ruleset else source.name
    return zipped({top / name: content for name, content in mod.files.items()}), mod


def _check(needed: list[Path], listed: list[Path], unsaved: Mapping[Path, str]) -> list[Mod]:
    """Load the rulesets and campaigns, and describe each one, without its files. Raises RulesetError.

    A file that another extends need not load by itself, unless it is `listed` in the menu.
    """
    checked = []
    underneath: set[Path | None] = set()
    for path in needed:
        if not catalog.is_path(path.name) or (path not in listed and catalog.identity(path) in underneath):
            continue
        if path not in unsaved and find_campaign(str(path)):
            checked.append(Mod(printable(checked_campaign(path).title), Header(), {}, []))
            continue
        loaded = inspect([str(path)], unsaved=unsaved)
        if loaded.errors:
            raise RulesetError(loaded.errors)
        layer = loaded.stack.named[0]
        warnings = [problem for problem in loaded.problems if problem.warning in _ABOUT_FILES]
        checked.append(Mod(printable(layer.title), layer.header, {}, warnings))
        underneath.update(map(catalog.identity, loaded.stack.files))
    return checked


def _contents(needed: list[Path], folder: Path, unsaved: Mapping[Path, str]) -> dict[PurePosixPath, bytes]:
    files = {}
    room = MOST_MEBIBYTES * MIB
    for path in dict.fromkeys(needed):
        try:
            if path not in unsaved and path.stat().st_size > room:
                raise too_large()
            content = unsaved[path].encode(errors="replace") if path in unsaved else path.read_bytes()
        except OSError as error:
            raise Invalid(tr("{path} cannot be read: {reason}", path=path, reason=error.strerror)) from None
        room -= len(content)
        files[PurePosixPath(path.relative_to(folder).as_posix())] = content
    return files
