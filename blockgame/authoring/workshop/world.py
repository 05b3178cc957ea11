"""Edits to the board's size and the gravity curve."""

import math
from collections.abc import Mapping

from ...config.problems import Invalid
from ...engine.rules.curve import Curve
from ...engine.rules.declare import Key
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...language import tr
from ...loader.formulas import read_formula
from ...loader.write import as_toml
from .document import Document, Refused

_MOST_DRAWN_POINTS = 15
_LEAST_CHANGE = 0.1
"""A drawn curve gets a new point only where its speed has changed by about this share."""
_FEW_LEVELS = 4
_MOST_POINTS_IN_A_LINE = 6


def set_board(document: Document, key: str, value: int) -> None:
    with document.editing() as toml:
        toml.set(("board", key), value)


def gravity_points(rules: Rules) -> dict[int, Formula]:
    entries = rules.gravity_curve[1].entries
    return {rules.levels.start: entries[0][1]} if len(entries) == 1 else dict(entries)


def set_speed(document: Document, level: int, rows_per_frame: float) -> None:
    set_point(document, level, _in_unit(document.rules, rows_per_frame, digits=3))


def draw_curve(document: Document, speeds: Mapping[int, float]) -> None:
    """Replace gravity over a range of levels by a few points that follow `speeds`, which are in rows per frame.

    The last of them holds until the curve's next point.
    """
    rules = document.rules
    points = gravity_points(rules)
    first = min(speeds)
    last = max(speeds)
    kept = {level: value for level, value in points.items() if not first <= level <= last}
    if rules.levels.start < first <= min(points):
        kept[rules.levels.start] = points[min(points)]  # the first entry also stood for the levels below it
    before = max((level for level in kept if level < first), default=first)
    if 0 < first - before <= _FEW_LEVELS and kept[before].variables == {"level"}:
        # Numbers are easier to read than a formula that is left with so few levels.
        kept |= {level: _in_unit(rules, float(rules.rows_per_frame(level)), 2) for level in range(before, first)}
    _write(document, kept | {level: _in_unit(rules, speed, 2) for level, speed in _few_steps(speeds).items()})


def _few_steps(speeds: Mapping[int, float]) -> dict[int, float]:
    """Keep the levels at which the speed changes noticeably. Ask for a larger change until few enough are left."""
    change = _LEAST_CHANGE
    while True:
        steps: dict[int, float] = {}
        held = 0.0
        for level, speed in sorted(speeds.items()):
            if not steps or abs(math.log(speed / held)) > change:
                steps[level] = held = speed
        if len(steps) <= _MOST_DRAWN_POINTS:
            return steps
        change *= 1.1


def _in_unit(rules: Rules, rows_per_frame: float, digits: int) -> Formula:
    """Convert a speed to the unit that the rules use, rounded to so many significant digits."""
    unit = rules.gravity_curve[0]
    value = rows_per_frame
    if unit != "rows_per_frame":
        value = 1 / rows_per_frame / (float(rules.timing.fps) if unit == "seconds_per_row" else 1)
    return Formula(f"{float(f'{value:.{digits}g}'):.10f}".rstrip("0").rstrip("."))


def type_point(level: int, document: Document, text: str) -> None:
    try:
        set_point(document, level, read_formula(text, Key(""), checks_names=False))  # loading checks the names
    except Invalid as error:
        raise Refused(str(error)) from None


def set_point(document: Document, level: int, value: Formula) -> None:
    """Set gravity from `level` to the next point. If a number interrupts a formula, that resumes one level later."""
    rules = document.rules
    points = gravity_points(rules)
    before = rules.gravity_curve[1].formula_at(level)
    if before.constant is None and value.constant is not None and level < rules.levels.max:
        points.setdefault(level + 1, before)
    if rules.levels.start < level <= min(points):
        points[rules.levels.start] = before  # the first entry also stood for the levels below it
    _write(document, points | {level: value})


def remove_point(document: Document, level: int) -> None:
    points = gravity_points(document.rules)
    if level not in points:
        raise Refused(tr("There is no point at this level."))
    if len(points) == 1:
        raise Refused(tr("The curve needs at least one point."))
    del points[level]
    earlier = [value for at, value in points.items() if at < level]
    if earlier and earlier[-1].constant is None and points.get(level + 1) == earlier[-1]:
        del points[level + 1]  # that point only resumed the interrupted formula
    _write(document, points)


def _write(document: Document, points: dict[int, Formula]) -> None:
    unit = document.rules.gravity_curve[0]
    old = gravity_points(document.rules)
    with document.editing() as toml:
        if not toml.keys("gravity", unit):
            if toml.has("gravity", unit) or len(points) == 1:  # set the whole value, which keeps its line and comment
                toml.set(("gravity", unit), as_toml(Curve(tuple(sorted(points.items())))))
                if len(points) > _MOST_POINTS_IN_A_LINE:
                    toml.unfold(("gravity", unit))
                return
            old = {}
        elif len(old) == 1:  # a lone entry applies at every level, so give it the starting level's key
            toml.rename(("gravity", unit, str(int(toml.keys("gravity", unit)[0]))), str(min(old)))
        for level, value in sorted(points.items()):
            if old.get(level) != value:
                toml.set(("gravity", unit, str(level)), as_toml(value))
        for level in old.keys() - points.keys():
            toml.remove("gravity", unit, str(level))
