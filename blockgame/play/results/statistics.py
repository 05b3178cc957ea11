"""A game's statistics, gathered from its events."""

from collections import Counter

from ...engine.game import Game
from ...engine.rules.clock_text import ticks_in
from ...engine.rules.inputs import TENTHS_PER_FRAME
from ...engine.state import events
from ...language import later, tr

SPLIT_LINES = 10
MOST_SPLITS = 100
RESULT_DECIMALS = 3
"""A final time is shown to the millisecond, since inputs are timed to under two."""
_MOST_SAMPLES = 200
_CLEARS = ("", later("Single"), later("Double"), later("Triple"), later("Quad"))


def lines_name(lock: events.LockScored) -> str:
    return tr(_CLEARS[lock.lines]) if lock.lines < len(_CLEARS) else tr("{count} lines", count=lock.lines)


def spin_name(lock: events.LockScored) -> str:
    if lock.spin is None:
        return ""
    name = f"{lock.piece.name}-spin"
    return tr("Mini {name}", name=name) if lock.spin == "mini" else name


def seconds_played(game: Game) -> float:
    return game.state.now / TENTHS_PER_FRAME / float(game.rules.timing.fps)


class Statistics:
    """The counts that the results show: kinds of clear, the best combo, and progress over time."""

    def __init__(self) -> None:
        self.clears: Counter[str] = Counter()
        self.best_combo = 0
        self.last_clear_seconds = 0.0
        self._samples: list[tuple[float, int, int]] = []
        self._at_splits: list[tuple[float, int, int]] = []
        self._locks_per_sample = 1

    @property
    def pace(self) -> list[tuple[float, int, int]]:
        """(seconds, lines, score) after each lock. A long game's samples are thinned, but each split's is kept."""
        return sorted([*self._samples, *(set(self._at_splits) - set(self._samples))])

    def count(self, lock: events.LockScored, game: Game) -> None:
        if lock.rounds and game.rules.match:
            self.clears[tr("Chain {count}", count=len(lock.rounds))] += 1
        elif lock.spin or lock.lines:
            self.clears[f"{spin_name(lock)} {lines_name(lock)}".strip()] += 1
        if lock.perfect:
            self.clears[tr("Perfect clear")] += 1
        if lock.lines:
            self.last_clear_seconds = seconds_played(game)
        self.best_combo = max(self.best_combo, lock.combo)
        sample = ticks_in(seconds_played(game)) / 100, game.lines, game.score
        if len(self._at_splits) < min(MOST_SPLITS, game.lines // SPLIT_LINES):
            self._at_splits.append(sample)
        if game.placed % self._locks_per_sample == 0:
            self._samples.append(sample)
        if len(self._samples) > _MOST_SAMPLES:
            del self._samples[::2]
            self._locks_per_sample *= 2
