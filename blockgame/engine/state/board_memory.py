"""The part of a game's state that only place formulas, the ruleset's own buttons and `top_out` triggers need."""

from dataclasses import dataclass, field, replace

from ..board.board import Row
from ..rules.formula import Number, simplest
from ..rules.rules import Rules
from ..rules.trigger_tables import TriggerEvent
from .endings import Ending


@dataclass(frozen=True, slots=True)
class BoardMemory:
    """Immutable, so that all the games whose rules need none of it share one empty instance."""

    last_piece: str | None = None
    """The name of the piece that locked last."""
    is_landing: bool = False
    """That piece is on the board, but its `land` triggers have not run yet."""
    before_rounds: tuple[tuple[Row, ...], ...] = ()
    """For the function `gone`: the stack before each round of clearing in the current lock."""
    fused: dict[str, int] = field(default_factory=dict)
    """For the function `found`: how many boxes of each name the last lock fused."""
    columns: dict[str, tuple[Number, ...]] = field(default_factory=dict)
    """The counters that have a number for each column."""
    waiting: tuple[TriggerEvent, ...] = ()
    """Buttons that were pressed while a chain was running."""
    top_out: Ending | None = None
    """A top-out that is waiting for the `top_out` triggers to run."""

    def following(self, rules: Rules) -> "BoardMemory":
        """A copy with the per-column counters that these rules declare. Existing counters keep their values."""
        columns = {}
        for name, counter in rules.counters_by_variable.items():
            if counter.per:
                starts = (simplest(counter.start),) * rules.board.width
                columns[name] = (*self.columns.get(name, ()), *starts)[: rules.board.width]
        return replace(self, columns=columns) if columns != self.columns else self


NOTHING_REMEMBERED = BoardMemory()
