"""Gathering the licences of all that is in the download, one folder to each part."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from blockgame import paths

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_PYTHON = Path(sys.base_prefix).resolve()
_PACKAGES = Path(sysconfig.get_path("platlib")).resolve()

Part = tuple[str, list[Path]]
"""A name, and the files of its licence."""


def gather(binaries: list[Path], folder: Path) -> None:
    """Copy the licences of Python, of the packages, and of these compiled files. One that is missing ends the build."""
    libraries = [file.resolve() for file in binaries if not file.resolve().is_relative_to(_PACKAGES)]
    parts = [*_python(), *_packages(), *_conda_packages(libraries), *_debian_packages(libraries)]
    for name, files in parts:
        if not files:
            raise SystemExit(f"no licence was found for {name}")
        _copy(files, folder / name)
    shutil.copy(Path(__file__).with_name("notices.txt"), folder)


def _copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shares_its_name = sum(other.name == file.name for other in files) > 1
        shutil.copyfile(file, folder / (f"{file.parent.name}-{file.name}" if shares_its_name else file.name))


def _python() -> Iterator[Part]:
    standard_library = Path(sysconfig.get_path("stdlib"))
    yield "python", [*_PYTHON.glob("LICENSE*.txt"), *standard_library.glob("LICENSE.txt")]


def _packages() -> Iterator[Part]:
    yield "fonts", sorted(paths.ASSETS.glob("fonts/*-OFL.txt"))
    # PyInstaller's loader is a part of the program.
    for name in sorted({"pyinstaller", *_required_by("blockgame")}):
        package = distribution(name)
        yield f"{package.name}-{package.version}", _licence_files(package)


def _required_by(name: str) -> Iterator[str]:
    for requirement in map(Requirement, distribution(name).requires or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            yield distribution(requirement.name).name
            yield from _required_by(requirement.name)


def _licence_files(package: Distribution) -> list[Path]:
    records = [Path(file.locate()) for file in package.files or [] if file.parts[0].endswith(".dist-info")]
    if package.name == "arcade":  # it has the text of its licence in its metadata
        return [file for file in records if file.name == "METADATA"]
    return [file for file in records if _LICENCE_NAME.search(file.name)]


def _conda_packages(libraries: list[Path]) -> Iterator[Part]:
    """A Python from conda-forge has its libraries, such as OpenSSL, as packages beside it."""
    for record_file in _PYTHON.glob("conda-meta/*.json"):
        record = json.loads(record_file.read_text(encoding="utf-8"))
        is_public_domain = record["name"] == "libsqlite"
        if not is_public_domain and any(_PYTHON / file in libraries for file in record["files"]):
            files = Path(record["extracted_package_dir"], "info", "licenses").rglob("*")
            yield f"{record['name']}-{record['version']}", [file for file in files if file.is_file()]


def _debian_packages(libraries: list[Path]) -> Iterator[Part]:
    """On Linux, the libraries that Python needs are taken from the system."""
    if sys.platform != "linux":
        return
    for library in libraries:
        if not library.is_relative_to(_PYTHON) or Path("/usr") == _PYTHON:
            # The path is a pattern, because dpkg knows some files of /usr/lib as files of /lib.
            pattern = f"*/{library.parent.name}/{library.name}"
            owner = subprocess.check_output(["dpkg-query", "--search", pattern], text=True).partition(":")[0]
            yield owner, list(Path("/usr/share/doc", owner).glob("copyright"))
