"""Asking the desktop to show a folder or a message. Neither needs OpenGL, so both work when the window cannot open."""

import ctypes
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

_TITLE = "blockgame"
_MB_ICONERROR = 0x10
_MB_TOPMOST = 0x40000
_XMESSAGE_COLUMNS = 90
_APPLESCRIPT = "on run words_\ndisplay alert (item 1 of words_) message (item 2 of words_) as critical\nend run"


def show_folder(folder: Path) -> None:
    """Open a folder in the file manager. Raises OSError if there is none."""
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        _start(["open" if sys.platform == "darwin" else "xdg-open", str(folder)])


def show_error(message: str) -> None:
    """Show a dialog, and wait until the player closes it."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, _TITLE, _MB_ICONERROR | _MB_TOPMOST)
        return
    for command in _dialog_commands(message):
        if shutil.which(command[0]):
            _start(command).wait()
            return


def players_environment() -> dict[str, str]:
    """Return the environment for starting another program, without what PyInstaller adds in the packaged game."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("_PYI_")}
    if getattr(sys, "frozen", False):
        # PyInstaller puts its bundled libraries first in this path, and they may be too old for other programs.
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = original
    return environment


def _dialog_commands(message: str) -> list[list[str]]:
    """List commands that show an error dialog on GNOME, KDE, macOS and plain X11. No one program is everywhere."""
    wrapped = "\n".join(textwrap.fill(line, _XMESSAGE_COLUMNS) for line in message.splitlines())
    return [
        ["zenity", "--error", "--no-markup", f"--title={_TITLE}", f"--text={message}"],
        ["kdialog", f"--title={_TITLE}", f"--error={message}"],
        ["osascript", "-e", _APPLESCRIPT, _TITLE, message],
        ["xmessage", "-center", "-title", _TITLE, wrapped],
    ]


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, env=players_environment(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
