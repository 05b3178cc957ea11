"""Commands that tell about rulesets: check, show and schema."""

import argparse
import json
import shutil

from ..authoring import describe, reference
from ..authoring.lint import inspect
from ..authoring.option_trials import option_problems
from ..authoring.ruleset_tests import run_tests
from ..config.problems import counted
from ..loader.options import with_options
from . import shells
from .arguments import Commands, add_command, add_stack, load_stack
from .output import report, say, write_data


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "check", _check)
    add_stack(parser, "a name or a .toml file; each is checked on its own")
    parser.set_defaults(stacks_up=False)
    parser = add_command(commands, "show", _show)
    add_stack(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead")
    parser = add_command(commands, "schema", _schema)
    parser.add_argument("--markdown", action="store_true", help="print the reference of keys instead")


def _check(args: argparse.Namespace) -> int:
    """report every problem in each ruleset, try its options, and run its tests"""
    return max([_check_one(name, args.settings, dict(args.options)) for name in shells.expand(args.rulesets)])


def _check_one(name: str, settings: list[str], options: dict[str, str]) -> int:
    loaded = inspect([name], settings)
    if not loaded.errors:
        loaded.stack.problems += option_problems(name, loaded)
    if options and not loaded.errors:
        chosen = with_options([name], options)
        loaded.stack.problems += inspect(chosen.names, [*chosen.settings, *settings]).errors
    report(loaded.problems, stderr=False)
    warnings = len(loaded.problems) - len(loaded.errors)
    notes = [counted(warnings, "warning")] if warnings else []
    if loaded.errors:
        say(f"{name}: {', '.join([counted(len(loaded.errors), 'error'), *notes])}")
        return 1
    layer = loaded.stack.named[0]
    failures = list(run_tests(layer, loaded.rules))
    for failure in failures:
        report([failure.problem], stderr=False)
        if failure.boards:
            say(*(f"        {line}" for line in failure.boards))
    tests = counted(len(layer.header.tests), "test")
    if failures:
        verdict = f"{len(failures)} of {tests} failed"
    elif layer.header.tests:
        verdict = f"ok, {tests} passed"
    else:
        verdict = "ok"
    say(f"{name}: {', '.join([verdict, *notes])}")
    return 1 if failures else 0


def _show(args: argparse.Namespace) -> int:
    """draw every state of every piece, the kicks and the gravity curve"""
    loaded = load_stack(args)
    if args.json:
        write_data(json.dumps(describe.as_json(loaded)) + "\n")
    else:
        say(*describe.as_text(loaded, shutil.get_terminal_size().columns))
    return 0


def _schema(args: argparse.Namespace) -> int:
    """print the JSON Schema, for completion in editors"""
    write_data(reference.reference_text() if args.markdown else reference.schema_text())
    return 0
