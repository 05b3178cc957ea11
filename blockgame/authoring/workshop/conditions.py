"""Evaluates the parts of a kick's condition, so that the kick lab can show why it did or did not hold."""

import math

from ...engine.board.board import Board
from ...engine.movement.active import ActivePiece
from ...engine.movement.rotation import where_it_holds
from ...engine.rules.formula import Formula
from ...engine.rules.kick_conditions import Condition, KickContext
from ...engine.rules.shape import Cell


def answers(condition: Condition, board: Board, active: ActivePiece, situation: KickContext) -> dict[str, int]:
    """Return the value of each board test and variable in a kick's condition, by its text."""
    found = {}
    for name, x, y in condition.probes:
        question = f"{name}({float(x):g}, {float(y):g})"
        alone = Condition(Formula(question))
        found[question] = where_it_holds(alone, board, active.shape, active.x, active.y, 1, situation)
    for name, value in situation._asdict().items():
        if name in condition.formula.variables:
            found[name] = int(value)
    return found


def cells_asked_about(condition: Condition, active: ActivePiece) -> list[Cell]:
    cells: set[Cell] = set()
    for probe in condition.probes:
        x = active.x + math.ceil(probe.x)
        y = active.y + math.ceil(probe.y)
        cells.update(active.shape.at(x, y) if probe.name == "blocked" else [(x, y)])
    return sorted(cells.difference(active.cells))
