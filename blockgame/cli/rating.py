"""The `rate` command."""

import argparse
import json
import os
import signal
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import zip_longest

from rich.text import Text

from ..authoring.describe import picture_lines
from ..config.problems import counted, printable
from ..engine.rules.piece import Piece
from ..engine.rules.shape import bounds
from ..loader.colors import hex_color
from ..loader.picture import draw
from ..play.rating import wording
from ..play.rating.rater import Rater
from ..play.rating.rating import MOST_GAMES, USUAL_GAMES, Blame, Rating
from ..play.rating.variants import BASELINE, Recipe
from ..play.workers import PoolError
from .arguments import Commands, add_command, add_stack, load_stack, whole_number
from .output import INTERRUPTED, CommandError, ProgressLine, say, write_data

_MOST_CORES = 60
"""Windows cannot wait for many more processes than this."""
_BAR_WIDTH = 40
_WAIT_SECONDS = 0.1
_OWN_SET = "this set"


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "rate", _rate)
    add_stack(parser)
    parser.add_argument(
        "--games",
        type=whole_number(1, MOST_GAMES),
        metavar="N",
        help=f"games of the set itself (usually {USUAL_GAMES})",
    )
    parser.add_argument("--seed", type=whole_number(-(2**63), 2**63), default=0, metavar="N", help="play other games")
    parser.add_argument("--cores", type=whole_number(1, _MOST_CORES), metavar="N", help="use this many, and not all")
    parser.add_argument("--json", action="store_true", help="print the rating as JSON")


def _rate(args: argparse.Namespace) -> int:
    """rate a piece set by many games of the bot: how hard it is, and which pieces hurt"""
    loaded = load_stack(args)
    rating = Rating(loaded.rules, args.games, args.seed)
    status = 0
    try:
        cores = args.cores or min(os.cpu_count() or 1, _MOST_CORES)
        _play(rating, Recipe.of(loaded, args.rulesets, args.settings), cores)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except PoolError as error:
        raise CommandError(str(error)) from None
    if args.json:
        write_data(json.dumps(_as_data(rating)) + "\n")
    else:
        say(*_as_text(rating))
    return status


def _play(rating: Rating, recipe: Recipe, cores: int) -> None:
    # The workers inherit this. Ctrl+C would otherwise reach them too, and break them while they are starting.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        rater = Rater(rating, recipe, cores)
    finally:
        signal.signal(signal.SIGINT, handler)
    with closing(rater), closing(ProgressLine()) as line:
        while not rating.is_complete:
            rater.collect(_WAIT_SECONDS)
            if line.is_due:
                done = round(rating.progress * _BAR_WIDTH)
                line.show(f"{'█' * done}{'·' * (_BAR_WIDTH - done)} {rating.progress:4.0%}")


def _as_data(rating: Rating) -> dict[str, object]:
    lengths = rating.lengths
    wait = rating.longest_wait
    data: dict[str, object] = {
        "complete": rating.is_complete,
        "games": len(lengths),
        "median": rating.median,
        "quartiles": rating.quartiles,
        "lengths": lengths,
        "baseline": rating.scale.get(BASELINE),
        "scale": rating.scale,
        "pieces": [_blame_as_data(blame) for blame in rating.worst],
        "widths": rating.by_width,
        "longest_wait": wait and {"piece": wait[0], "pieces": wait[1]},
        "impossible": wording.impossibilities(rating),
        "never_fired": rating.never_fired,
        "counters": rating.counters,
    }
    if rating.has_goal:
        goal = rating.goal
        data["won"] = goal and goal.won / goal.games
        data["seconds"] = goal and goal.seconds
    return data


def _blame_as_data(blame: Blame) -> dict[str, object]:
    shape = blame.piece.states[0]
    return {
        "name": blame.piece.name,
        "picture": draw(shape.cells, shape.left, shape.bottom, shape.width, shape.height),
        "placed": blame.placed,
        "holes": round(blame.holes, 3),
        "without": blame.without,
        "hurts": blame.hurts,
    }


def _as_text(rating: Rating) -> Iterator[Text | str]:
    games = counted(len(rating.lengths), "game")
    yield Text.assemble((rating.rules.name, "bold"), f": {games}, under garbage that comes ever faster.")
    if not rating.is_complete:
        yield Text(f"Stopped at {rating.progress:.0%}. This is what is known so far.", "yellow")
    if rating.median is None:
        return
    yield from _section("How hard is it?", wording.hardness(rating), *_scale(rating, rating.median))
    worst = [line for blame in rating.worst for line in _blame(blame, rating)]
    yield from _section("Which pieces hurt?", *worst[:-1] or [Text(wording.why_no_worst(rating))])
    widths = {f"{width:2} wide": median for width, median in rating.by_width.items()}
    yield from _section("What board suits it?", *_bars(widths, f"{rating.rules.board.width:2} wide"))
    yield from _section("Is it fair?", *wording.fairness(rating))
    yield from _section("Can it be won?", *filter(None, [wording.goal(rating)]))
    found = [Text(printable(sentence), "red") for sentence in wording.impossibilities(rating)]
    if rating.is_complete and not found:
        found = [Text("Nothing was found.")]
    yield from _section("Is anything impossible?", *found)
    idle = [f"Never fired: {', '.join(rating.never_fired)}."] if rating.never_fired else []
    counters = [f"{name}: {median:,g} in the median game" for name, median in rating.counters.items()]
    yield from _section("What did the triggers do?", *idle, *counters)


def _section(question: str, *answer: Text | str) -> Iterator[Text | str]:
    if answer:
        yield ""
        yield Text(question, "bold")
        for line in answer:
            yield Text.assemble("  ", printable(line) if isinstance(line, str) else line) if line else ""


def _scale(rating: Rating, median: int) -> Iterator[Text]:
    if rating.scale:
        yield from _bars(dict(sorted((rating.scale | {_OWN_SET: median}).items(), key=lambda bar: bar[1])), _OWN_SET)


def _bars(medians: Mapping[str, int], own: str) -> Iterator[Text]:
    """A bar chart, in which the bar called `own` stands out."""
    width = max(map(len, medians))
    for name, median in medians.items():
        bar = "█" * max(1, round(_BAR_WIDTH * median / max(1, *medians.values())))
        yield Text(f"{name:{width}}  {bar} {median:,}", "bold cyan" if name == own else "dim")


def _blame(blame: Blame, rating: Rating) -> Iterator[Text]:
    """A piece's picture with its figures beside it, and then an empty line."""
    piece = blame.piece
    holes = f"{blame.holes:.2f} holes a placement, over {blame.placed:,} placements."
    words = filter(None, [printable(piece.name), holes, wording.without(blame)])
    picture = _picture(piece)
    width = max(len(_picture(other.piece)[0]) for other in rating.worst)
    for cells, text in zip_longest(picture, words, fillvalue=""):
        yield Text.assemble((f"{cells:{width}}", hex_color(piece.color)), "   ", text)
    yield Text()


def _picture(piece: Piece) -> list[str]:
    return picture_lines(piece.states[0], bounds(piece.states[:1]))
