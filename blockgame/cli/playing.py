"""Commands that open a window: the menu, play, practice, edit and replay."""

import argparse
from dataclasses import asdict
from pathlib import Path

from .. import ui
from ..authoring.live import LiveRules
from ..authoring.workshop.document import Document
from ..config.problems import Invalid, counted
from ..engine.game import Game
from ..engine.versus.match import MIN_SEATS
from ..play.challenge import is_challenge, open_challenge, open_replay
from ..play.practice.incoming import MAX_RATE
from ..play.practice.queue_pattern import read_pattern
from ..play.results.archive import record_of_replay
from ..play.results.stats import final_time
from ..play.seeds import new_seed
from ..play.verify import rerun, rerun_match
from ..storage.challenge import LONGEST_MESSAGE, save_line, write_line
from ..storage.replay import Replay
from .arguments import Commands, add_command, add_stack, add_start, load_stack, whole_number
from .campaigns import named_campaign
from .filming import add_stretch, has_stretch, save_gif
from .output import CommandError, complain, say, write_data


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "play", _play)
    add_stack(parser, required=False)
    add_start(parser)
    parser.add_argument("--challenge", metavar="LINE", help="race a challenge, given as its line or its file")
    parser.set_defaults(wrong_usage=parser.error)
    parser = add_command(commands, "practice", _practice)
    add_stack(parser)
    add_start(parser)
    parser.add_argument("--queue", metavar="PATTERN", default="", help='the first pieces, like TIJ or "T,*p4"')
    parser.add_argument(
        "--garbage", type=whole_number(0, MAX_RATE), default=0, metavar="N", help="incoming garbage, in rows a minute"
    )
    parser = add_command(commands, "edit", _edit)
    parser.add_argument("file", metavar="FILE", help="a .toml file, new or existing, or a ruleset's name")
    parser = add_command(commands, "replay", _replay)
    parser.add_argument("file", metavar="FILE", help="a .replay file, or a challenge")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--verify", action="store_true", help="re-run it without a window and compare the result")
    instead.add_argument("--gif", type=Path, metavar="OUT", help="save it as a GIF")
    add_stretch(parser)
    parser.set_defaults(wrong_usage=parser.error)
    parser = add_command(commands, "challenge", _challenge)
    parser.add_argument("file", metavar="FILE", help="a .replay file")


def menu(_: argparse.Namespace) -> int:
    ui.menu()
    return 0


def _play(args: argparse.Namespace) -> int:
    """play at once, and reload whenever a file in the stack is saved"""
    if args.challenge is not None:
        if args.rulesets or args.settings or args.seed is not None or args.level is not None:
            args.wrong_usage("a challenge brings its own rules, seed and level")
        ui.race(open_challenge(args.challenge))
        return 0
    if not args.rulesets:
        args.wrong_usage("the following arguments are required: RULESET")
    if campaign := named_campaign(args):
        ui.campaign(campaign.path)
        return 0
    ui.play(LiveRules(args.rulesets, args.settings, load_stack(args)), args.seed, args.level)
    return 0


def _practice(args: argparse.Namespace) -> int:
    """play with undo, a queue of your choice and a board that can be painted"""
    rules = load_stack(args).rules
    try:
        pattern = read_pattern(args.queue, rules)  # a pattern that is refused must not open a window
    except Invalid as error:
        raise CommandError(f"--queue: {error}") from None
    ui.practice(Game(rules, new_seed(args.seed), level=args.level), args.queue if pattern.parts else "", args.garbage)
    return 0


def _edit(args: argparse.Namespace) -> int:
    """open the workshop, to draw pieces and try kicks"""
    Document.open(args.file)  # a name that is refused must not open a window
    document = ui.edit(args.file)
    # A file saved while quitting leaves no time to read the advice in the window, so print it.
    if document.is_on_disk and document.menu_advice:
        say(f"{document.path}: {document.menu_advice}")
    return 0


def _replay(args: argparse.Namespace) -> int:
    """watch a replay, verify it, or save it as a GIF"""
    if has_stretch(args) and not args.gif:
        args.wrong_usage("--from, --to and --round need --gif")
    replay = open_replay(args.file)
    if args.gif:
        return save_gif(replay, args)
    if not args.verify:
        ui.replay(replay)
        return 0
    if replay.is_match:
        return _verify_match(replay, args.file)
    recorded = asdict(replay.result)
    result = asdict(rerun(replay))
    wrong = [f"{name} is {result[name]!r}, not {value!r}" for name, value in recorded.items() if result[name] != value]
    if wrong:
        raise CommandError(f"{args.file}: the re-run differs from the recorded result: {'; '.join(wrong)}")
    summary = f"{counted(result['score'], 'point')} and {counted(result['lines'], 'line')}"
    if is_challenge(args.file):
        time = final_time(record_of_replay(replay).seconds)
        say(f"{replay.rules.name}: verified; {summary} in {time}")
    else:
        say(f"{args.file}: verified; {summary}")
    return 0


def _challenge(args: argparse.Namespace) -> int:
    """print a replay as one line, which a friend can race"""
    replay = open_challenge(args.file)
    line = write_line(replay)
    if len(line) <= LONGEST_MESSAGE:
        write_data(f"{line}\n")
        return 0
    path = save_line(line, replay.rules.name)
    complain(f"{len(line):,} characters are too many for a chat message, so the challenge is saved as a file")
    write_data(f"{path}\n")
    return 0


def _verify_match(replay: Replay, path: str) -> int:
    match, wrong = rerun_match(replay)
    if wrong:
        raise CommandError(f"{path}: the re-run differs from the recorded result in round {wrong[0]}")
    score = " to ".join(map(str, match.wins)) if len(match.seats) == MIN_SEATS else counted(len(match.seats), "seat")
    say(f"{path}: verified; {score} in {counted(len(replay.rounds), 'round')}")
    return 0
