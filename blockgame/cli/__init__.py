"""The `blockgame` command. Only the commands that open a window import arcade, and only when run."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from ..config.problems import RulesetError, printable
from ..storage import StorageError
from ..ui import NoWindowError
from . import (
    bot,
    doctor,
    dropped,
    engine,
    files,
    inspecting,
    online,
    playing,
    rating,
    reviewing,
    running,
    sharing,
    solving,
    versus,
)
from .arguments import take_options
from .output import INTERRUPTED, CommandError, complain, report, tolerate_any_encoding


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Report wrong usage. The message may quote an argument, which must not act on the terminal."""
        super().error(printable(message))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow to import

        print(f"blockgame {version('blockgame')}")
        parser.exit()


def main(argv: Sequence[str] | None = None, on_failure: Callable[[Exception], None] | None = None) -> int:
    """Run a command, and return its exit status. `on_failure` gets the error that ends it, once that is printed."""
    tolerate_any_encoding()
    parser = _Parser(
        prog="blockgame",
        description="A falling-block game in which every rule is data. With no command, it opens the menu.",
        epilog="A STACK is one or more rulesets, bottom first: blockgame play nes pentomino --set board.width=12",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.set_defaults(run=playing.menu)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for group in (
        playing,
        reviewing,
        versus,
        online,
        files,
        inspecting,
        sharing,
        running,
        solving,
        bot,
        rating,
        engine,
        doctor,
    ):
        group.add_commands(commands)
    argv = list(sys.argv[1:] if argv is None else argv)
    if argv and (command := dropped.command_for(argv[0])):
        argv = [*command, *argv]
    if argv[:1] == ["help"]:
        argv = [*argv[1:], "--help"]
    args, extra = parser.parse_known_args(argv)
    # argparse cannot take a ruleset that follows an option in a subcommand.
    if extra and ("rulesets" not in args or any(word.startswith("-") for word in extra)):
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    if extra:
        args.rulesets += extra
    try:
        take_options(args)
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except (RulesetError, CommandError, StorageError, NoWindowError, OSError) as error:
        _explain(error)
        if on_failure:
            on_failure(error)
        return 1


def _explain(error: Exception) -> None:
    if isinstance(error, RulesetError):
        report(error.problems)
    elif isinstance(error, OSError):
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'the output'}: {error.strerror or error}")
        with contextlib.suppress(OSError):  # or Python complains when it flushes on exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    else:
        complain(str(error))
