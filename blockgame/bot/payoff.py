"""What a lock would send, and what garbage it would let in. The engine's own scoring works the attack out."""

import math
from collections import Counter
from typing import NamedTuple

from ..engine.board.clearing import ClearRound
from ..engine.game import Game
from ..engine.movement.spins import Spin
from ..engine.state.lock import Lock
from ..engine.steps import attack, scoring, triggers

Groups = tuple[tuple[int, ...], ...]
"""One step of a colour chain: for each colour cleared, the size of each of its groups."""


class Streaks(NamedTuple):
    """The combo count and the back-to-back state before a lock."""

    clears: int = 0
    is_difficult: bool = False
    """Whether the last clear was a difficult one, so that the next may be back-to-back."""


class Payoff:
    def __init__(self, game: Game, *, for_points: bool = False) -> None:
        """With `for_points`, a lock pays its score instead of its attack."""
        self._for_points = for_points
        self._state = game.state
        self._rules = game.current_rules.attack
        self._triggers_send = any(trigger.send for trigger in game.rules.triggers.values())
        self._known: dict[object, float] = {}
        self.streaks = Streaks(game.progress.streak, game.progress.difficult_streak > 0)
        self.pending = game.state.garbage_queue.pending

    def of_rows(self, lines: int, spin: Spin | None, streaks: Streaks, *, perfect: bool = False) -> float:
        key = lines, spin, streaks, perfect
        if key not in self._known:
            cleared = ClearRound({}, lines, garbage=0, cells=lines * self._state.board.width)
            self._known[key] = self._attack([cleared], spin, streaks, perfect)
        return self._known[key]

    def of_chain(self, chain: tuple[Groups, ...]) -> float:
        if chain not in self._known:
            self._known[chain] = self._attack(list(map(_as_round, chain)), None, Streaks(), perfect=False)
        return self._known[chain]

    def garbage_after(self, pending: int, made: float, *, cleared: bool) -> tuple[int, int]:
        """The garbage that enters after a lock, and the garbage still pending. Its delay is assumed to be over."""
        if self._rules.cancel and not self._for_points:
            pending = max(0, pending - math.floor(made))
        if cleared and self._rules.enters == "miss":
            return 0, pending
        entering = min(pending, self._rules.cap)
        return entering, pending - entering

    def in_rows(self, garbage: int) -> int:
        if self._rules.lands == "below":
            return garbage
        return round(garbage / self._state.board.width)

    def _attack(self, rounds: list[ClearRound], spin: Spin | None, streaks: Streaks, perfect: bool) -> float:
        state = self._state.copy()
        assert state.active
        state.garbage_queue.carried = 0
        state.progress.streak = streaks.clears
        state.progress.difficult_streak = int(streaks.is_difficult)
        lock = Lock(state.active, spin, perfect=perfect)
        for round_ in rounds:
            lock.add(round_)
            scoring.score_round(state, lock, 0 if state.current_rules.match else round_.lines)
        level = state.progress.level
        state.progress.count_lock(state.current_rules, lock)
        scoring.score_lock(state, lock, level)
        if self._for_points:
            return lock.points
        attack.make_attack(state, lock)
        if self._triggers_send:
            triggers.react(state, "lock", lock)
            triggers.react(state, "clear", lock)
        made = state.garbage_queue.made - self._state.garbage_queue.made
        return float(made + state.garbage_queue.carried)


def _as_round(groups: Groups) -> ClearRound:
    sizes = [size for of_one_color in groups for size in of_one_color]
    return ClearRound({}, len(sizes), garbage=0, cells=sum(sizes), colors=len(groups), sizes=Counter(sizes))
