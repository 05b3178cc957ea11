"""`replay --gif`, which saves a stretch of a replay as a GIF."""

import argparse
import math
import tempfile
from contextlib import closing
from pathlib import Path

from .. import ui
from ..atomic import write_atomically
from ..config.problems import Invalid, counted
from ..play.stretch import Stretch
from ..storage.replay import Replay
from .arguments import whole_number
from .output import CommandError, ProgressLine, say

_BAR_WIDTH = 30
_MOST_ROUNDS = 10_000


def add_stretch(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="start", type=_seconds, metavar="S", help="the second at which the GIF starts")
    parser.add_argument("--to", dest="end", type=_seconds, metavar="S", help="the second at which the GIF ends")
    parser.add_argument("--round", type=whole_number(1, _MOST_ROUNDS), metavar="N", help="the GIF's round of a match")


def has_stretch(args: argparse.Namespace) -> bool:
    return (args.start, args.end, args.round) != (None, None, None)


def save_gif(replay: Replay, args: argparse.Namespace) -> int:
    path: Path = args.gif
    number = args.round or 1
    if number > len(replay.rounds):
        raise CommandError(f"--round {number}: this replay has only {counted(len(replay.rounds), 'round')}")
    try:
        stretch = Stretch.of(replay, args.start or 0, args.end, number - 1)
    except Invalid as error:
        raise CommandError(f"--from and --to: {error}") from None
    if path.suffix.lower() != ".gif":  # or a slip could overwrite the replay itself
        raise CommandError(f"--gif {path}: the name must end in .gif")
    try:
        if path.is_dir():
            raise CommandError(f"{path} was not saved: it is a folder")
        tempfile.TemporaryFile(dir=path.parent).close()  # fail before the work, rather than after it
        with closing(ProgressLine()) as line:
            content = ui.gif(stretch, lambda share: _show(line, share))
        write_atomically(path, content)
    except OSError as error:
        raise CommandError(f"{path} was not saved: {error.strerror}") from None
    say(f"{path}: seconds {stretch.start:g} to {round(stretch.end, 2):g}, {len(content) / 1e6:.1f} MB")
    return 0


def _show(line: ProgressLine, share: float) -> None:
    if line.is_due:
        line.show(f"{'█' * round(share * _BAR_WIDTH):·<{_BAR_WIDTH}} {share:4.0%}")


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError("expected seconds from the start, like 12 or 12.5")
    return seconds
