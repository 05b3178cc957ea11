"""Arguments that several commands share."""

import argparse
from collections.abc import Callable
from typing import TypeAlias

from ..authoring.lint import inspect
from ..config.notation import lookalike_error
from ..config.problems import RulesetError
from ..loader.build import Loaded
from ..loader.options import with_options
from .output import CommandError, report

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_command(commands: Commands, name: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
    """Add a command. The docstring of `run` is its help."""
    parser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
    parser.set_defaults(run=run)
    return parser


def add_stack(
    parser: argparse.ArgumentParser,
    help_text: str = "a name or a .toml file; several stack up",
    *,
    required: bool = True,
) -> None:
    parser.add_argument("rulesets", nargs="+" if required else "*", metavar="RULESET", help=help_text)
    parser.add_argument(
        "--set",
        action="append",
        type=_setting,
        default=[],
        dest="settings",
        metavar="KEY=VALUE",
        help="change one key on top",
    )
    parser.add_argument(
        "--option",
        action="append",
        type=_option,
        default=[],
        dest="options",
        metavar="NAME=VALUE",
        help="choose one of the ruleset's options",
    )
    parser.set_defaults(stacks_up=True)


def take_options(args: argparse.Namespace) -> None:
    """Turn each `--option` into the rulesets and `--set` values that it stands for. Raises RulesetError."""
    if getattr(args, "stacks_up", False):
        chosen = with_options(args.rulesets, dict(args.options))
        args.rulesets = list(chosen.names)
        args.settings = [*chosen.settings, *args.settings]


def add_start(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole_number(-(2**63), 2**63), metavar="N", help="fix the order of the pieces")
    parser.add_argument("--level", type=whole_number(0, 2**63), metavar="N", help="the starting level")


def _setting(text: str) -> str:
    if "=" not in text:
        advice = "write key=value without spaces, like board.width=12"
        raise argparse.ArgumentTypeError(lookalike_error(text) or advice)
    return text


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(lookalike_error(text) or "write name=value, like length=100")
    return name, value


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.removeprefix("-").isdecimal() or len(text) > 30 or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"expected a whole number from {low} to {high}")
        return int(text)

    return read


def load_stack(args: argparse.Namespace) -> Loaded:
    """Load the command's stack, and print its warnings. Raises RulesetError if it cannot be played."""
    loaded = inspect(args.rulesets, args.settings)
    if loaded.errors:
        raise RulesetError(loaded.problems)
    report(loaded.problems)
    level = getattr(args, "level", None)
    highest = loaded.rules.levels.max
    if level is not None and level > highest:
        raise CommandError(f"--level {level} is above this ruleset's highest level, {highest} (levels.max)")
    return loaded
