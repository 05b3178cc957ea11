"""The review: how soon its marks come in the window, and how well it finds mistakes that were planted."""

import time
from collections.abc import Iterator

import blockgame
from blockgame import paths
from blockgame.play.review.review import Review
from blockgame.storage.replay import Replay
from blockgame.storage.replay_file import save_replay

from .planting import bot_game
from .processes import in_window
from .report import row

_PIECES = 100
_TIMED = (("modern sprint", "modern sprint-1000"), ("blobs", "blobs"), ("blast", "blast"))
"""Each game, and the rules under which it lasts ten times as long."""
_MOST_GROWTH = 12
"""Ten times the pieces, with room for games that differ."""
_PLANTED = ("modern sprint", "modern ultra", "modern dig", "nes", "modern pentomino", "blobs", "capsules", "blast")
_SETTINGS = {"blast": ['triggers.done.if="0"'], "capsules": ["levels.start=10"]}
"""These make the games last."""
_SEEDS = (51, 52)
_PLANTER = 4
_STRONG_AND_WEAK = (5, 1)


def measure_speed() -> Iterator[str]:
    for stack, longer in _TIMED:
        short, long = (
            bot_game(_load(name), 3, 1, pieces, mistakes=pieces // 20)[0]
            for name, pieces in ((stack, _PIECES), (longer, 10 * _PIECES))
        )
        shown = in_window("review", str(save_replay(short, paths.home())))
        first, whole, frame = shown["first"], shown["all"], shown["frame"]
        what = f"Reviewing {short.result.pieces} pieces of `{stack}` in the window"
        measured = f"first mark in {first:.2f} s, all in {whole:.1f} s"
        is_sprint = stack == _TIMED[0][0]
        holds = first <= 1 and frame <= 0.016 and (whole <= 6 or not is_sprint)
        target = "1 s, 6 s, 16 ms" if is_sprint else "1 s, 16 ms"
        yield row(what, measured, f"worst frame: {frame * 1000:.1f} ms", "", target, holds)
        few, many = _cpu_seconds(short), _cpu_seconds(long)
        holds = many / few <= _MOST_GROWTH * long.result.pieces / (10 * short.result.pieces)
        what = f"The work for {long.result.pieces:,} pieces"
        yield row(what, f"{many:.1f} s", f"{short.result.pieces}: {few:.2f} s", f"{many / few:.1f}×", "linear", holds)


def measure_marks() -> Iterator[str]:
    for stack in _PLANTED:
        rules = _load(stack)
        planted = found = others = 0
        for seed in _SEEDS:
            replay, numbers = bot_game(rules, _PLANTER, seed, mistakes=10)
            marked = {mistake.turn.number for mistake in _reviewed(replay).mistakes}
            planted += len(numbers)
            found += len(marked.intersection(numbers))
            others += len(marked.difference(numbers))
        strong, weak = accuracies(rules)
        holds = found >= 0.8 * planted and weak < strong
        measured = f"{found} of {planted} found, and {others} other marks"
        yield row(f"Planted in `{stack}`", measured, f"accuracy: {strong:.0f}, and {weak:.0f}", "", "8 in 10", holds)


def accuracies(rules: blockgame.Rules) -> list[float]:
    games = (bot_game(rules, strength, _SEEDS[0], _PIECES // 2)[0] for strength in _STRONG_AND_WEAK)
    return [_reviewed(replay).accuracy or 0 for replay in games]


def _load(stack: str) -> blockgame.Rules:
    return blockgame.load(*stack.split(), settings=_SETTINGS.get(stack, ()))


def _reviewed(replay: Replay) -> Review:
    review = Review(replay)
    review.work()
    return review


def _cpu_seconds(replay: Replay) -> float:
    began = time.process_time()
    _reviewed(replay)
    return time.process_time() - began
