"""How well the bots play, over long games."""

import statistics
import time
from collections.abc import Iterator

import blockgame
from blockgame.bot.choice import Choice, Chooser
from blockgame.bot.player import choose, play_piece
from blockgame.bot.trial import Trial

from .report import row

_SEEDS = range(5)
_PIECES = 1000
_LONGEST_CHOICE_SECONDS = 0.015


class Stopwatch:
    """A chooser that notes the CPU time of each of another's choices."""

    def __init__(self, chooser: Chooser) -> None:
        self._chooser = chooser
        self.seconds: list[float] = []

    def __call__(self, game: blockgame.Game) -> Choice | None:
        began = time.process_time()
        choice = self._chooser(game)
        self.seconds.append(time.process_time() - began)
        return choice


def played(rules: blockgame.Rules, seed: int, chooser: Chooser, pieces: int = _PIECES) -> Trial:
    trial = Trial(rules, seed)
    while trial.game.placed < pieces and not trial.game.over:
        play_piece(trial.game, chooser)
    return trial


def measure_colors() -> Iterator[str]:
    for stack in ("blobs", "capsules", "jewels", "modern colour-match"):
        watch = Stopwatch(choose)
        trials = [played(blockgame.load(*stack.split()), seed, watch) for seed in _SEEDS]
        good = sum(trial.game.won or not trial.game.over for trial in trials)
        chains = [trial.longest_chain for trial in trials]
        beside = f"longest chains: {min(chains)} to {max(chains)}"
        yield row(f"`{stack}` won, or alive after {_PIECES:,} pieces", f"{good} seeds", beside, "", "5 of 5", good == 5)
        slow = statistics.quantiles(watch.seconds, n=100)[-1]
        beside = f"median: {statistics.median(watch.seconds) * 1000:.1f} ms"
        holds = slow < _LONGEST_CHOICE_SECONDS
        yield row("A choice there, 99th percentile", f"{slow * 1000:.1f} ms", beside, "", "< 15 ms", holds)
