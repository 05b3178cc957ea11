"""Letting the bot try a ruleset, to tell its author whether it is playable."""

from collections import Counter

from ..engine import events
from ..engine.game import Game
from ..engine.rules import Rules
from .evaluate import Evaluator


class Trial:
    def __init__(self, rules: Rules, seed: int, level: int | None = None) -> None:
        self.placed: Counter[str] = Counter()
        self.holes: Counter[str] = Counter()
        """Empty cells that each kind of piece has covered over."""
        self.game = Game(rules, seed, level=level)
        self._holes_before = self._count_holes()
        self.game.listener = self._listen

    def _listen(self, event: events.Event) -> None:
        if isinstance(event, events.Spawned):  # after any garbage has risen
            self._holes_before = self._count_holes()
        elif isinstance(event, events.Locked):
            self.placed[event.piece.name] += 1
            self.holes[event.piece.name] += max(0, self._count_holes() - self._holes_before)

    def _count_holes(self) -> int:
        return Evaluator(self.game.board, visible_rows=0, tallest_piece=0).holes
