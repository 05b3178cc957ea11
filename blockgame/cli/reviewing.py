"""The `review` command."""

import argparse
import json

from .. import ui
from ..config.problems import counted
from ..engine.rules.clock_text import clock
from ..engine.rules.tables import MAX_SEATS
from ..play.challenge import open_replay
from ..play.review.mistakes import Mistake
from ..play.review.review import Review
from ..play.review.turns import TurnReader
from ..play.review.words import aim_text, better_text, explanation, mistake_name
from ..storage import StorageError
from ..storage.replay import Replay
from .arguments import Commands, add_command, whole_number
from .output import CommandError, say, write_data
from .solving import picture

_MOST_ROUNDS = 2**31


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "review", _review)
    parser.add_argument("file", metavar="FILE", help="a .replay file, or a challenge")
    parser.add_argument("--seat", type=whole_number(1, MAX_SEATS), default=1, metavar="N", help="a match's seat")
    parser.add_argument("--round", type=whole_number(1, _MOST_ROUNDS), default=1, metavar="N", help="a match's round")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print JSON instead")
    output.add_argument("--watch", action="store_true", help="show the review in the window")


def _review(args: argparse.Namespace) -> int:
    """go through a replay with the bot, and list the mistakes"""
    replay = open_replay(args.file)
    for what, wanted, count in (("seat", args.seat, len(replay.seats)), ("round", args.round, len(replay.rounds))):
        if wanted > count:
            raise CommandError(f"--{what} {wanted}: this replay has only {counted(count, what)}")
    place = args.round - 1, args.seat - 1
    if args.watch:
        ui.review(replay, *place)
        return 0
    try:
        TurnReader(replay, *place).verify()  # at once, and not after a long review
    except StorageError as error:
        raise CommandError(f"{args.file}: {error}") from None
    review = Review(replay, *place)
    review.work()
    if review.accuracy is None:
        raise CommandError(f"{args.file}: {review.problem}")
    if args.json:
        write_data(json.dumps(_as_data(review, review.accuracy)) + "\n")
    else:
        _print(replay, review, review.accuracy)
    return 0


def _as_data(review: Review, accuracy: float) -> dict[str, object]:
    return {
        "accuracy": round(accuracy, 1),
        "aim": review.aim,
        "pieces": review.pieces,
        "judged": len(review.ratings),
        "mistakes": [_mistake_as_data(mistake) for mistake in review.mistakes],
    }


def _mistake_as_data(mistake: Mistake) -> dict[str, object]:
    return {
        "piece": mistake.turn.number,
        "kind": mistake.kind,
        "cells": sorted(mistake.better.placement.cells),
        "hold": mistake.better.holds,
        "played": sorted(mistake.turn.played.placement.cells),
        "frame": mistake.turn.frame,
    }


def _print(replay: Replay, review: Review, accuracy: float) -> None:
    for mistake in review.mistakes:
        turn = mistake.turn
        time = clock(turn.game.frame / float(turn.game.rules.timing.fps), 0)
        say(f"Piece {turn.number}, at {time}: {mistake_name(mistake)}. {explanation(mistake)}")
        choices = turn.played, mistake.better
        rows = 1 + max(y for choice in choices for _, y in choice.placement.cells)
        played, better = (picture(turn.game, set(choice.placement.cells), rows) for choice in choices)
        lines = [("   Played", f"   {better_text(mistake)}"), *zip(played, better, strict=True)]
        width = max(len(left) for left, _ in lines)
        say(*(f"{left:{width}} {right}" for left, right in lines), "")
    judged = f"{counted(len(review.mistakes), 'mistake')} in {counted(len(review.ratings), 'piece')}"
    say(f"{replay.seats[review.seat].rules.name}: accuracy {accuracy:.1f}%, with {judged}. {aim_text(review.aim)}.")
