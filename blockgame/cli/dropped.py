"""Choosing a command when the first argument is a file, as it is when a file is dropped on the program."""

from pathlib import Path

from ..authoring.mod_zip import is_zip
from ..loader.catalog import is_path
from ..play.challenge import is_challenge


def command_for(first_word: str) -> list[str] | None:
    """The command that opens the file of this name. None if the word is not the name of a file."""
    if is_path(first_word):
        return ["play"]
    if is_zip(Path(first_word)):
        return ["install"]
    if is_challenge(first_word):
        return ["play", "--challenge"]
    # A desktop passes an absolute path. If the file is not a replay either, the `replay` command reports that.
    if first_word.lower().endswith(".replay") or Path(first_word).is_absolute():
        return ["replay"]
    return None
