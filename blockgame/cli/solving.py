"""The `solve` command."""

import argparse
import json
import sys

from ..authoring.needs import is_puzzle
from ..authoring.scenario import begin, board_rows, read_scenario, run_steps
from ..config.problems import Invalid, dotted
from ..engine.game import Game
from ..engine.rules.cell_tables import Kinds
from ..engine.rules.formula import read_decimal
from ..engine.rules.rules import Rules
from ..engine.rules.tables import DAY_SECONDS
from ..loader.spec import Scenario
from ..solver.moves import as_steps
from ..solver.search import Solver, solve
from .arguments import Commands, add_command, add_stack, load_stack
from .output import CommandError, say, write_data
from .running import MAX_LINE_BYTES

_SECONDS = 30


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "solve", _solve)
    add_stack(parser)
    parser.add_argument("--json", action="store_true", help="print JSON instead")
    parser.add_argument("--seconds", type=_seconds, default=_SECONDS, metavar="N", help="give up after this long")
    parser.add_argument("--scenario", action="store_true", help="start from a scenario on standard input")


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) <= DAY_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to {DAY_SECONDS}")


def _solve(args: argparse.Namespace) -> int:
    """search for moves that win, with the pieces in their order"""
    rules = load_stack(args).rules
    try:
        scenario = _read_scenario(rules.kinds) if args.scenario else Scenario()
        game, pieces = _position(rules, scenario)
    except Invalid as error:
        raise CommandError(f"{dotted(error.inner) or 'the scenario'}: {error}") from None
    solver = solve(game, args.seconds, pieces)
    if args.json:
        steps = [*scenario.do, *_wait(game, solver), *solver.steps] if solver.solvable else []
        write_data(json.dumps({"solvable": solver.solvable, "do": steps}) + "\n")
    else:
        _print(solver)
    return 0


def _read_scenario(kinds: Kinds) -> Scenario:
    data = sys.stdin.buffer.read(MAX_LINE_BYTES + 1)
    if len(data) > MAX_LINE_BYTES:
        raise Invalid("it is longer than the limit of 2 MiB")
    try:
        parsed = json.loads(data.decode("utf-8-sig"), parse_float=read_decimal)
    except (ValueError, RecursionError):
        raise Invalid("it is not one JSON object") from None
    return read_scenario(parsed, kinds)


def _position(rules: Rules, scenario: Scenario) -> tuple[Game, int | None]:
    """The game after the scenario's steps, and how many of the scenario's pieces are left (None for no limit)."""
    game = begin(rules, scenario)
    run_steps(game, scenario)
    if not scenario.queue or is_puzzle(rules):
        return game, None
    given = len(scenario.queue) + bool(scenario.piece) + bool(scenario.hold)
    return game, max(0, given - game.placed)


def _wait(game: Game, solver: Solver) -> list[str]:
    frames = solver.start.frame - game.frame
    return [f"wait {frames}"] if frames else []


def _print(solver: Solver) -> None:
    before = solver.start
    for number, played in enumerate(solver.solution, 1):
        say(f"{number}. {played.move.search.piece.name}: {', '.join(as_steps(played.actions))}")
        say(*picture(before, set(played.move.placement.cells)), "")
        before = played.game
    if solver.solvable:
        say("Solved.")
    elif solver.solvable is False:
        say("There is no solution.")
    elif solver.is_done:
        say("None was found, but these rules depend on time or on keys, which the search leaves out.")
    else:
        say("Time ran out. --seconds gives it more.")


def picture(game: Game, piece: set[tuple[int, int]], least_rows: int = 0) -> list[str]:
    """The board as indented lines of text, with @ for the cells of `piece`."""
    stack = board_rows(game.board)[::-1]
    stack += ["." * game.board.width] * (max(least_rows, *(y + 1 for _, y in piece)) - len(stack))
    rows = ["".join("@" if (x, y) in piece else mark for x, mark in enumerate(row)) for y, row in enumerate(stack)]
    return [f"   {row}" for row in reversed(rows)]
