"""Writing to the terminal. Text from a ruleset is never read as markup."""

import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ..config.problems import Problem, printable


class CommandError(Exception):
    """Ends the command with one sentence and exit status 1."""


def say(*lines: Text | str, stderr: bool = False) -> None:
    text = Text("\n").join(Text(printable(line)) if isinstance(line, str) else line for line in lines)
    Console(stderr=stderr, highlight=False).print(text, soft_wrap=True)


def complain(message: str) -> None:
    say(f"blockgame: {message}", stderr=True)


def report(problems: Iterable[Problem], *, stderr: bool = True) -> None:
    lines: list[Text] = []
    for problem in problems:
        lines.append(Text(problem.headline))
        if problem.excerpt:
            source, caret = problem.excerpt
            lines += [Text(source), Text(caret, "yellow" if problem.warning else "red")]
    if lines:
        say(*lines, stderr=stderr)


def write_data(text: str) -> None:
    """TOML and JSON are UTF-8 whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()
