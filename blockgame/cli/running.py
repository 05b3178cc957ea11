"""The `sim` command: scenarios, run without a window."""

import argparse
import json
import sys
from collections.abc import Iterator

from ..authoring.scenario import Outcome, play, read_scenario
from ..config.problems import Invalid, dotted
from ..engine.rules.formula import read_decimal
from ..engine.rules.rules import Rules
from .arguments import Commands, add_command, add_stack, load_stack
from .output import write_data

MAX_LINE_BYTES = 2 * 1024 * 1024


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "sim", _sim)
    add_stack(parser)
    parser.add_argument("--trace", action="store_true", help="also say which triggers fired, and why")


def _sim(args: argparse.Namespace) -> int:
    """run scenarios, one JSON object a line on standard input"""
    rules = load_stack(args).rules
    status = 0
    for number, line in enumerate(_input_lines(), 1):
        if line is None:
            answer = _refusal(f"line {number} is longer than the limit of 2 MiB")
        elif line.strip():
            answer = _answer(rules, line, number, args.trace)
        else:
            continue
        if "error" in answer:
            status = 1
        write_data(json.dumps(answer) + "\n")
    return status


def _input_lines() -> Iterator[bytes | None]:
    """Yield the lines of standard input. A line that is too long yields None, and is never held in memory whole."""
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(line.removesuffix(b"\n")) <= MAX_LINE_BYTES:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        yield None


def _answer(rules: Rules, line: bytes, number: int, trace: bool) -> Outcome:
    try:
        text = line.decode("utf-8-sig")
        # Read twice: the id must go back as it came, and the scenario wants its numbers exact.
        identifier = _id_of(json.loads(text))
        data = json.loads(text, parse_float=read_decimal)
    except Invalid as error:
        return _refusal(f"line {number}: {error}")
    except UnicodeDecodeError:
        return _refusal(f"line {number} is not JSON: it is not UTF-8; save the input as UTF-8")
    except (ValueError, RecursionError) as error:
        return _refusal(f"line {number} is not JSON: {getattr(error, 'msg', 'it cannot be read')}")
    try:
        return {"id": identifier} | play(rules, read_scenario(data, rules.kinds), trace=trace)
    except Invalid as error:
        place = dotted(error.inner) or f"line {number}"
        return _refusal(f"{place}: {error}", identifier)


def _id_of(scenario: object) -> object:
    identifier = scenario.get("id") if isinstance(scenario, dict) else None
    try:
        json.dumps({"id": identifier}, allow_nan=False)
    except ValueError:
        raise Invalid("the id has a number that JSON cannot hold; use a smaller one, or text") from None
    return identifier


def _refusal(message: str, identifier: object = None) -> Outcome:
    return {"id": identifier, "error": message}
