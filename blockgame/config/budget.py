"""The budget of work for loading, so that no file can keep the loader busy for long.

Most work is bounded by plain limits, such as the size of a file. The budget is for the rest: the total size of a
ruleset's files, and work that multiplies, such as a formula times the levels at which it is tried.

Work is counted and never timed, so a file that loads on one machine loads on all. A unit of work is that of
`Formula.cost`, about a microsecond. As with `decimal`'s context, one budget is current at a time. `spend` charges it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from ..language import tr

LIMIT = 1_000_000
ORDINARY = 40_000
"""Units of work. Loading a bundled game with a piece set and a mode takes fewer."""
LIMIT_OF_MANY = 1_500_000
"""A limit in units of work for a file that loads many rulesets, such as a campaign.

Only what each ruleset takes beyond `ORDINARY` counts towards it.
"""


class OverLoadBudget(Exception):
    """Loading has used up its budget."""

    def __init__(self, path: tuple[str | int, ...] = ()) -> None:
        message = tr(
            "loading takes more work than the limit of {limit} units; use fewer or smaller files, tables and formulas",
            limit=f"{LIMIT:,}",
        )
        super().__init__(message)
        self.path = path
        """The key that was being worked on, if that is known."""


@dataclass
class LoadBudget:
    """The units of work spent so far on loading one ruleset with its layers, or one file."""

    spent: int = 0

    @classmethod
    def for_stack(cls) -> "LoadBudget":
        """A new budget. Inside the `with` block of a `LoadTally`, it also counts towards that tally."""
        budget = cls()
        if tally := _tally.get():
            tally.budgets.append(budget)
        return budget

    @property
    def is_spent(self) -> bool:
        return self.spent > LIMIT

    @property
    def spare(self) -> int:
        """The units of work that optional checks may spend. Half of the limit is kept for the required checks."""
        return max(0, LIMIT // 2 - self.spent)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


class LoadTally:
    """Adds up the work of loading every ruleset inside its `with` block."""

    def __init__(self) -> None:
        self.budgets: list[LoadBudget] = []

    def __enter__(self) -> "LoadTally":
        self._token = _tally.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _tally.reset(self._token)

    @property
    def is_spent(self) -> bool:
        return sum(max(0, budget.spent - ORDINARY) for budget in self.budgets) > LIMIT_OF_MANY


_current: ContextVar[LoadBudget | None] = ContextVar("budget", default=None)
_tally: ContextVar[LoadTally | None] = ContextVar("tally", default=None)


def spend(units: int, path: tuple[str | int, ...] = ()) -> None:
    """Charge units of work to the current budget, if there is one. Raises OverLoadBudget."""
    if budget := _current.get():
        budget.spent += units
        if budget.is_spent:
            raise OverLoadBudget(path)
