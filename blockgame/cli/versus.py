"""The `versus` command: a match in the window, or among bots without one."""

import argparse
import json
import sys
from pathlib import Path

from .. import ui
from ..authoring.lint import inspect
from ..bot.strengths import STRENGTHS
from ..config.problems import Invalid, counted
from ..engine.rules.rules import Rules
from ..engine.rules.tables import MAX_SEATS
from ..engine.versus.match import MIN_SEATS, Match
from ..play.versus.lineup import Bot, Entrant, Lineup, Person, mix_of_bots
from ..play.versus.recording import play_bots
from ..storage.match_file import MAX_WINS, write_match
from .arguments import Commands, add_command, add_stack, load_stack, whole_number
from .bot import read_pace
from .output import CommandError, report, say, write_data

_ROUNDS_OF_A_DUEL = 2
_STRENGTH = 2
_MOST_SEATS_IN_PROGRESS = 4

read_strength = whole_number(0, len(STRENGTHS) - 1)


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
        "--bots", type=read_strength, nargs="+", metavar="STRENGTH", help="a strength for each seat, with no window"
    )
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
    if not args.bots and (args.json or args.replay):
        raise CommandError("--json and --replay go with --bots; a match in the window is saved among your replays")
    if args.opponents and (args.bots or args.two):
        raise CommandError("--opponents counts the bots that one person plays; leave out --bots and --two")
    rules = load_stack(args).rules
    entrants = _entrants(args, rules)
    rounds = args.rounds or (_ROUNDS_OF_A_DUEL if len(entrants) == MIN_SEATS else 1)
    try:
        lineup = Lineup(tuple(entrants), rules, _other_side(args) if args.against else rules, rounds)
    except Invalid as error:
        raise CommandError(str(error)) from None
    if args.bots:
        _among_bots(lineup, args)
    else:
        ui.versus(lineup, args.seed)
    return 0


def _entrants(args: argparse.Namespace, rules: Rules) -> list[Entrant]:
    if args.bots:
        return [Bot(strength, args.pace) for strength in args.bots]
    if args.two:
        return [Person(), Person()]
    count = args.opponents or rules.versus.seats - 1
    if args.strength is None and count > 1:
        return [Person(), *mix_of_bots(count, args.pace)]
    strength = _STRENGTH if args.strength is None else args.strength
    return [Person(), *[Bot(strength, args.pace)] * count]


def _other_side(args: argparse.Namespace) -> Rules:
    loaded = inspect(args.against, args.settings)
    rules = loaded.rules
    report(loaded.problems)
    return rules


def _among_bots(lineup: Lineup, args: argparse.Namespace) -> None:
    def tell_progress(match: Match) -> None:
        score = " to ".join(map(str, match.wins)) if len(match.seats) <= _MOST_SEATS_IN_PROGRESS else "done"
        print(f"round {match.rounds_done} of {lineup.wins_needed}: {score}", file=sys.stderr)

    match, replay = play_bots(lineup, args.seed or 0, lineup.wins_needed, tell_progress)
    if args.replay:
        write_match(replay, args.replay)
    if args.json:
        write_data(json.dumps(match_data(match)) + "\n")
    else:
        say(*match_summary(match, [f"Strength {strength}" for strength in args.bots]))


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
