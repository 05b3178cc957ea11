"""Edits to the board's size and the gravity curve."""

from ...engine.rules.curve import Curve
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...language import tr
from ...loader.write import as_toml
from .document import Document, Refused


def set_board(document: Document, key: str, value: int) -> None:
    with document.editing() as toml:
        toml.set(("board", key), value)


def gravity_points(rules: Rules) -> dict[int, Formula]:
    entries = rules.gravity_curve[1].entries
    return {rules.levels.start: entries[0][1]} if len(entries) == 1 else dict(entries)


def set_speed(document: Document, level: int, rows_per_frame: float, *, same_stroke: bool = False) -> None:
    """Set a level's gravity, converted to the unit that the file uses and rounded to three significant digits."""
    rules = document.rules
    value = {
        "rows_per_frame": rows_per_frame,
        "frames_per_row": 1 / rows_per_frame,
        "seconds_per_row": 1 / rows_per_frame / float(rules.timing.fps),
    }[rules.gravity_curve[0]]
    written = f"{float(f'{value:.3g}'):.10f}".rstrip("0").rstrip(".")
    set_point(document, level, Formula(written), same_stroke=same_stroke)


def set_point(document: Document, level: int, value: Formula, *, same_stroke: bool = False) -> None:
    """Set gravity from `level` to the next point. If a number interrupts a formula, that resumes one level later."""
    rules = document.rules
    points = gravity_points(rules)
    before = rules.gravity_curve[1].formula_at(level)
    if before.constant is None and value.constant is not None and level < rules.levels.max:
        points.setdefault(level + 1, before)
    if rules.levels.start < level <= min(points):
        points[rules.levels.start] = before  # the first entry also stood for the levels below it
    _write(document, points | {level: value}, same_stroke)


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
    _write(document, points, same_stroke=False)


def _write(document: Document, points: dict[int, Formula], same_stroke: bool) -> None:
    unit = document.rules.gravity_curve[0]
    old = gravity_points(document.rules)
    with document.editing(same_stroke=same_stroke) as toml:
        if not toml.keys("gravity", unit):
            if toml.has("gravity", unit) or len(points) == 1:  # set the whole value, which keeps its line and comment
                toml.set(("gravity", unit), as_toml(Curve(tuple(sorted(points.items())))))
                return
            old = {}
        elif len(old) == 1:  # a lone entry applies at every level, so give it the starting level's key
            toml.rename(("gravity", unit, str(int(toml.keys("gravity", unit)[0]))), str(min(old)))
        for level, value in sorted(points.items()):
            if old.get(level) != value:
                toml.set(("gravity", unit, str(level)), as_toml(value))
        for level in old.keys() - points.keys():
            toml.remove("gravity", unit, str(level))
