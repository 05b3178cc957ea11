"""Handles files dropped on the window: a challenge starts a race, and anything else is installed as a mod."""

from collections.abc import Sequence
from pathlib import Path

from ..authoring.install import InstallError, Parcel, unpack
from ..config.problems import RulesetError
from ..language import tr
from ..play.challenge import is_challenge
from .views.dialogs import Question
from .views.play.race import race_challenge
from .window import GameWindow


def take_dropped(window: GameWindow, files: Sequence[str]) -> None:
    if len(files) == 1 and is_challenge(files[0]):
        race_challenge(window, files[0])
    else:
        _install_each(window, files)


def _install_each(window: GameWindow, files: Sequence[str]) -> None:
    """Install files in order. Wait at one that needs a question, and stop at an invalid one, so its error is seen."""
    for index, file in enumerate(files):
        name = Path(file).name
        try:
            parcel = unpack(Path(file))
        except RulesetError as error:
            window.notify(tr("{name} is not installed: {problem}", name=name, problem=error.problems[0].summary))
            return
        except InstallError as error:
            window.notify(tr("{name} is not installed: {error}", name=name, error=error))
            return
        if parcel.clashes:
            _ask_to_replace(window, parcel, files[index + 1 :])
            return
        _install(window, parcel)


def _ask_to_replace(window: GameWindow, parcel: Parcel, rest: Sequence[str]) -> None:
    def replace() -> None:
        _install(window, parcel)
        _install_each(window, rest)

    answers = {tr("Replace it"): replace, tr("Keep mine"): lambda: _install_each(window, rest)}
    window.push(Question(parcel.objection(), answers))


def _install(window: GameWindow, parcel: Parcel) -> None:
    try:
        parcel.install()
    except InstallError as error:
        window.notify(tr("{title} is not installed: {error}", title=parcel.mod.title, error=error))
        return
    message = tr("{title} is installed, and is in the menu.", title=parcel.mod.title)
    if parcel.mod.warnings:
        message += " " + tr("Warning: {problem}", problem=parcel.mod.warnings[0].summary)
    window.notify(message)
