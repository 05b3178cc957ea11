"""The command that says what the game finds on this computer."""

import argparse

from .. import paths, ui
from .arguments import Commands, add_command
from .log import versions
from .output import say

_LABEL_WIDTH = 18


def add_commands(commands: Commands) -> None:
    add_command(commands, "doctor", _doctor)


def _doctor(_: argparse.Namespace) -> int:
    """show the versions, the graphics, sound and gamepads, and where your files are"""
    # The devices come last, so that the rest is printed even if a driver crashes.
    _show(versions())
    _show(_places())
    devices = ui.find_devices()
    _show({"Graphics": devices.graphics, "Sound": devices.sound, "Gamepads": devices.gamepads})
    return 0 if devices.can_draw else 1


def _places() -> dict[str, str]:
    log = paths.log()
    return {
        "Your files": str(paths.home()),
        "Bundled rulesets": str(paths.BUNDLED_RULESETS),
        "Log": str(log) if log.exists() else "none",
    }


def _show(facts: dict[str, str]) -> None:
    say(*(f"{label:<{_LABEL_WIDTH}}{fact}" for label, fact in facts.items()))
