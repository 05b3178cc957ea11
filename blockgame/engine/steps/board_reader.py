"""Connects formulas to a game's board, by giving `places/evaluation.py` what it needs to know about the game."""

import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from ..board.board import Board
from ..places.evaluation import Places
from ..places.terms import Term, term_of
from ..places.values import Spend
from ..rules.formula import Formula, FormulaError, Number, Variables
from ..rules.work import STEP_BUDGET, Budget, OverBudget
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.state import State


class BoardReader:
    """Evaluates place formulas on a game's board. With `spends=True`, the work counts against the frame's budget.

    Nothing here holds a strong reference to its owner. So the bitboards, which can take megabytes, are freed as soon as
    a step is done, and do not wait for the garbage collector.
    """

    def __init__(self, state: State, lock: Lock | None, variables: Variables, spends: bool, first_round: int) -> None:
        self._state = state
        self._spends = spends
        spend = state.spend_or_stop if spends else Budget(STEP_BUDGET).spend
        self._game = _GameSurroundings(state, lock, variables, spend, first_round)
        self.places = Places(state.current_rules, state.board, self._game, spend)

    def function(self, name: str) -> Callable[..., Number]:
        """The implementation of a function such as "count()", for an ordinary formula to call."""

        def call(argument: Formula | str, *numbers: Number) -> Number:
            try:
                return self._call(name, argument, numbers)
            except OverBudget:
                if self._spends:
                    self._state.end(Ending.OVER_BUDGET)
                raise FormulaError("the budget of work is spent") from None

        return call

    def _call(self, name: str, argument: Formula | str, numbers: Sequence[Number]) -> Number:
        match name, argument:
            case "piece()", _:
                return argument == self._state.memory.last_piece
            case "found()", str(box):
                return self.places.found(box)
            case "count()", Formula() as formula:
                return self.places.count(formula)
            case "lowest()", Formula() as formula:
                return self.places.lowest(formula)
            case "cell()", Formula() as formula:
                return self.places.cell(formula, *numbers)
        assert isinstance(argument, Formula)
        return self._game.gone(term_of(argument))


class _GameSurroundings:
    """What a place formula can ask about a game, apart from its board."""

    def __init__(self, state: State, lock: Lock | None, variables: Variables, spend: Spend, first_round: int) -> None:
        self._state = state
        self._lock = lock
        self._variables = variables
        self._spend = spend
        self._first_round = first_round
        self.last_lock = state.progress.placed
        self.edition = state.edition

    def variable(self, name: str) -> Number:
        try:
            value: Number = self._variables[name]
        except FormulaError:
            return 0
        return value

    def by_column(self, counter: str) -> Sequence[Number]:
        return self._state.memory.columns[counter]

    def fused(self, box: str) -> int:
        return self._state.memory.fused.get(box, 0)

    def gone(self, term: Term) -> Number:
        return sum(places.sum_over(term, cells) for places, cells in self._rounds)

    def went(self) -> Mapping[int, Iterable[int]]:
        return self._lock.rounds[-1].cleared if self._lock and self._lock.rounds else {}

    def draw(self, one: Number, other: Number) -> int:
        return self._state.trigger_state.dice.between_or_zero(one, other)

    @cached_property
    def _rounds(self) -> list[tuple[Places, int]]:
        """For each round of clearing in this lock: the board before it, and the cells that it cleared."""
        assert self._lock, "the loader allows `gone` only where there is a lock"
        now = self._state.board
        rounds = []
        # After a reload in the middle of a chain, the first rounds may not have been remembered.
        pairs = zip(reversed(self._lock.rounds[self._first_round :]), reversed(self._state.memory.before_rounds))  # noqa: B905
        for round_, rows in pairs:
            self._spend(len(rows))
            board = Board(now.width, max(now.ceiling, len(rows)), list(rows))
            places = Places(self._state.current_rules, board, weakref.proxy(self), self._spend)
            rounds.append((places, places.layout.of_columns(round_.cleared)))
        return rounds
