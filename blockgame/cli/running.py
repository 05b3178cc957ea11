"""Commands that run games without a player: sim and bot."""

import argparse
import json
import sys

from ..authoring.scenario import Outcome, play, read_scenario
from ..engine.formula import read_decimal
from ..engine.rules import Rules
from ..loader.problems import Invalid, dotted
from .arguments import Commands, add_command, add_stack, load_stack
from .output import write_data


def add_commands(commands: Commands) -> None:
    add_stack(add_command(commands, "sim", _sim))


def _sim(args: argparse.Namespace) -> int:
    """run scenarios, one JSON object a line on standard input"""
    rules = load_stack(args).rules
    status = 0
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            answer = _answer(rules, line, number)
            status |= "error" in answer
            write_data(json.dumps(answer) + "\n")
    return status


def _answer(rules: Rules, line: bytes, number: int) -> Outcome:
    try:
        text = line.decode("utf-8-sig")
        # Read twice: the scenario wants its numbers exact, and the id must go back as it came.
        data, as_written = json.loads(text, parse_float=read_decimal), json.loads(text)
    except (ValueError, RecursionError) as error:
        return {"id": None, "error": f"line {number} is not JSON: {getattr(error, 'msg', 'it cannot be read')}"}
    echo = {"id": as_written.get("id") if isinstance(as_written, dict) else None}
    try:
        return echo | play(rules, read_scenario(data))
    except Invalid as error:
        return echo | {"error": f"{dotted(error.inner) or f'line {number}'}: {error}"}
