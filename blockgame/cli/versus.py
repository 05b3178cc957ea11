"""The `versus` command: a match in the window, or among bots without one."""

import argparse
import json
import sys
from pathlib import Path

from .. import ui
from ..authoring.lint import inspect
from ..bot.paced import DEFAULT_PACE
from ..bot.strengths import STRENGTHS
from ..config.problems import Invalid, counted
from ..engine.rules.rules import Rules
from ..engine.rules.tables import MAX_SEATS
from ..engine.versus.match import MIN_SEATS, Match
from ..play.versus.among_bots import play_bots
from ..play.versus.lineup import Bot, Entrant, Lineup, OutsideBot, Person, mix_of_bots
from ..storage.replay_file import write_replay
from ..storage.replay_layout import MAX_WINS
from .arguments import Commands, add_command, add_stack, load_stack, whole_number
from .bot import add_think, read_pace, read_strength
from .output import CommandError, complain, report, say, write_data

_ROUNDS_OF_A_DUEL = 2
_STRENGTH = 2
_MOST_SEATS_IN_PROGRESS = 4


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "versus", _versus)
    add_stack(parser)
    parser.add_argument("--against", nargs="+", metavar="RULESET", help="the other seats' stack, if it is another")
    players = parser.add_mutually_exclusive_group()
    players.add_argument(
        "--strength",
        type=read_strength,
        metavar="N",
        help=f"the bots', up to {len(STRENGTHS) - 1} (default {_STRENGTH} for one bot, and a spread for more)",
    )
    players.add_argument("--two", action="store_true", help="two people at this machine")
    players.add_argument(
        "--bots", type=read_strength, nargs="*", metavar="STRENGTH", help="a strength for each seat, with no window"
    )
    parser.add_argument(
        "--engine",
        action="append",
        default=[],
        metavar="COMMAND",
        help="add a seat for a program that speaks the Tetris Bot Protocol; may be repeated",
    )
    add_think(parser)
    parser.add_argument(
        "--opponents", type=whole_number(1, MAX_SEATS - 1), metavar="N", help="how many bots you play against"
    )
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MAX_WINS),
        metavar="N",
        help=f"rounds to win; with --bots, rounds to play (default {_ROUNDS_OF_A_DUEL} for two seats, and 1 for more)",
    )
    parser.add_argument("--pace", type=read_pace, metavar="N", help="the bots' pieces a second, in place of their own")
    parser.add_argument("--seed", type=whole_number(-(2**63), 2**63), metavar="N", help="fix the order of the pieces")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="with --bots, save the match")
    parser.add_argument("--json", action="store_true", help="with --bots, print the result as JSON")


def _versus(args: argparse.Namespace) -> int:
    """play a match against bots or a friend"""
    has_window = args.bots is None
    if has_window and (args.json or args.replay):
        raise CommandError("--json and --replay go with --bots; a match in the window is saved among your replays")
    if args.opponents and (not has_window or args.two):
        raise CommandError("--opponents counts the bots that one person plays; leave out --bots and --two")
    if args.engine and args.two:
        raise CommandError("--engine plays one person, or other bots; leave out --two")
    rules = load_stack(args).rules
    try:
        outside_bots = [OutsideBot(command, args.pace or DEFAULT_PACE, args.think) for command in args.engine]
        entrants = [*_own_entrants(args, rules), *outside_bots]
        rounds = args.rounds or (_ROUNDS_OF_A_DUEL if len(entrants) == MIN_SEATS else 1)
        lineup = Lineup(tuple(entrants), rules, _other_side(args) if args.against else rules, rounds)
    except Invalid as error:
        raise CommandError(str(error)) from None
    if not has_window:
        return _among_bots(lineup, args)
    ui.versus(lineup, args.seed)
    return 0


def _own_entrants(args: argparse.Namespace, rules: Rules) -> list[Entrant]:
    """The human players and built-in bots. The bots fill the ruleset's seats that outside bots leave free."""
    if args.bots is not None:
        return [
            Bot(strength, args.pace, is_twin=seat == 1 and strength == args.bots[0])
            for seat, strength in enumerate(args.bots)
        ]
    if args.two:
        return [Person(), Person()]
    fewest = 0 if args.strength is None else 1
    count = args.opponents or max(fewest, rules.versus.seats - 1 - len(args.engine))
    if args.strength is None and count > 1:
        return [Person(), *mix_of_bots(count, args.pace, rules.versus.teams)]
    strength = _STRENGTH if args.strength is None else args.strength
    return [Person(), *[Bot(strength, args.pace)] * count]


def _other_side(args: argparse.Namespace) -> Rules:
    loaded = inspect(args.against, args.settings)
    rules = loaded.rules
    report(loaded.problems)
    return rules


def _among_bots(lineup: Lineup, args: argparse.Namespace) -> int:
    def tell_progress(match: Match) -> None:
        score = " to ".join(map(str, match.wins)) if len(match.seats) <= _MOST_SEATS_IN_PROGRESS else "done"
        print(f"round {match.rounds_done} of {lineup.wins_needed}: {score}", file=sys.stderr)

    runners = lineup.start_outside_bots(complain)
    try:
        match, replay = play_bots(lineup, args.seed or 0, lineup.wins_needed, tell_progress, runners)
    finally:
        for runner in runners.values():
            runner.close()
    if args.replay:
        write_replay(replay, args.replay)
    if args.json:
        write_data(json.dumps(match_data(match)) + "\n")
    else:
        names = [f"Strength {strength}" for strength in args.bots]
        names += [bot.name for bot in lineup.outside_bots.values()]
        say(*match_summary(match, names))
    return 0 if all(runner.was_started for runner in runners.values()) else 1


def match_data(match: Match) -> dict[str, object]:
    """A match's result, as `--json` prints it."""
    return {
        "wins": match.wins,
        "draws": match.draws,
        "attack": [score.attack for score in match.scores],
        "pieces": [score.pieces for score in match.scores],
        "seconds": float(match.seconds),
        "knockouts": [score.knockouts for score in match.scores],
        "places": match.round.places,
    }


def match_summary(match: Match, names: list[str]) -> list[str]:
    lines = []
    for seat, (name, score) in enumerate(zip(names, match.scores, strict=True)):
        line = f"{name}: {counted(score.wins, 'win')}, {score.attack / max(1, score.pieces):.2f} attack a piece"
        if len(names) > MIN_SEATS and match.round.places:
            line += f", {counted(score.knockouts, 'knockout')}, place {match.round.places[seat]} in the last round"
        lines.append(f"{line}.")
    if match.draws:
        lines.append(f"{counted(match.draws, 'round')} drawn.")
    return lines
