"""Running the `[[tests]]` of a ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile

from ..config.problems import Invalid, Problem, quoted
from ..config.toml_text import value_text
from ..engine.rules.pattern import PLAIN
from ..engine.rules.rules import Rules
from ..language import tr
from ..loader.layers import Layer
from ..loader.picture import Picture, draw
from ..loader.spec import TestSpec
from .scenario import Outcome, play
from .tracing import plain_number

_MOST_MISSES = 8


@dataclass(frozen=True)
class Failure:
    test: int
    """The index of the failed test in the ruleset's `[[tests]]`."""
    problem: Problem
    details: list[str]
    """The expected and the actual board, if they differ, and why triggers did not fire in the last steps."""


def run_tests(layer: Layer, rules: Rules) -> Iterator[Failure]:
    for index, test in enumerate(layer.header.tests):
        title = quoted(test.name) if test.name else tr("the test")
        try:
            outcome = play(rules, test)
        except Invalid as error:
            yield Failure(
                index,
                layer.source.problem(
                    ("tests", index, *error.inner), tr("{title} cannot run: {error}", title=title, error=error)
                ),
                [],
            )
            continue
        expected = _expected(test, rules)
        actual = _actual(outcome)
        wrong = [name for name, value in expected.items() if value != actual.get(name)]
        if not expected:
            message = tr("{title} expects nothing; add something like expect.lines = 1", title=title)
            yield Failure(index, layer.source.problem(("tests", index), message), [])
        elif wrong:
            differences = "; ".join(_difference(name, expected[name], actual.get(name)) for name in wrong)
            problem = layer.source.problem(
                ("tests", index, "expect", *wrong[0].split(".", 1)),
                tr("{title} failed: {differences}", title=title, differences=differences),
            )
            differs = "board" in wrong or "cells" in wrong
            boards = _side_by_side(outcome | expected, outcome, rules.board.width) if differs else []
            yield Failure(index, problem, boards + _last_misses(test, rules))


def _last_misses(test: TestSpec, rules: Rules) -> list[str]:
    """Play a test again, and say why each trigger that last failed to fire did so."""
    trace = play(rules, test, trace=True)["trace"] if rules.triggers else []
    latest = {entry["trigger"]: index for index, entry in enumerate(trace)}
    missed = [trace[index]["text"] for index in sorted(latest.values()) if not trace[index]["fired"]]
    return missed[-_MOST_MISSES:]


def passes(test: TestSpec, rules: Rules) -> bool:
    try:
        actual = _actual(play(rules, test))
    except Invalid:
        return False
    return all(value == actual.get(name) for name, value in _expected(test, rules).items())


def _actual(outcome: Outcome) -> Outcome:
    actual = {name: "none" if value is None else value for name, value in outcome.items()}
    actual["cells"] = outcome["cells"] or []
    return actual | {f"counters.{name.lower()}": value for name, value in outcome["counters"].items()}


def _expected(test: TestSpec, rules: Rules) -> Outcome:
    expected: Outcome = {}
    for name, value in vars(test.expect).items():
        if isinstance(value, Picture):
            # A letter matters only if it is a colour to match or a cell kind. Any other counts as a plain cell.
            cells = {
                cell: mark if rules.match or mark in rules.kinds.by_mark else PLAIN
                for cell, mark in value.marks.items()
            }
            rows = draw(cells, 0, 0, max(rules.board.width, value.width), value.height)
            expected[name] = list(dropwhile(lambda row: not row.strip("."), rows))
        elif isinstance(value, dict):
            expected |= {f"{name}.{counter.lower()}": plain_number(number) for counter, number in value.items()}
        elif isinstance(value, tuple):
            expected[name] = sorted(value) if name == "cells" else list(value)
        elif value is not None:
            expected[name] = value
    return expected


def _difference(name: str, expected: object, actual: object) -> str:
    if name == "board":
        return tr("the board differs")
    if actual is None:
        return tr("{name} does not exist, or has no value", name=name)
    return tr("{name} is {actual}, not {expected}", name=name, actual=value_text(actual), expected=value_text(expected))


def _side_by_side(expected: Outcome, actual: Outcome, width: int) -> list[str]:
    if expected["cells"] == actual["cells"]:  # the piece is as expected, so leave it out of the pictures
        expected = expected | {"cells": None}
        actual = actual | {"cells": None}
    height = max(1, _height(expected), _height(actual))
    column = max(width, len("expected")) + 3
    lines = [f"{'expected':{column}}actual"]
    for left, right in zip(_picture(expected, width, height), _picture(actual, width, height), strict=True):
        pointer = "" if left == right else "  <"
        lines.append(f"{left:{column}}{right}{pointer}")
    return lines


def _height(outcome: Outcome) -> int:
    piece_top = max((y + 1 for _, y in outcome["cells"] or ()), default=0)
    return max(len(outcome["board"]), piece_top)


def _picture(outcome: Outcome, width: int, height: int) -> list[str]:
    cells = set(outcome["cells"] or ())
    rows = ["." * width] * (height - len(outcome["board"])) + outcome["board"]
    return [
        "".join("@" if (x, height - 1 - y) in cells else mark for x, mark in enumerate(row))
        for y, row in enumerate(rows)
    ]
