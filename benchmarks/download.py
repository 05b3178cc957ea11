"""Measures the downloads in a folder, after `.ci/build`. It needs an empty screen:

xvfb-run -s "-screen 0 1024x768x24 -noreset" uv run python -m benchmarks.download dist
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import ImageGrab

from .report import alternate, row, time_row

_MOST_MEGABYTES = {"linux": 60, "windows": 40}
_MOST_SLOWDOWN = 1.3
_POLL_SECONDS = 0.01
_PROJECT = Path(__file__).parent.parent


def measure_sizes(folder: Path) -> Iterator[str]:
    for system, most in _MOST_MEGABYTES.items():
        for archive in folder.glob(f"blockgame-*-{system}-*"):
            megabytes = archive.stat().st_size / 10**6
            yield row(f"`{archive.name}`", f"{megabytes:.1f} MB", "", "", f"< {most} MB", megabytes < most)


def measure_start(archive: Path, scratch: Path) -> str:
    shutil.unpack_archive(archive, scratch)
    programs = (scratch / "blockgame/blockgame", _installed_wheel(scratch))
    download, wheel = alternate(*(partial(_seconds_to_first_frame, program) for program in programs))
    return time_row("The download, from start to the first frame", download, "the wheel", wheel, _MOST_SLOWDOWN)


def _installed_wheel(scratch: Path) -> Path:
    """Install the game with its bytecode compiled, as pip does, and return its program."""
    venv = scratch / "venv"
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, venv], check=True)
    subprocess.run(["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", venv, _PROJECT], check=True)
    return venv / "bin/blockgame"


def _seconds_to_first_frame(program: Path) -> float:
    """The time by the clock until the screen is no longer black. Nothing can be put inside the download to tell."""
    while _is_anything_shown():  # the last window is still closing
        time.sleep(_POLL_SECONDS)
    start = time.perf_counter()
    with subprocess.Popen([program]) as game:
        while not _is_anything_shown():
            if game.poll() is not None:
                raise SystemExit(f"{program} ended before its first frame")
            time.sleep(_POLL_SECONDS)
        seconds = time.perf_counter() - start
        game.kill()
    return seconds


def _is_anything_shown() -> bool:
    return ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).getbbox() is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if _is_anything_shown():
        parser.error("it needs an empty screen; run it with xvfb-run")
    print("| What | Measured | Beside | Result | Target | Holds |\n|---|---|---|---|---|---|")
    print(*measure_sizes(folder), sep="\n")
    for archive in folder.glob("blockgame-*-linux-*"):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["BLOCKGAME_HOME"] = str(Path(scratch, "home"))
            print(measure_start(archive, Path(scratch)))


if __name__ == "__main__":
    main()
