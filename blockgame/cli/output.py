"""Writing to the terminal. Text from a ruleset is never read as markup."""

import codecs
import io
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from rich.console import Console
from rich.segment import Segments
from rich.text import Text

from ..config.problems import Problem, printable

_STAND_INS = {"█": "#", "·": "."}
INTERRUPTED = 130
"""The exit status that shells give for Ctrl+C."""
_FIRST_PROGRESS_SECONDS = 1
_TERMINAL_PROGRESS_SECONDS = 0.2
_LOG_PROGRESS_SECONDS = 5
_PROGRESS_WIDTH = 60


class CommandError(Exception):
    """A failure that ends the command with one sentence and exit status 1."""


class ProgressLine:
    """A long command's progress, on standard error: one changing line on a terminal, or a line at times in a log."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._due = time.monotonic() + _FIRST_PROGRESS_SECONDS

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def show(self, text: str) -> None:
        self._due = time.monotonic() + (_TERMINAL_PROGRESS_SECONDS if self._on_terminal else _LOG_PROGRESS_SECONDS)
        print(text, end="\r" if self._on_terminal else "\n", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._on_terminal:
            print("\r" + " " * _PROGRESS_WIDTH, end="\r", file=sys.stderr, flush=True)


def tolerate_any_encoding() -> None:
    """Print stand-ins for characters that the terminal lacks, so that no name or piece crashes it."""
    codecs.register_error("stand-in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand-in")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(char, "?") for char in lacking), error.end


def say(*lines: Text | str, stderr: bool = False) -> None:
    console = Console(stderr=stderr, highlight=False)
    for line in lines:
        text = Text(printable(line)) if isinstance(line, str) else line
        text.stylize_before(text.style)  # render() skips the style of a text that has no spans
        # As segments, the text is not measured and wrapped, which is slow and is the terminal's job.
        console.print(Segments(text.render(console, end="\n")), soft_wrap=True)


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
    with data_output() as output:
        output.write(text)


@contextmanager
def data_output() -> Iterator[TextIO]:
    """Standard output for TOML, JSON or CSV, which are UTF-8 whatever the terminal is."""
    sys.stdout.flush()
    output = io.TextIOWrapper(sys.stdout.buffer, "utf-8", "replace", newline="")
    try:
        yield output
    finally:
        output.detach()  # this flushes it, and leaves standard output open
