"""The DAS, ARR and soft drop speed in force: the player's own, except where the ruleset forces its own."""

from dataclasses import dataclass
from fractions import Fraction

from ..rules.inputs import Handling
from ..rules.rules import INSTANT, Rules, Speed
from ..rules.tables import HandlingRules, InitialAction

TENTHS_PER_FRAME = 10
"""Handling counts in tenths of a frame: fine enough for repeats faster than a frame, and 167 ms is 10 frames."""


@dataclass(frozen=True, slots=True)
class EffectiveHandling:
    """The handling that a game uses at its present level, with times in tenths of a frame."""

    das_tenths: int
    arr_tenths: int
    cut_tenths: int
    guard_tenths: int
    soft_speed: Fraction
    """The speed of soft drop, in rows a frame."""
    initial_rotate: InitialAction
    initial_hold: InitialAction
    turns: tuple[str, ...]
    forced: HandlingRules

    @classmethod
    def of(cls, rules: Rules, speed: Speed, handling: Handling) -> "EffectiveHandling":
        def tenths(milliseconds: int) -> int:
            return round(milliseconds * rules.timing.fps * TENTHS_PER_FRAME / 1000)

        forced = rules.handling
        return cls(
            das_tenths=tenths(handling.das_ms) if speed.das_frames is None else speed.das_frames * TENTHS_PER_FRAME,
            arr_tenths=tenths(handling.arr_ms) if speed.arr_frames is None else speed.arr_frames * TENTHS_PER_FRAME,
            cut_tenths=0 if forced.das else tenths(handling.cut_ms),
            guard_tenths=tenths(handling.guard_ms),
            soft_speed=forced.soft_drop or _soft_speed(rules, speed, handling.soft_drop_factor),
            initial_rotate=forced.initial_rotate or handling.initial_rotate,
            initial_hold=forced.initial_hold or handling.initial_hold,
            turns=rules.rotation.turns,
            forced=forced,
        )


def _soft_speed(rules: Rules, speed: Speed, factor: int) -> Fraction:
    if not factor:
        return Fraction(INSTANT)
    # At least a row a second is multiplied, so that soft drop works without gravity too.
    return factor * max(Fraction(speed.rows, speed.frames), 1 / rules.timing.fps)
