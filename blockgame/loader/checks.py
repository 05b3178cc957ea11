"""Errors that only show once the layers are merged."""

from collections.abc import Iterator

from ..config.problems import KeyPath
from ..config.schema import keys_of
from ..engine.board import Board
from ..engine.curve import Curve, Points
from ..engine.formula import Formula
from ..engine.rules import Rules, Tables
from ..engine.sections import SCORE_VARIABLES
from .curves import curve_fault, formulas_fault
from .layers import Stack
from .pieces import drawn_at

_Faults = Iterator[tuple[KeyPath, str]]


def check_rules(stack: Stack, rules: Rules) -> None:
    if not stack.in_doubt("board") and not stack.in_doubt("spawn"):
        _check_spawns(stack, rules)
    for needs, check in (("board", _starting_board), ("levels", _levels), ("garbage", _garbage_goal)):
        if not stack.in_doubt(needs):
            for path, message in check(stack, rules):
                stack.error(path, message)


def _check_spawns(stack: Stack, rules: Rules) -> None:
    size = rules.board
    board = Board(size.width, size.ceiling)
    stuck = [piece for piece in rules.pieces if not board.fits(piece.states[0], *rules.spawn_places[piece.name])]
    if not stuck:
        return
    shape = stuck[0].states[0]
    if shape.width > size.width:
        cause = f"it is {shape.width} wide and the board {size.width}; raise board.width or draw it narrower"
    elif shape.height > board.ceiling:
        cause = f"it is {shape.height} high and the board {board.ceiling}; raise board.height"
    elif rules.spawn_places[stuck[0].name][1] + shape.top >= board.ceiling:
        cause = f"it would reach above the {size.hidden} hidden rows; raise board.hidden or spawn it lower"
    else:
        cause = "it would be in a wall or the floor; change spawn.at or the offsets, or enlarge the board"
    # One setting is usually behind them all.
    others = [piece.name for piece in stuck[1:]]
    also = f" (nor can {', '.join(others[:8])}{', …' * (len(others) > 8)})" if others else ""
    layer, path = drawn_at(stack, stuck[0].name)
    stack.error(path, f"the piece cannot spawn on the empty board{also}: {cause}", layer=layer)


def _starting_board(_: Stack, rules: Rules) -> _Faults:
    start, board = rules.board.start, rules.board
    if start and (start.right >= board.width or start.top >= board.height):
        size = f"{start.right + 1}×{start.top + 1}"
        yield ("board", "start"), f"the picture needs {size}, and the board is {board.width}×{board.height}"


def _levels(stack: Stack, rules: Rules) -> _Faults:
    levels = rules.levels
    if levels.start > levels.max:
        _, path = stack.origin(("levels", "start"), ("levels", "max"))
        yield (path, f"the game starts at level {levels.start}, above the highest, {levels.max}; raise levels.max")
        return
    if rules.goal.level is not None and rules.goal.level > levels.max:
        yield (("goal", "level"), f"the level stops at {levels.max}, so this is never reached; raise levels.max")
    for table in keys_of(Tables):
        section = getattr(rules, table)
        for name, value in {} if isinstance(section, tuple) else vars(section).items():
            if fault := _value_fault(value, rules):
                yield (table, name), fault


def _value_fault(value: object, rules: Rules) -> str | None:
    levels = range(rules.levels.start, rules.levels.max + 1)
    if isinstance(value, Curve):
        return curve_fault(value, levels, rules.board.ceiling)
    formulas = value.entries if isinstance(value, Points) else (value,) if isinstance(value, Formula) else ()
    cases = []
    for index, formula in enumerate(formulas):
        lines = rules.levels.lines if value is rules.levels.first else index if len(formulas) > 1 else 1
        plain_clear = {"lines": lines, "combo_lines": lines, "chain": 1, "height": rules.board.height}
        cases.append((formula, dict.fromkeys(SCORE_VARIABLES, 0) | plain_clear))
    return formulas_fault(cases, levels)


def _garbage_goal(_: Stack, rules: Rules) -> _Faults:
    wanted, garbage = rules.goal.garbage, rules.garbage
    if wanted and (not rules.garbage_rows or (garbage.total or wanted) < wanted):
        yield (("goal", "garbage"), "there will never be that much garbage; raise garbage.rows or garbage.total")
