"""Finding ruleset files by name."""

import unicodedata
from functools import cache
from pathlib import Path

from .. import paths
from ..config.problems import Invalid, closest, quoted


@cache
def bundled_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(paths.BUNDLED_RULESETS.glob("*/*.toml"))}


def user_files() -> dict[str, Path]:
    try:
        files = sorted(paths.user_rulesets().iterdir())
    except OSError:
        return {}
    # Editors and file managers leave hidden lock and sidecar files beside the real ones.
    return {path.stem: path for path in files if is_path(path.name) and not path.name.startswith(".")}


def is_path(name: str) -> bool:
    return name.lower().endswith(".toml")


def find(name: str, referrer: Path | None = None) -> Path:
    """The file that `name` means on the command line, or in the `extends` of `referrer`."""
    if "\0" in name or len(name) > 4000:
        raise Invalid(f"{quoted(name)} cannot be the name of a file")
    if is_path(name):
        return referrer.parent / name if referrer else Path(name)
    folders = [bundled_files()] if referrer and paths.is_bundled(referrer) else [user_files(), bundled_files()]
    for files in folders:
        for stem in sorted(files, key=lambda stem: stem != name):
            if stem.casefold() == name.strip().casefold() and identity(files[stem]) != identity(referrer):
                return files[stem]
    if "/" in name or "\\" in name or "." in name.strip(".") or exists(find(f"{name}.toml", referrer)):
        raise Invalid(f"there is no ruleset named {quoted(name)}; a file is named by a path that ends in .toml")
    known = [stem for files in folders for stem in files if stem != name]
    match = closest(unicodedata.normalize("NFKC", name), known, 0.7)
    advice = (
        f"did you mean {quoted(match)}?" if match else "`blockgame list` shows them, and a file's name ends in .toml"
    )
    raise Invalid(f"there is no ruleset named {quoted(name)}; {advice}")


def identity(path: Path | None) -> Path | None:
    """The same for every path to one file."""
    try:
        return path and path.resolve()
    except (OSError, RuntimeError):  # a loop of links, which reading will report
        return path


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
