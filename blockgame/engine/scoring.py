"""Points. Nothing else writes the score."""

import math

from .curve import Points
from .lock import Lock
from .sections import ScoringRules
from .spins import Spin
from .state import State


def score_soft_drop(state: State, rows: int) -> None:
    scoring = state.rules.scoring
    if scoring.soft_drop_counts == "all":
        _add(state, rows * scoring.soft_drop)


def score_final_soft_drop(state: State, rows: int) -> None:
    """`rows` are those of the unbroken drop that ends in the lock."""
    scoring = state.rules.scoring
    if scoring.soft_drop_counts == "final":
        _add(state, rows * scoring.soft_drop)


def score_hard_drop(state: State, rows: int) -> None:
    _add(state, rows * state.rules.scoring.hard_drop)


def score_lock(state: State, lock: Lock, level: int) -> None:
    """The lock has been counted, and `level` is the one before that."""
    scoring = state.rules.scoring
    table = _table_for(scoring, lock.spin) if lock.spin else scoring.clear
    if not lock.rounds and table.entries[0].constant == 0:
        return
    variables = _variables(state, lock, level)
    points = table.value(lock.lines, variables)
    if state.progress.is_back_to_back:
        points *= scoring.back_to_back
    if lock.rounds:
        points += scoring.combo.value(lock.lines, variables)
    if lock.perfect:
        points += scoring.perfect.value(lock.lines, variables)
    _add(state, math.floor(points * scoring.multiplier.value(variables)))


def _add(state: State, points: int) -> None:
    progress = state.progress
    progress.score += points
    if progress.score > state.rules.scoring.max:
        progress.score = state.rules.scoring.max


def _table_for(scoring: ScoringRules, spin: Spin) -> Points:
    if spin == "full" and scoring.spin:
        return scoring.spin
    if spin == "mini" and scoring.mini:
        return scoring.mini
    return scoring.clear


def _variables(state: State, lock: Lock, level: int) -> dict[str, int]:
    progress = state.progress
    return {
        "lines": lock.lines,
        "level": level,
        "new_level": progress.level,
        "combo": progress.combo,
        "combo_lines": progress.streak_lines,
        "back_to_back": int(progress.is_back_to_back),
        "perfect": int(lock.perfect),
        "chain": len(lock.rounds),
        "soft_rows": lock.active.soft_rows,
        "soft_frames": lock.active.soft_frames,
        "hard_rows": lock.active.hard_rows,
    }
