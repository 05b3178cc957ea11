"""The `bot` command."""

import argparse
import json
import re
from collections.abc import Callable
from contextlib import closing
from fractions import Fraction
from pathlib import Path

from .. import ui
from ..authoring.tracing import as_data, explained, plain_number
from ..bot.paced import BOT_HANDLING, DEFAULT_PACE
from ..bot.player import play_piece
from ..bot.protocol.fit import check_fit
from ..bot.protocol.player import OutsidePlayer
from ..bot.strengths import STRENGTHS
from ..bot.trial import Trial, time_changes_board
from ..config.problems import Invalid, counted
from ..engine.game import Game
from ..engine.state.endings import Ending
from ..play.bot_session import BotSession, WatchedBot
from ..play.versus.lineup import DEFAULT_THINK_MS, Bot, OutsideBot
from ..play.workers import PoolError
from ..storage.replay_file import write_replay
from .arguments import Commands, add_command, add_stack, add_start, load_stack, whole_number
from .output import CommandError, ProgressLine, complain, say, write_data

_PIECES = 1000
_SLOWEST_PACE = Fraction(1, 100)
_FASTEST_PACE = 1000
_PACE = re.compile(r"[0-9]{0,20}\.?[0-9]{1,20}|[0-9]{1,20}/[1-9][0-9]{0,20}")
_WORST_SHOWN = 8
_LONGEST_THINK_MS = 10_000

read_strength = whole_number(0, len(STRENGTHS) - 1)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "bot", _bot)
    add_stack(parser)
    add_start(parser)
    parser.add_argument(
        "--pieces", type=whole_number(1, 10**9), metavar="N", help=f"stop after this many (default {_PIECES:,})"
    )
    strongest = len(STRENGTHS) - 1
    player = parser.add_mutually_exclusive_group()
    player.add_argument(
        "--strength",
        type=read_strength,
        default=0,
        metavar="N",
        help=f"0, the default, only stays alive; 1 to {strongest} attack",
    )
    player.add_argument("--engine", metavar="COMMAND", help="let a program that speaks the Tetris Bot Protocol play")
    add_think(parser)
    parser.add_argument(
        "--pace", type=read_pace, metavar="N", help="play N pieces a second of game time, with key presses"
    )
    parser.add_argument(
        "--replay", type=Path, metavar="FILE", help="save the game, played at --pace or else at the strength's own"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print the result as JSON")
    shown.add_argument("--watch", action="store_true", help="show it playing in a window")


def add_think(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--think",
        type=whole_number(0, _LONGEST_THINK_MS),
        default=DEFAULT_THINK_MS,
        metavar="MS",
        help=f"the least time that an --engine gets for a move (default {DEFAULT_THINK_MS})",
    )


def read_pace(text: str) -> Fraction:
    if not _PACE.fullmatch(text) or not _SLOWEST_PACE <= Fraction(text) <= _FASTEST_PACE:
        limits = f"from {float(_SLOWEST_PACE)} to {_FASTEST_PACE}"
        raise argparse.ArgumentTypeError(f"expected pieces a second {limits}, like 2, 0.5 or 1/3")
    return Fraction(text)


def _bot(args: argparse.Namespace) -> int:
    """let the bot play one game"""
    if args.watch and args.replay:
        raise CommandError("--watch saves no replay; leave it out, and then watch with: blockgame replay FILE")
    if args.engine is not None:
        return _outside_bot(args)
    rules = load_stack(args).rules
    seed = args.seed or 0
    strength = STRENGTHS[args.strength]
    pace = args.pace or strength.pace
    if args.watch:
        return _watch(Game(rules, seed, level=args.level, handling=BOT_HANDLING), args.pieces, Bot(args.strength, pace))
    trial = Trial(rules, seed, args.level)
    game = trial.game
    pieces = args.pieces or _PIECES
    is_paced = bool(args.pace or args.replay or time_changes_board(rules))
    if is_paced:
        session = BotSession(game, pieces, Bot(args.strength, pace).in_this_process)
        _play(game, pieces, session.tick)
        if args.replay:
            write_replay(session.replay(), args.replay)
    else:
        _play(game, pieces, lambda: play_piece(game, strength.chooser))
    _show(trial, args, is_paced)
    return 0


def _watch(game: Game, pieces: int | None, bot: Bot) -> int:
    try:
        watched = WatchedBot(game, pieces, bot)
    except PoolError as error:
        raise CommandError(str(error)) from None
    with closing(watched):
        ui.replay(watched.replay(), watched)
    return 0


def _outside_bot(args: argparse.Namespace) -> int:
    if args.watch:
        raise CommandError("--watch shows only our own bot; save a --replay, and watch with: blockgame replay FILE")
    rules = load_stack(args).rules
    try:
        bot = OutsideBot(args.engine, args.pace or DEFAULT_PACE, args.think)
        check_fit(rules)
    except Invalid as error:
        raise CommandError(str(error)) from None
    trial = Trial(rules, args.seed or 0, args.level)
    pieces = args.pieces or _PIECES
    with closing(bot.start(rules, complain)) as runner:
        session = BotSession(trial.game, pieces, lambda player: OutsidePlayer(runner, player, bot.pps, waits=True))
        _play(trial.game, pieces, session.tick)
    _show(trial, args, is_paced=True)
    if args.replay:
        write_replay(session.replay(), args.replay)
    return 1 if trial.game.ending is Ending.FORFEIT else 0


def _show(trial: Trial, args: argparse.Namespace, is_paced: bool) -> None:
    game = trial.game
    if args.json:
        write_data(json.dumps(_as_data(trial)) + "\n")
    else:
        attack = [_attack(game)] if args.strength or args.engine else []
        say(_verdict(game), _ending(game), _time_taken(game, is_paced), *attack, *_craft(trial), *_logic(trial))


def _play(game: Game, pieces: int, step: Callable[[], None]) -> None:
    """Call `step` until the game ends or `pieces` are placed, and show progress on standard error."""
    with closing(ProgressLine()) as line:
        while game.placed < pieces and not game.over:
            step()
            if line.is_due:
                line.show(f"{game.placed:,} of {pieces:,} pieces, {game.lines:,} lines")


def _as_data(trial: Trial) -> dict[str, object]:
    game = trial.game
    return {
        "pieces": game.placed,
        "lines": game.lines,
        "score": game.score,
        "frames": game.frame,
        "over": game.over,
        "won": game.won,
        "ending": game.ending,
        "reason": _ending(game),
        "placed": trial.placed,
        "holes": trial.holes,
        "attack": game.state.garbage_queue.made,
        "chain": trial.longest_chain,
        "counters": _counters(game),
        "never_fired": trial.never_fired,
        "skipped": [as_data(event, game.rules) for event in trial.skipped.values()],
    }


def _verdict(game: Game) -> str:
    if game.won:
        verdict = "reached the goal"
    elif game.over:
        verdict = "lost"
    else:
        verdict = "was still alive"
    totals = f"{counted(game.placed, 'piece')} and {counted(game.lines, 'group' if game.rules.match else 'line')}"
    return f"{game.rules.name}: the bot {verdict} after {totals}."


def _ending(game: Game) -> str:
    if game.ending is None:
        return "The game had not ended when the bot stopped; --pieces sets how long it plays."
    return game.why_it_ended


def _time_taken(game: Game, is_paced: bool) -> str:
    seconds = float(game.frame / game.rules.timing.fps)
    taken = f"It took {counted(game.frame, 'frame')} ({seconds:,.1f} s of game time)"
    if not is_paced:
        return f"{taken}: no time passed while the bot moved. To try timed rules, add --pace {DEFAULT_PACE}."
    if not seconds:
        return f"{taken}."
    return f"{taken}, at {game.placed / seconds:.2f} pieces a second."


def _attack(game: Game) -> str:
    made = game.state.garbage_queue.made
    return f"It made {made:,} attack, {made / max(1, game.placed):.2f} a piece."


def _craft(trial: Trial) -> list[str]:
    chain = f"Its longest chain had {counted(trial.longest_chain, 'round')}."
    if trial.game.rules.match:  # where colours clear, a hole does little harm
        return [chain]
    if trial.longest_chain > 1:
        return [chain, *_holes(trial)]
    return _holes(trial)


def _counters(game: Game) -> dict[str, int | float]:
    return {name: plain_number(value) for name, value in game.counters.items() if value is not None}


def _logic(trial: Trial) -> list[str]:
    """What an author needs to know of the triggers and the counters."""
    game = trial.game
    lines = [explained(event, game.rules) for event in trial.skipped.values()]
    if trial.never_fired:
        lines.append(f"Triggers that never fired: {', '.join(trial.never_fired)}.")
    if counters := _counters(game):
        lines.append(f"Counters: {', '.join(f'{name} = {value:g}' for name, value in counters.items())}.")
    return lines


def _holes(trial: Trial) -> list[str]:
    worst = sorted(+trial.holes, key=lambda name: -trial.holes[name] / trial.placed[name])[:_WORST_SHOWN]
    if not worst:
        return ["It left no holes."]
    lines = ["The pieces that left the most holes:"]
    width = max(map(len, worst))
    for name in worst:
        holes = trial.holes[name]
        placed = trial.placed[name]
        lines.append(f"  {name:{width}}  {holes / placed:5.2f} a piece  ({holes:,} in {placed:,})")
    return lines
