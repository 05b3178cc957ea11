"""The budget of work for loading, so that no file can keep the loader busy for long.

Work is counted and never timed, so a file that loads on one machine loads on all. The unit is that of `Formula.cost`,
about a microsecond. As with `decimal`'s context, one budget is in force at a time, and the code that does the work
calls `spend`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from ..language import tr

LIMIT = 1_000_000
ORDINARY = 40_000
"""A bundled game with a piece set and a mode takes less."""
LIMIT_OF_MANY = 1_500_000
"""For the stacks that one file names, such as a campaign's steps: what they may take beyond `ORDINARY` each."""


class OverBudget(Exception):
    """Loading has taken all the work that it may."""

    def __init__(self, path: tuple[str | int, ...] = ()) -> None:
        message = tr(
            "loading takes more work than the limit of {limit} units; use fewer or smaller files, tables and formulas",
            limit=f"{LIMIT:,}",
        )
        super().__init__(message)
        self.path = path
        """The key that was being worked on, if that is known."""


@dataclass
class Budget:
    """The work done so far for one stack."""

    spent: int = 0

    def __post_init__(self) -> None:
        if (tally := _tally.get()) is not None:
            tally.budgets.append(self)

    @property
    def left(self) -> int:
        return max(0, LIMIT - self.spent)

    @property
    def spare(self) -> int:
        """The work that optional checks may take. They leave half of the limit to what must be done."""
        return max(0, LIMIT // 2 - self.spent)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


class Tally:
    """Adds up the work of every stack that is loaded inside its `with` block."""

    def __init__(self) -> None:
        self.budgets: list[Budget] = []

    def __enter__(self) -> "Tally":
        self._token = _tally.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _tally.reset(self._token)

    @property
    def is_spent(self) -> bool:
        return sum(max(0, budget.spent - ORDINARY) for budget in self.budgets) > LIMIT_OF_MANY


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)
_tally: ContextVar[Tally | None] = ContextVar("tally", default=None)


def spend(units: int, path: tuple[str | int, ...] = ()) -> None:
    """Count work against the budget in force, if there is one. Raises OverBudget."""
    budget = _current.get()
    if budget is None:
        return
    budget.spent += units
    if budget.spent > LIMIT:
        raise OverBudget(path)


def spent() -> int:
    """The work counted so far against the budget in force."""
    budget = _current.get()
    return budget.spent if budget else 0
