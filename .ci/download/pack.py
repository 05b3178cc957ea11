"""Makes the download from the blockgame that is installed beside PyInstaller: `python pack.py FOLDER`."""

import platform
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__

from blockgame import paths

HERE = Path(__file__).absolute().parent
PROJECT = HERE.parent.parent


def freeze(scratch: Path) -> Path:
    """Run PyInstaller, and return the folder that the player gets."""
    made = scratch / "made"
    options = ["--log-level=ERROR", f"--distpath={made}", f"--workpath={scratch / 'work'}"]
    PyInstaller.__main__.run([str(HERE / "blockgame.spec"), *options])
    folder = scratch / "blockgame"
    if sys.platform == "darwin":
        folder.mkdir()
        (made / "blockgame.app").rename(folder / "blockgame.app")
    else:
        (made / "blockgame").rename(folder)
    if sys.platform == "win32":
        # Given `blockgame`, a terminal runs the .com before the .exe. Both then read blockgame.pkg.
        (folder / "console.exe").rename(folder / "blockgame.com")
        (folder / "console.pkg").unlink()
    (made / "licences").rename(folder / "licences")
    return folder


def add_reading(folder: Path) -> None:
    shutil.copy(PROJECT / "README.md", folder)
    shutil.copytree(PROJECT / "docs", folder / "docs", ignore=shutil.ignore_patterns("*.py", "__pycache__"))
    # The game loads its own copy, so no edit to these can break it.
    shutil.copytree(paths.BUNDLED_RULESETS, folder / "rulesets")
    shutil.copy(paths.ASSETS / "icon.png", folder / "blockgame.png")


def archive(folder: Path, destination: Path) -> str:
    stem = destination / f"blockgame-{version('blockgame')}"
    if sys.platform == "win32":
        machine = sysconfig.get_platform().removeprefix("win-").replace("amd64", "x86_64")
        return shutil.make_archive(f"{stem}-windows-{machine}", "zip", folder.parent, folder.name)
    if sys.platform == "darwin":
        # Python's zip would lose the app's symbolic links, and with them its signature.
        file = f"{stem}-macos-{platform.machine()}.zip"
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, file], check=True)
        return file
    return shutil.make_archive(f"{stem}-linux-{platform.machine()}", "gztar", folder.parent, folder.name)


def main() -> None:
    destination = Path(sys.argv[1]).absolute()
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = freeze(Path(scratch))
        add_reading(folder)
        print(archive(folder, destination))


if __name__ == "__main__":
    main()
