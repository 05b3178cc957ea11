"""Showing the player's files and folders in the system's file manager."""

from collections.abc import Callable
from pathlib import Path

from .. import desktop, paths
from ..language import tr

Notify = Callable[[str], None]


def open_rulesets_folder(notify: Notify) -> None:
    """Show the player's rulesets in the system's file manager."""
    folder = paths.user_rulesets()
    if not _show(folder):
        notify(tr("No file manager could be opened. Your rulesets go in {folder}", folder=folder))


def open_home_folder(notify: Notify) -> None:
    """Show the folder of the player's settings, records, replays and log."""
    folder = paths.home()
    if not _show(folder):
        notify(tr("No file manager could be opened. Your files are in {folder}", folder=folder))


def show_file(path: Path, notify: Notify) -> None:
    """Show the folder that a file is in, and say its name."""
    if _show(path.parent):
        notify(tr("The file is {name}", name=path.name))
    else:
        notify(tr("The file is {name}", name=path))


def _show(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        desktop.show_folder(folder)
    except OSError:
        return False
    return True
