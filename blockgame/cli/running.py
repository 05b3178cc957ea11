"""Commands that run games without a player: sim and bot."""

import argparse
import json
import sys
import time
from collections.abc import Iterator

from ..authoring.scenario import Outcome, play, read_scenario
from ..bot.player import play_piece
from ..bot.trial import Trial
from ..config.problems import Invalid, counted, dotted
from ..engine.endings import ENDINGS
from ..engine.formula import read_decimal
from ..engine.game import Game
from ..engine.rules import Rules
from .arguments import Commands, add_command, add_stack, add_start, load_stack, whole_number
from .output import say, write_data
from .playing import watch_bot

MAX_LINE_BYTES = 2 * 1024 * 1024
_PIECES = 1000
_WORST_SHOWN = 8
_TERMINAL_PROGRESS_SECONDS = 0.2
_LOG_PROGRESS_SECONDS = 5


def add_commands(commands: Commands) -> None:
    add_stack(add_command(commands, "sim", _sim))
    parser = add_command(commands, "bot", _bot)
    add_stack(parser)
    add_start(parser)
    parser.add_argument(
        "--pieces", type=whole_number(1, 10**9), metavar="N", help=f"stop after this many (default {_PIECES:,})"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print the result as JSON")
    shown.add_argument("--watch", action="store_true", help="show it playing in a window")


def _sim(args: argparse.Namespace) -> int:
    """run scenarios, one JSON object a line on standard input"""
    rules = load_stack(args).rules
    status = 0
    for number, line in enumerate(_input_lines(), 1):
        if line is None:
            answer = _refusal(f"line {number} is longer than the limit of 2 MiB")
        elif line.strip():
            answer = _answer(rules, line, number)
        else:
            continue
        if "error" in answer:
            status = 1
        write_data(json.dumps(answer) + "\n")
    return status


def _input_lines() -> Iterator[bytes | None]:
    """None for a line past the limit, which is never held in memory whole."""
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(line.removesuffix(b"\n")) <= MAX_LINE_BYTES:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_LINE_BYTES)
        yield None


def _answer(rules: Rules, line: bytes, number: int) -> Outcome:
    try:
        text = line.decode("utf-8-sig")
        # Read twice: the id must go back as it came, and the scenario wants its numbers exact.
        identifier = _id_of(json.loads(text))
        data = json.loads(text, parse_float=read_decimal)
    except Invalid as error:
        return _refusal(f"line {number}: {error}")
    except (ValueError, RecursionError) as error:
        return _refusal(f"line {number} is not JSON: {getattr(error, 'msg', 'it cannot be read')}")
    try:
        return {"id": identifier} | play(rules, read_scenario(data))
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


def _bot(args: argparse.Namespace) -> int:
    """let the bot play, to learn whether a ruleset is playable"""
    if args.watch:
        return watch_bot(args)
    trial = Trial(load_stack(args).rules, args.seed or 0, args.level)
    game = trial.game
    _play(game, args.pieces or _PIECES)
    if args.json:
        totals = {"pieces": game.placed, "lines": game.lines, "score": game.score, "over": game.over, "won": game.won}
        write_data(json.dumps(totals | {"placed": trial.placed, "holes": trial.holes}) + "\n")
        return 0
    if game.won:
        verdict = "reached the goal"
    elif game.over:
        verdict = "lost"
    else:
        verdict = "was still alive"
    say(
        f"{game.rules.name}: the bot {verdict} after {counted(game.placed, 'piece')} and {counted(game.lines, 'line')}."
    )
    if game.ending and not game.won:
        say(ENDINGS[game.ending])
    worst = sorted(+trial.holes, key=lambda name: -trial.holes[name] / trial.placed[name])[:_WORST_SHOWN]
    say("The pieces that left the most holes:" if worst else "It left no holes.")
    for name in worst:
        holes = trial.holes[name]
        placed = trial.placed[name]
        say(f"  {name:{max(map(len, worst))}}  {holes / placed:5.2f} a piece  ({holes:,} in {placed:,})")
    return 0


def _play(game: Game, pieces: int) -> None:
    """Shows progress on standard error, in place on a terminal and as lines in a log."""
    on_terminal = sys.stderr.isatty()
    due = time.monotonic() + 1
    while game.placed < pieces and not game.over:
        play_piece(game)
        if time.monotonic() >= due:
            due = time.monotonic() + (_TERMINAL_PROGRESS_SECONDS if on_terminal else _LOG_PROGRESS_SECONDS)
            progress = f"{game.placed:,} of {pieces:,} pieces, {game.lines:,} lines"
            print(progress, end="\r" if on_terminal else "\n", file=sys.stderr, flush=True)
    if on_terminal:
        print(" " * 60, end="\r", file=sys.stderr, flush=True)
