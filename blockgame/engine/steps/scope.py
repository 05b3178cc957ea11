"""The variables that a formula sees in play, such as `lines` and `combo`. `rules/variables.py` lists their names."""

import contextlib
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..rules.formula import Formula, FormulaError, Number, simplest
from ..rules.pattern import TARGET_MARKS
from ..rules.shape import Cell
from ..rules.variables import GONE, RANDOM, READING_THE_BOARD
from ..rules.work import CELLS_READ_FOR_ONE_WORK, OverBudget
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.state import State
from .board_reader import BoardReader

_FUNCTIONS = frozenset({RANDOM, GONE, *READING_THE_BOARD})
_SPIN_NUMBERS = {None: 0, "mini": 1, "full": 2}


def _targets_left(state: State) -> int:
    marks = "".join(state.board.marks())  # as text, which is far quicker than asking each block
    return sum(marks.count(letter) for letter in set(marks) if letter in TARGET_MARKS)


_OF_GAME: dict[str, Callable[[State], Number]] = {
    "level": lambda state: state.progress.level,
    "score": lambda state: state.progress.score,
    "frames": lambda state: state.frame,
    "seconds": lambda state: simplest(state.seconds),
    "placed": lambda state: state.progress.placed,
    "total_lines": lambda state: state.progress.lines,
    "risen": lambda state: state.garbage.risen,
    "dug": lambda state: state.progress.garbage,
    "stack": lambda state: len(state.board.rows),
    "total_attack": lambda state: state.garbage_queue.made,
    "sent": lambda state: state.garbage_queue.sent,
    "pending": lambda state: state.garbage_queue.pending,
    "full_rows": lambda state: state.board.masks.count(state.board.full),
    "targets_left": _targets_left,
    "active": lambda state: int(state.active is not None),
    "won": lambda state: int(state.ending is Ending.GOAL),
    "width": lambda state: state.board.width,
    "height": lambda state: state.current_rules.board.height,
}

_OF_LOCK: dict[str, Callable[[State, Lock], Number]] = {
    "lines": lambda _, lock: lock.lines,
    "new_level": lambda state, _: state.progress.level,
    "combo": lambda state, _: state.progress.combo,
    "combo_lines": lambda state, _: state.progress.streak_lines,
    "back_to_back": lambda state, _: int(state.progress.is_back_to_back),
    "perfect": lambda _, lock: int(lock.perfect),
    "chain": lambda _, lock: len(lock.rounds),
    "cells": lambda _, lock: sum(round_.cells for round_ in lock.rounds),
    "targets": lambda _, lock: sum(round_.targets for round_ in lock.rounds),
    "garbage_lines": lambda _, lock: sum(round_.garbage for round_ in lock.rounds),
    "soft_rows": lambda _, lock: lock.active.soft_rows,
    "soft_frames": lambda _, lock: lock.active.soft_frames,
    "hard_rows": lambda _, lock: lock.active.hard_rows,
    "spin": lambda _, lock: _SPIN_NUMBERS[lock.spin],
    "span": lambda _, lock: max(lock.active.shape.width, lock.active.shape.height),
    "piece_frames": lambda state, _: state.locked_at - state.entered_at,
    "points": lambda _, lock: lock.points,
    "base_points": lambda _, lock: lock.base_points,
    "attack": lambda _, lock: lock.attack,
    "faults": lambda _, lock: int(lock.is_fault),
}


class Scope(dict[str, Any]):
    """The variables that formulas can read in a game, and those of one lock if one is given.

    Each value is computed when a formula first asks for it, and then cached. After the game changes, make a new scope.
    """

    # Most scopes never change these, and one is made in every frame that has a trigger.
    first_round = 0
    """The first round of the lock that the function `gone` counts."""
    _reader: BoardReader | None = None
    _without_value: frozenset[str] = frozenset()

    def __init__(self, state: State, lock: Lock | None = None, *, spends: bool = False) -> None:
        """With `spends=True`, the work counts against the frame's budget. Displaying a game must not spend."""
        self._spends = spends
        self._state = state
        self._lock = lock

    @property
    def reader(self) -> BoardReader:
        """The evaluator for this scope's place formulas. Keep the scope for as long as the evaluator is used."""
        if self._reader is None:
            # A strong reference would make a cycle, which keeps large bitboards in memory until a garbage collection.
            self._reader = BoardReader(self._state, self._lock, weakref.proxy(self), self._spends, self.first_round)
        return self._reader

    def give(self, name: str, value: Number) -> None:
        """Set a built-in variable, unless the ruleset has a counter of that name, which takes precedence."""
        if name not in self._state.current_rules.counters_by_variable:
            self[name] = value
            self._reader = None

    def forget_counters(self) -> None:
        """Drop the cached counters. If nothing else has changed, that is quicker than making a new scope."""
        self._reader = None
        self._without_value = frozenset()
        counters = self._state.current_rules.counters_by_variable
        for name in [name for name in self if name in counters]:
            del self[name]

    def shown(self, formula: Formula) -> Number | None:
        """A formula's value, or None if it has none."""
        try:
            return formula.evaluate(self)
        except FormulaError:
            return None

    def __missing__(self, name: str) -> Any:
        if name in _FUNCTIONS:
            return self._state.trigger_state.dice.between if name == RANDOM else self.reader.function(name)
        value = self[name] = self._look_up(name)
        return value

    def _look_up(self, name: str) -> Number:
        state = self._state
        if name in state.current_rules.place_names:
            raise FormulaError("it has a value only in a place")
        if counter := state.current_rules.counters_by_variable.get(name):
            return (
                state.trigger_state.counters[name]
                if counter.value is None
                else self._named_formula(name, counter.value)
            )
        if name == "targets_left":
            self._spend(len(state.board.rows) * state.board.width // CELLS_READ_FOR_ONE_WORK)
        if name in _OF_GAME:
            return _OF_GAME[name](state)
        assert self._lock, "the loader allows a lock's variables only where there is one"
        return _OF_LOCK[name](state, self._lock)

    def _named_formula(self, name: str, formula: Formula) -> Number:
        if name in self._without_value:
            raise FormulaError(f"{name} has no value")
        self._without_value |= {name}  # in case of an error below; a value is cached, and not asked for again
        self._spend(formula.cost)
        # Evaluate the counters that it uses first, or a long chain of them would overflow Python's stack.
        for other in formula.own_variables:
            with contextlib.suppress(FormulaError):
                self[other]
        return formula.evaluate(self)

    def _spend(self, work: int) -> None:
        if not self._spends:
            return
        self._state.spend(work)
        if self._state.ending is Ending.OVER_BUDGET:
            raise FormulaError("the budget of work is spent")


def counter_values(state: State) -> dict[str, Number | None]:
    """Each counter's value, by its name as written. A counter that differs from cell to cell has None."""
    scope = Scope(state)
    values: dict[str, Number | None] = {}
    for name, counter in state.current_rules.counters.items():
        if name.lower() in state.current_rules.place_names:
            values[name] = None
        else:
            values[name] = scope[name.lower()] if counter.value is None else scope.shown(counter.value)
    return values


def places_where(state: State, formulas: Iterable[Formula]) -> Iterator[list[Cell]]:
    """The positions at which each formula is not 0. Once their shared budget is spent, the lists are empty."""
    scope = Scope(state)
    places = scope.reader.places
    for formula in formulas:
        try:
            holding = places.where(formula)
            places.arithmetic.spend(holding.bit_count())
        except OverBudget:
            holding = 0
        yield places.layout.cells(holding)
