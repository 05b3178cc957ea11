"""The `engine` command."""

import argparse
import sys

from ..authoring.lint import inspect
from ..bot.protocol.fit import check_fit
from ..bot.protocol.messages import Message, MessageError, as_line
from ..bot.protocol.serving import serve
from ..bot.strengths import STRENGTHS
from ..config.problems import Invalid
from .arguments import Commands, add_command
from .bot import read_strength
from .output import CommandError, write_data

_ASSUMED_RULES = "modern"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "engine", _engine)
    strongest = len(STRENGTHS) - 1
    parser.add_argument(
        "--strength", type=read_strength, default=strongest, metavar="N", help=f"0 to {strongest}, the default"
    )


def _engine(args: argparse.Namespace) -> int:
    """let the bot speak the Tetris Bot Protocol, on standard input and output"""
    from importlib.metadata import version  # slow to import

    strength = STRENGTHS[args.strength]
    rules = inspect([_ASSUMED_RULES]).rules
    name = f"blockgame {strength.name}"
    try:
        check_fit(rules)
        _send({"type": "info", "name": name, "version": version("blockgame"), "author": "blockgame", "features": []})
        for answer in serve(sys.stdin.buffer, rules, strength.chooser):
            _send(answer)
    except MessageError as error:
        raise CommandError(f"the front end sent what the protocol does not allow: {error}") from None
    except Invalid as error:
        raise CommandError(str(error)) from None
    return 0


def _send(message: Message) -> None:
    write_data(as_line(message).decode())
