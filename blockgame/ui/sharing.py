"""Where the window meets the desktop's files: those dropped on it, and the player's own folders."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from .. import desktop, paths
from ..authoring.install import InstallError, Parcel, unpack
from ..config.problems import RulesetError
from ..language import tr
from .destinations import Answers

Notify = Callable[[str], None]


class Asker(Protocol):
    def __call__(self, title: str, answers: Answers, /) -> None: ...


def install_dropped(files: Sequence[str], notify: Notify, ask: Asker) -> None:
    """One after another. A question, or a file that is refused, holds up the rest so that it can be read."""
    for index, file in enumerate(files):
        name = Path(file).name
        try:
            parcel = unpack(Path(file))
        except RulesetError as error:
            problem = error.problems[0]
            notify(tr("{name} is not installed: {problem}", name=name, problem=problem.summary))
            return
        except InstallError as error:
            notify(tr("{name} is not installed: {error}", name=name, error=error))
            return
        if parcel.clashes:
            _ask_to_replace(parcel, notify, ask, partial(install_dropped, files[index + 1 :], notify, ask))
            return
        _install(parcel, notify)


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


def _ask_to_replace(parcel: Parcel, notify: Notify, ask: Asker, go_on: Callable[[], None]) -> None:
    def replace() -> None:
        _install(parcel, notify)
        go_on()

    ask(
        tr("You already have a different {name}.", name=parcel.clashes[0].name),
        {tr("Replace it"): replace, tr("Keep mine"): go_on},
    )


def _install(parcel: Parcel, notify: Notify) -> None:
    try:
        parcel.install()
    except InstallError as error:
        notify(tr("{title} is not installed: {error}", title=parcel.title, error=error))
    else:
        notify(tr("{title} is installed, and is in the menu.", title=parcel.title))
