"""Quoting and wildcards, which the shells of Windows handle differently."""

import glob
import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\-]+")


def quote(word: str) -> str:
    """A name as it must be typed in a shell. cmd.exe takes single quotes for part of the name."""
    if sys.platform == "win32":
        return word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"'
    return shlex.quote(word)


def expand(words: list[str]) -> list[str]:
    """Expand `*` and `?`, which Windows leaves to the program. A pattern that finds nothing stays as it is."""
    if sys.platform == "win32":
        return [name for word in words for name in _matches(word) or [word]]
    return words


def _matches(word: str) -> list[str]:
    if "*" not in word and "?" not in word:
        return []
    return sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207 - Path.glob takes no absolute pattern
