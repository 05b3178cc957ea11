"""Scoring: the points for drops, for each round of a chain and for a lock. Nothing else writes the score."""

import math

from ..movement.spins import Spin
from ..rules.curve import Points
from ..rules.formula import Number, simplest
from ..rules.tables import ScoringRules
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.state import State
from .scope import Scope


def score_soft_drop(state: State, rows: int) -> None:
    scoring = state.current_rules.scoring
    if scoring.soft_drop_counts == "all":
        _add(state, rows * scoring.soft_drop)


def score_final_soft_drop(state: State, rows: int) -> None:
    """Add the points for the unbroken soft drop, of so many rows, that ended in a lock."""
    scoring = state.current_rules.scoring
    if scoring.soft_drop_counts == "final":
        _add(state, rows * scoring.soft_drop)


def score_hard_drop(state: State, rows: int) -> None:
    _add(state, rows * state.current_rules.scoring.hard_drop)


def score_round(state: State, lock: Lock, full_rows: int) -> None:
    """Add the points for a lock's latest round of clearing. `full_rows` is how many rows were full before it."""
    scoring = state.current_rules.scoring
    if scoring.round.constant == 0:
        return
    latest = lock.rounds[-1]
    state.spend(scoring.round.cost + scoring.group.cost * len(latest.sizes))
    if state.ending is Ending.OVER_BUDGET:
        return
    scope = Scope(state, lock, spends=True)
    scope.first_round = len(lock.rounds) - 1
    scope.give("full_rows", full_rows)
    group_points: Number = 0
    for size, count in latest.sizes.items():
        scope.give("size", size)
        group_points += count * scoring.group.value(scope)
    scope.give("group_points", group_points)
    scope.give("chain", len(lock.rounds))
    for name in ("lines", "cells", "targets", "colors"):
        scope.give(name, getattr(latest, name))
    points = math.floor(scoring.round.value(scope))
    lock.base_points += points
    lock.points += points
    _add(state, points)


def score_lock(state: State, lock: Lock, level: int) -> None:
    """Add the points for a lock, after `Progress.count_lock`. `level` is the level from before the lock."""
    scoring = state.current_rules.scoring
    table = _table_for(scoring, lock.spin) if lock.spin else scoring.clear
    if not lock.rounds and table.entries[0].constant == 0:
        return
    scope = Scope(state, lock, spends=True)
    scope.give("level", level)
    points = table.value(lock.lines, scope)
    if state.progress.is_back_to_back:
        points *= scoring.back_to_back
    if lock.perfect:
        points += scoring.perfect.value(lock.lines, scope)
    lock.base_points = simplest(lock.base_points + points)
    if lock.rounds:
        points += scoring.combo.value(lock.lines, scope)
    total = math.floor(points * scoring.multiplier.value(scope))
    lock.points += total
    _add(state, total)


def set_score(state: State, score: int) -> None:
    _add(state, score - state.progress.score)


def _add(state: State, points: int) -> None:
    progress = state.progress
    progress.score += points
    if progress.score > state.current_rules.scoring.max:
        progress.score = state.current_rules.scoring.max


def _table_for(scoring: ScoringRules, spin: Spin) -> Points:
    if spin == "full" and scoring.spin:
        return scoring.spin
    if spin == "mini" and scoring.mini:
        return scoring.mini
    return scoring.clear
