"""Errors that only show once the layers are merged."""

from collections.abc import Iterator
from dataclasses import is_dataclass

from ..config.problems import KeyPath, listed
from ..config.schema import keys_of
from ..engine.board import Board
from ..engine.curve import Curve, Points
from ..engine.formula import Formula, Variables
from ..engine.rules import Rules, Tables
from ..engine.sections import SCORE_VARIABLES
from .curves import THOROUGH_ENTRIES, Trial, curve_trials, ends, first_faults
from .layers import Stack
from .pieces import drawn_at

_MOST_NAMED = 8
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
    also = f" (nor can {listed(others, _MOST_NAMED)})" if others else ""
    layer, path = drawn_at(stack, stuck[0].name)
    stack.error(path, f"the piece cannot spawn on the empty board{also}: {cause}", layer=layer)


def _starting_board(_: Stack, rules: Rules) -> _Faults:
    board = rules.board
    start = board.start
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
    yield from _formulas(rules)


def _formulas(rules: Rules) -> _Faults:
    values: dict[KeyPath, object] = {}
    for table in keys_of(Tables):
        section = getattr(rules, table)
        if is_dataclass(section):
            values |= {(table, name): value for name, value in vars(section).items()}
    faults = first_faults([list(_trials(value, rules)) for value in values.values()])
    for (path, value), fault in zip(values.items(), faults, strict=True):
        if fault and isinstance(value, Curve):
            yield path, f"{fault}; keep it at 0 or more, with max(…) or a lower levels.max"
        elif fault:
            yield path, f"{fault}; keep it at 0 or more"


def _trials(value: object, rules: Rules) -> Iterator[Trial]:
    levels = range(rules.levels.start, rules.levels.max + 1)
    match value:
        case Curve():
            yield from curve_trials(value, levels, rules.board.ceiling)
        case Formula():
            lines = rules.levels.lines if value is rules.levels.first else 1
            yield Trial(value, levels, _plain_clear(lines, rules))
        case Points(entries=(only,)):
            yield Trial(only, levels, _plain_clear(1, rules))
        case Points():
            if len(value.entries) > THOROUGH_ENTRIES:
                levels = ends(levels)
            for lines, formula in enumerate(value.entries):
                yield Trial(formula, levels, _plain_clear(lines, rules))


def _plain_clear(lines: int, rules: Rules) -> Variables:
    """The variables other than the level, for a clear with no combo, spin or drop."""
    given = {"lines": lines, "combo_lines": lines, "chain": 1, "height": rules.board.height}
    return dict.fromkeys(SCORE_VARIABLES, 0) | given


def _garbage_goal(_: Stack, rules: Rules) -> _Faults:
    wanted = rules.goal.garbage
    if wanted and (not rules.garbage_rows or (rules.garbage.total or wanted) < wanted):
        yield (("goal", "garbage"), "there will never be that much garbage; raise garbage.rows or garbage.total")
