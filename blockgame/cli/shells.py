"""What the shells of Windows do differently."""

import glob
import re
import shlex
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\-]+")


def quote(word: str) -> str:
    """As it must be typed. cmd.exe takes single quotes for part of the name."""
    if sys.platform == "win32":
        return word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"'
    return shlex.quote(word)


def expand(words: list[str]) -> list[str]:
    """Windows leaves `*` and `?` to the program. A pattern that finds nothing stays, to be reported."""
    if sys.platform == "win32":
        return [name for word in words for name in _matches(word) or [word]]
    return words


def _matches(word: str) -> list[str]:
    if "*" not in word and "?" not in word:
        return []
    return sorted(glob.glob(word.replace("[", "[[]")))  # noqa: PTH207 - Path.glob takes no absolute pattern
