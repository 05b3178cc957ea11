"""The versus command: a match in the window, or between two bots without one."""

import argparse
import json
import sys
from pathlib import Path

from .. import ui
from ..authoring.lint import inspect
from ..bot.paced import BOT_HANDLING
from ..bot.strengths import STRENGTHS
from ..config.problems import counted
from ..engine.rules.rules import Rules
from ..engine.versus.match import SEATS, Match, Seat
from ..play.versus.recording import play_bots
from ..storage.match_file import MAX_ROUNDS, write_match
from .arguments import Commands, add_command, add_stack, load_stack, whole_number
from .bot import read_pace
from .output import CommandError, report, say, write_data

_ROUNDS = 2
_STRENGTH = 2


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "versus", _versus)
    add_stack(parser)
    strength = whole_number(0, len(STRENGTHS) - 1)
    parser.add_argument("--against", nargs="+", metavar="RULESET", help="the right side's stack, if it is another")
    players = parser.add_mutually_exclusive_group()
    players.add_argument("--strength", type=strength, metavar="N", help=f"the bot's, up to 5 (default {_STRENGTH})")
    players.add_argument("--two", action="store_true", help="two people at this machine")
    players.add_argument("--bots", type=strength, nargs=2, metavar=("A", "B"), help="two strengths, with no window")
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MAX_ROUNDS),
        default=_ROUNDS,
        metavar="N",
        help=f"rounds to win; with --bots, rounds to play (default {_ROUNDS})",
    )
    parser.add_argument("--pace", type=read_pace, metavar="N", help="the bot's pieces a second, in place of its own")
    parser.add_argument("--seed", type=whole_number(-(2**63), 2**63), metavar="N", help="fix the order of the pieces")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="with --bots, save the match")
    parser.add_argument("--json", action="store_true", help="with --bots, print the result as JSON")


def _versus(args: argparse.Namespace) -> int:
    """play a match against the bot or a friend"""
    if not args.bots and (args.json or args.replay):
        raise CommandError("--json and --replay go with --bots A B; a match in the window is saved among your replays")
    left = load_stack(args).rules
    right = _other_side(args) if args.against else left
    if args.bots:
        _between_bots(left, right, args)
    elif args.two:
        ui.versus((left, right), args.rounds, None, None, args.seed)
    else:
        strength = _STRENGTH if args.strength is None else args.strength
        ui.versus((left, right), args.rounds, strength, args.pace, args.seed)
    return 0


def _other_side(args: argparse.Namespace) -> Rules:
    loaded = inspect(args.against, args.settings)
    rules = loaded.rules
    report(loaded.problems)
    return rules


def _between_bots(left: Rules, right: Rules, args: argparse.Namespace) -> None:
    match = Match((Seat(left, BOT_HANDLING), Seat(right, BOT_HANDLING)), args.seed or 0, args.rounds)

    def tell_progress() -> None:
        print(f"round {match.rounds_done} of {args.rounds}: {match.wins[0]} to {match.wins[1]}", file=sys.stderr)

    replay = play_bots(match, args.bots, args.pace, args.rounds, tell_progress)
    if args.replay:
        write_match(replay, args.replay)
    draws = match.rounds_done - sum(match.wins)
    if args.json:
        figures = {
            "wins": match.wins,
            "draws": draws,
            "attack": [score.attack for score in match.scores],
            "pieces": [score.pieces for score in match.scores],
            "seconds": float(match.seconds),
        }
        write_data(json.dumps(figures) + "\n")
        return
    for seat in SEATS:
        score = match.scores[seat]
        a_piece = score.attack / max(1, score.pieces)
        say(f"Strength {args.bots[seat]}: {counted(score.wins, 'win')}, {a_piece:.2f} attack a piece.")
    if draws:
        say(f"{counted(draws, 'round')} drawn.")
