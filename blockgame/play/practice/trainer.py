"""The trainer for a guide (a pattern to build): it picks seeds that allow it, judges each piece and keeps count."""

from typing import Literal

from ...engine.game import Game
from ...engine.rules.pattern import Pattern
from ...engine.rules.rules import Rules
from ...solver.guide import Builder, mirrored

_MOST_SEEDS = 300

Verdict = Literal["right", "built", "misplaced", "dead end"]


class Trainer:
    def __init__(self, rules: Rules) -> None:
        guide = rules.board.guide
        assert guide
        self.rules = rules
        self.built = 0
        self.flawless = 0
        """How many times the guide was built without a wrong piece."""
        self.last_seconds: float | None = None
        self.best_seconds: float | None = None
        """The best time of a build without a wrong piece."""
        self.builders = [Builder(rules, guide), Builder(rules, mirrored(guide, rules))]
        self.builder = self.builders[0]
        """The builder in use: that of the guide as drawn, or of its mirror image."""
        self._mistakes = 0

    @property
    def guide(self) -> Pattern:
        return self.builder.guide

    def deal(self, seed: int) -> int | None:
        """Begin a try. Returns the first seed from `seed` on that can build the guide, or None if none is found."""
        self._mistakes = 0
        for candidate in range(seed, seed + _MOST_SEEDS):
            game = Game(self.rules, candidate)
            for builder in self.builders:
                if builder.plan(game):
                    self.builder = builder
                    return candidate
        return None

    def judge(self, game: Game) -> Verdict:
        """Judge the board after a lock. The player may switch to the mirror image, if the queue allows that."""
        for builder in (self.builder, *self.builders):
            plan = builder.plan(game)
            if plan is not None:
                self.builder = builder
                return "right" if plan else "built"
        self._mistakes += 1
        return "dead end" if self.builder.agrees_with(game) else "misplaced"

    def count_success(self, seconds: float) -> None:
        self.built += 1
        self.last_seconds = seconds
        if not self._mistakes:
            self.flawless += 1
            self.best_seconds = min(seconds, self.best_seconds or seconds)
