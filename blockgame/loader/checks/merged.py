"""Errors that only show once the layers are merged."""

from collections.abc import Iterator
from dataclasses import is_dataclass

from ...config.budget import spend
from ...config.problems import KeyPath, listed
from ...config.schema import keys_of
from ...engine.board.board import Board
from ...engine.rules.curve import Curve, Points
from ...engine.rules.formula import Formula, Variables
from ...engine.rules.pattern import EMPTY, Pattern
from ...engine.rules.rules import Rules, Tables
from ...engine.rules.variables import OF_LOCK
from ...language import tr
from ..layers import Stack
from ..pieces import drawn_at
from .curves import THOROUGH_ENTRIES, FormulaTrial, curve_trials, ends, first_errors

_MOST_NAMED = 8
_TRIAL_COST = 8
_Errors = Iterator[tuple[KeyPath, str]]


def check_rules(stack: Stack, rules: Rules) -> None:
    if not stack.in_doubt("board") and not stack.in_doubt("spawn"):
        _check_spawns(stack, rules)
    for needs, check in (("board", _pictures), ("levels", _levels), ("garbage", _garbage_goal)):
        if not stack.in_doubt(needs):
            for path, message in check(stack, rules):
                stack.error(path, message)


def _check_spawns(stack: Stack, rules: Rules) -> None:
    size = rules.board
    board = Board(size.width, size.ceiling)
    stuck = [piece for piece in rules.pieces if not board.fits(piece.states[0], *rules.spawn_positions[piece.name])]
    if not stuck:
        return
    shape = stuck[0].states[0]
    if shape.width > size.width:
        cause = tr(
            "it is {width} wide and the board {board_width}; raise board.width or draw it narrower",
            width=shape.width,
            board_width=size.width,
        )
    elif shape.height > board.ceiling:
        cause = tr(
            "it is {height} high and the board {ceiling}; raise board.height",
            height=shape.height,
            ceiling=board.ceiling,
        )
    elif rules.spawn_positions[stuck[0].name][1] + shape.top >= board.ceiling:
        cause = tr(
            "it would reach above the {hidden} hidden rows; raise board.hidden or spawn it lower", hidden=size.hidden
        )
    else:
        cause = tr("it would be in a wall or the floor; change spawn.at or the offsets, or enlarge the board")
    # One setting is usually behind them all.
    others = [piece.name for piece in stuck[1:]]
    also = tr(" (nor can {others})", others=listed(others, _MOST_NAMED)) if others else ""
    layer, path = drawn_at(stack, stuck[0].name)
    stack.error(
        path, tr("the piece cannot spawn on the empty board{also}: {cause}", also=also, cause=cause), layer=layer
    )


def _pictures(_: Stack, rules: Rules) -> _Errors:
    board = rules.board
    starts: dict[KeyPath, Pattern | None] = {("board", "start"): board.start, ("board", "guide"): board.guide}
    starts |= {("stages", name, "board", "start"): one.board.start for name, one in rules.stages.items() if one.board}
    for path, start in starts.items():
        if start and (start.width > board.width or start.height > board.height):
            yield (
                path,
                tr(
                    "the picture needs {width}×{height}, and the board is {board_width}×{board_height}",
                    width=start.width,
                    height=start.height,
                    board_width=board.width,
                    board_height=board.height,
                ),
            )
    holders: dict[KeyPath, Rules] = {(): rules}
    holders |= {("stages", name): rules.in_stage(name) for name, one in rules.stages.items() if one.garbage}
    for path, holder in holders.items():
        if holder.garbage.pattern and (error := _pattern_error(holder.garbage.pattern, holder)):
            yield (*path, "garbage", "pattern"), error


def _pattern_error(pattern: Pattern, rules: Rules) -> str | None:
    width = rules.board.width
    if not pattern.rows:
        return tr("the picture is empty; give each row a cell")
    if pattern.width > width:
        return tr("the picture is {width} wide, and the board {board_width}", width=pattern.width, board_width=width)
    for number, row in enumerate(pattern.rows, 1):
        if not row:
            return tr("row {number} is empty; give each row a cell", number=number)
        if len(row) == width and EMPTY not in row and not _may_stay(row, rules):
            return tr("row {number} is full, and would clear itself; give each row a hole", number=number)
    return None


def _may_stay(full_row: str, rules: Rules) -> bool:
    """Whether the rules may leave a full row of garbage on the board."""
    if rules.board.clears or (rules.match and not rules.match.rows):
        return True
    marked = (rules.kinds.by_mark.get(mark) for mark in full_row)
    return all(cell and cell.kind in rules.kinds.unmatched for cell in marked)


def _levels(stack: Stack, rules: Rules) -> _Errors:
    levels = rules.levels
    if levels.start > levels.max:
        _, path = stack.origin(("levels", "start"), ("levels", "max"))
        yield (
            path,
            tr(
                "the game starts at level {start}, above the highest, {max}; raise levels.max",
                start=levels.start,
                max=levels.max,
            ),
        )
        return
    if rules.goal.level is not None and rules.goal.level > levels.max:
        yield (
            ("goal", "level"),
            tr("the level stops at {max}, so this is never reached; raise levels.max", max=levels.max),
        )
    yield from _formulas(stack, rules)


def _formulas(stack: Stack, rules: Rules) -> _Errors:
    sections: dict[KeyPath, object] = {(table,): getattr(rules, table) for table in keys_of(Tables)}
    for name, stage in rules.stages.items():
        sections |= {("stages", name, table): changes for table, changes in vars(stage).items()}
    values: dict[KeyPath, object] = {}
    for path, section in sections.items():
        if is_dataclass(section):
            given = vars(section).items()
            values |= {(*path, name): value for name, value in given if _can_be_tried(value, rules)}
    for name, weight in rules.weights:  # `checks/deal.py` has judged those that are only numbers
        if isinstance(weight, Curve) and any(formula.variables for _, formula in weight.entries):
            values |= {("pieces", name, "weight"): weight} if _can_be_tried(weight, rules) else {}
    trials = {}
    for path, value in values.items():
        trials[path] = list(_trials(value, rules))
        spend(_TRIAL_COST * len(trials[path]), path)
    errors = first_errors(trials, stack.budget.spare)
    for path, value in values.items():
        error = errors.get(path)
        if error and isinstance(value, Curve):
            yield path, tr("{cause}; keep it at 0 or more, with max(…) or a lower levels.max", cause=error)
        elif error:
            yield path, tr("{cause}; keep it at 0 or more", cause=error)


def _can_be_tried(value: object, rules: Rules) -> bool:
    """Whether a formula can be tried without a game. One that reads the game's state cannot."""
    if isinstance(value, Curve):  # it is tried with the counters as they start
        return rules.curve_counters <= rules.starting_counters.keys()
    if isinstance(value, Formula):
        value = Points((value,))
    if not isinstance(value, Points):
        return False
    plain = {*OF_LOCK, "start", "height"} - {"piece_frames", "span", *rules.counters_by_variable}
    return all(formula.variables <= plain for formula in value.entries)


def _trials(value: object, rules: Rules) -> Iterator[FormulaTrial]:
    levels = range(rules.levels.start, rules.levels.max + 1)
    match value:
        case Curve():
            yield from curve_trials(value, levels, rules.board.ceiling, rules.starting_counters)
        case Formula():
            lines = rules.levels.lines if value is rules.levels.first else 1
            yield FormulaTrial(value, levels, _plain_clear(lines, rules))
        case Points(entries=(only,)):
            yield FormulaTrial(only, levels, _plain_clear(1, rules))
        case Points():
            if len(value.entries) > THOROUGH_ENTRIES:
                levels = ends(levels)
            for lines, formula in enumerate(value.entries):
                yield FormulaTrial(formula, levels, _plain_clear(lines, rules))


def _plain_clear(lines: int, rules: Rules) -> Variables:
    """The variables other than the level, for a clear with no combo, spin or drop."""
    given = {
        "lines": lines,
        "combo_lines": lines,
        "chain": 1,
        "cells": lines * rules.board.width,
        "height": rules.board.height,
    }
    return dict.fromkeys(set(OF_LOCK) - {"new_level"}, 0) | given


def _garbage_goal(_: Stack, rules: Rules) -> _Errors:
    if any(stage.garbage for stage in rules.stages.values()):
        return
    if not rules.goal.garbage or any(trigger.board_actions - {"stage"} for trigger in rules.triggers.values()):
        return
    refilled = (rules.garbage.total or rules.goal.garbage) if rules.garbage_rows else 0
    if rules.starting_garbage_rows + refilled < rules.goal.garbage:
        yield (("goal", "garbage"), tr("there will never be that much garbage; raise garbage.rows or garbage.total"))
