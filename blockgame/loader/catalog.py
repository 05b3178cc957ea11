"""Finding ruleset files by name."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from .. import paths
from ..config.notation import lookalike_error
from ..config.problems import Invalid, closest, quoted
from ..language import tr

_MAX_NAME_LENGTH = 4000
_ALIKE = 0.7
_MOD_ENDING = ".mod"
"""A ruleset that was installed with other files is kept as NAME.mod/NAME.toml. Its name is only NAME."""
_LISTED_NAME = re.compile(r"([^./\\:][^/\\:]*/)?[^./\\:][^/\\:]*")
"""Matches "file" or "folder/file", unless it is hidden or could lead out of the rulesets folder."""
# Notepad and TextEdit add an ending of their own, which the file manager then hides.
_EXTRA_ENDING = re.compile(r"(?P<proper>.+?\.toml)(?P<extra>(\.\w+)+)", re.IGNORECASE)


@cache
def bundled_files() -> dict[str, Path]:
    files = sorted(paths.BUNDLED_RULESETS.rglob("*.toml"))
    return {path.stem: path for path in files if path.parent != paths.BUNDLED_CAMPAIGNS}


def bundled_campaigns() -> dict[str, Path]:
    return {path.stem: path for path in rulesets_in(paths.BUNDLED_CAMPAIGNS)}


def user_files() -> dict[str, Path]:
    """The player's own rulesets, by name. One in a folder is named folder/file."""
    return dict(_named_files(paths.user_rulesets()))


def user_folders() -> list[Path]:
    """The player's rulesets folder, and its subfolders."""
    return [paths.user_rulesets(), *_folders_in(paths.user_rulesets())]


def mod_folder(name: str) -> Path:
    """The folder for the files of an installed ruleset that needs more than one."""
    return paths.user_rulesets() / f"{name}{_MOD_ENDING}"


def main_file(folder: Path) -> Path | None:
    """The ruleset that a mod's folder is named after. None for any other folder."""
    if folder.suffix != _MOD_ENDING:
        return None
    return next((path for path in rulesets_in(folder) if path.stem == folder.stem), None)


def rulesets_in(folder: Path) -> list[Path]:
    return list(filter(_is_ruleset, _listing(folder)))


def pack_folder(path: Path) -> Path | None:
    """The folder of the pack, such as a set of puzzles, that a ruleset belongs to. None if it is in no pack."""
    is_in_pack = path.parent.parent in (paths.user_rulesets(), paths.BUNDLED_RULESETS / "puzzles")
    return path.parent if is_in_pack and not main_file(path.parent) else None


def misnamed_files(folder: Path) -> dict[str, Path]:
    """Files with an extra ending, such as mine.toml.txt, by file name. A backup beside a real mine.toml is left out."""
    misnamed = {}
    for path in _listing(folder):
        match = _EXTRA_ENDING.fullmatch(path.name)
        if match and not _is_ruleset(path) and not exists(folder / match["proper"]):
            misnamed[_as_text(path.name)] = path
    return misnamed


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml")


def from_anywhere(name: str) -> str:
    """The name of a ruleset with a relative path made absolute, so that it works in any working folder."""
    return str(Path(name).absolute()) if is_path(name) else name


def find(name: str, referrer: Path | None = None) -> Path:
    """The file that `name` means on the command line, or in the `extends` of `referrer`."""
    if "\0" in name or len(name) > _MAX_NAME_LENGTH:
        raise Invalid(tr("{name} cannot be the name of a file", name=quoted(name)))
    beside = referrer.parent if referrer else Path()
    if is_path(name):
        path = beside / name
        if not exists(path):
            refuse_misnamed(path)
        return path
    sees_own = not (referrer and paths.is_bundled(referrer))
    for path in _candidates(name, sees_own):
        if identity(path) != identity(referrer):
            return path
    if name.strip():
        refuse_misnamed(beside / f"{name}.toml")
        refuse_misnamed(beside / name)
    raise Invalid(
        tr("there is no ruleset named {name}; {advice}", name=quoted(name), advice=_advice(name, beside, sees_own))
    )


def as_seen_from(referrer: Path, name: str) -> str:
    """Resolve a ruleset name that is written in the file `referrer`. Raises Invalid.

    Returns the name itself if the command line would find the same file by it. Otherwise returns an absolute path.
    """
    path = find(name, referrer)
    if not is_path(name) and find(name) == path:
        return name
    return str(path.absolute())


def refuse_misnamed(wanted: Path) -> None:
    """Raises Invalid if the wanted file exists with an extra ending, such as mine.toml.txt."""
    folders = [wanted.parent, paths.user_rulesets()] if wanted.parent == Path() else [wanted.parent]
    for folder in folders:
        for path in _listing(folder):
            match = _EXTRA_ENDING.fullmatch(path.name)
            if not match or exists(folder / match["proper"]):
                continue
            if wanted.name.casefold() in (match["proper"].casefold(), _as_text(path.name).casefold()):
                raise Invalid(
                    tr(
                        "{name} has the extra ending {extra}, which a file manager may hide; rename it to {proper}",
                        name=quoted(path.name),
                        extra=quoted(match["extra"]),
                        proper=quoted(match["proper"]),
                    )
                )


def identity(path: Path | None) -> Path | None:
    """A value that is equal for every path to one file."""
    try:
        return path and path.resolve()
    except (OSError, RuntimeError):  # a loop of links, which reading will report
        return path


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _candidates(name: str, sees_own: bool) -> Iterator[Path]:
    """The files that a name without a path may mean, in any letter case. The best match comes first."""
    folded = _as_text(name).strip().casefold()
    if sees_own:
        folder = paths.user_rulesets()
        listed = _own_by_folded_name(folder, _changed_at(folder)).get(folded, [])
        own = sorted(listed, key=lambda path: path.stem != name)
        # A folder's time is coarse, so a file made a moment ago may not be listed yet.
        if _LISTED_NAME.fullmatch(name):
            own += [folder / f"{name}.toml", mod_folder(name) / f"{name}.toml"]
        yield from filter(os.path.lexists, own)
    if folded in bundled_files():
        yield bundled_files()[folded]


@lru_cache(maxsize=1)
def _own_by_folded_name(folder: Path, changed_at: int | None) -> dict[str, list[Path]]:
    """The player's files by name. The result is cached until `changed_at` differs, because every `extends` needs it."""
    index: dict[str, list[Path]] = {}
    for name, path in _named_files(folder):
        index.setdefault(name.casefold(), []).append(path)
    return index


def _named_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for path in rulesets_in(folder):
        yield _as_text(path.stem), path
    for pack in _folders_in(folder):
        if main := main_file(pack):
            # A file of the player's own keeps the short name, and the mod is then listed by its folder too.
            is_taken = exists(folder / main.name)
            yield _as_text(f"{pack.name}/{main.stem}" if is_taken else main.stem), main
            continue
        for path in rulesets_in(pack):
            yield _as_text(f"{pack.name}/{path.stem}"), path


def _folders_in(folder: Path) -> list[Path]:
    return [path for path in _listing(folder) if not is_path(path.name) and os.path.isdir(path)]  # noqa: PTH112


def _changed_at(folder: Path) -> int | None:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return None


def _listing(folder: Path) -> list[Path]:
    try:
        # Editors and file managers leave hidden lock and sidecar files beside the real ones.
        return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=str)
    except OSError:
        return []


def _is_ruleset(path: Path) -> bool:
    return is_path(path.name) and not is_path(path.stem)


def _as_text(file_name: str) -> str:
    """A file's name as valid text. It may hold bytes that are not UTF-8, which the settings could not store."""
    return file_name.encode("utf-8", "backslashreplace").decode()


def _advice(name: str, beside: Path, sees_own: bool) -> str:
    if "/" in name or "\\" in name or "." in name.strip(".") or exists(beside / f"{name}.toml"):
        return tr("a file is named by a path that ends in .toml")
    known = user_files() | bundled_files() if sees_own else bundled_files()
    if match := closest(unicodedata.normalize("NFKC", name), (other for other in known if other != name), _ALIKE):
        return tr("did you mean {match}?", match=quoted(match))
    return lookalike_error(name) or tr("`blockgame list` shows them, and a file's name ends in .toml")
