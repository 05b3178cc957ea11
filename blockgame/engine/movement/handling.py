"""The DAS, ARR and soft drop speed in force: the player's own, except where the ruleset forces its own."""

from dataclasses import dataclass
from fractions import Fraction

from ..rules.editions import Edition
from ..rules.inputs import TENTHS_PER_FRAME, Handling
from ..rules.rules import INSTANT, Rules, Speed
from ..rules.tables import HandlingRules, InitialAction

_SAFE_LOCK_MS = 117
_LEAST_SOFT_ROWS_A_SECOND = 3
"""Soft drop multiplies gravity, or this if that is more: a twentieth of a row in a frame of 1/60 s."""


@dataclass(frozen=True, slots=True)
class EffectiveHandling:
    """The handling that a game uses at its present level, with times in tenths of a frame."""

    is_timed: bool
    """Whether inputs count at their tenth of a frame. In a game that forces its own DAS, they count in whole frames."""
    das_tenths: int
    arr_tenths: int
    cut_tenths: int
    guard_tenths: int
    safe_lock_tenths: int
    das_cancel: bool
    soft_speed: Fraction
    """The speed of soft drop, in rows a frame."""
    least_soft_rows: Fraction
    """How far soft drop falls in even the shortest slice of a frame. 0 unless it is the player's own, and timed."""
    initial_rotate: InitialAction
    initial_hold: InitialAction
    turns: tuple[str, ...]
    forced: HandlingRules

    @classmethod
    def of(cls, rules: Rules, speed: Speed, handling: Handling, edition: Edition) -> "EffectiveHandling":
        def tenths(milliseconds: int) -> int:
            return handling.in_tenths(milliseconds, rules.timing.fps)

        forced = rules.handling
        is_timed = edition.times_inputs and not forced.das
        soft_speed, least_soft_rows = _soft_drop(rules, speed, handling.soft_drop_factor, is_timed)
        return cls(
            is_timed=is_timed,
            das_tenths=tenths(handling.das_ms) if speed.das_frames is None else speed.das_frames * TENTHS_PER_FRAME,
            arr_tenths=tenths(handling.arr_ms) if speed.arr_frames is None else speed.arr_frames * TENTHS_PER_FRAME,
            cut_tenths=0 if forced.das else tenths(handling.cut_ms),
            guard_tenths=tenths(handling.guard_ms),
            safe_lock_tenths=tenths(_SAFE_LOCK_MS) if is_timed and handling.safe_lock else 0,
            das_cancel=is_timed and handling.das_cancel,
            soft_speed=soft_speed,
            least_soft_rows=least_soft_rows,
            initial_rotate=forced.initial_rotate or handling.initial_rotate,
            initial_hold=forced.initial_hold or handling.initial_hold,
            turns=rules.rotation.turns,
            forced=forced,
        )


def _soft_drop(rules: Rules, speed: Speed, factor: int, is_timed: bool) -> tuple[Fraction, Fraction]:
    """Soft drop's rows in a frame, and its least rows in a slice."""
    gravity = Fraction(speed.rows, speed.frames)
    row_a_second = 1 / rules.timing.fps
    if rules.handling.soft_drop:
        return rules.handling.soft_drop, Fraction(0)
    if not factor:
        return Fraction(INSTANT), Fraction(INSTANT if is_timed else 0)
    if is_timed:
        return factor * gravity, factor * _LEAST_SOFT_ROWS_A_SECOND * row_a_second
    return factor * max(gravity, row_a_second), Fraction(0)
