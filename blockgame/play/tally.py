"""A game's statistics, gathered from its events."""

from collections import Counter

from ..engine import events
from ..engine.game import Game

_MOST_SAMPLES = 200
_CLEARS = ("", "Single", "Double", "Triple", "Quad")


def lines_name(lock: events.Locked) -> str:
    lines = lock.clear.lines if lock.clear else 0
    return _CLEARS[lines] if lines < len(_CLEARS) else f"{lines} lines"


def spin_name(lock: events.Locked) -> str:
    return f"{'Mini ' * (lock.spin == 'mini')}{lock.piece.name}-spin" if lock.spin else ""


def seconds_played(game: Game) -> float:
    return game.frame / float(game.rules.timing.fps)


class Tally:
    def __init__(self) -> None:
        self.keys = 0
        self.clears: Counter[str] = Counter()
        self.best_combo = 0
        self.pace: list[tuple[float, int, int]] = []
        """Seconds, lines and score after each lock; thinned out in a long game."""
        self._locks_per_sample = 1

    def count(self, lock: events.Locked, game: Game) -> None:
        spin = {"full": "Spin", "mini": "Mini spin", None: ""}[lock.spin]
        kinds = (f"{spin} {lines_name(lock)}".strip().capitalize(), "All clear" * lock.perfect)
        self.clears.update(filter(None, kinds))
        self.best_combo = max(self.best_combo, lock.combo)
        if game.placed % self._locks_per_sample == 0:
            self.pace.append((round(seconds_played(game), 2), game.lines, game.score))
        if len(self.pace) > _MOST_SAMPLES:
            del self.pace[::2]
            self._locks_per_sample *= 2
