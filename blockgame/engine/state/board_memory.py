"""What a game remembers for rules that see the board, and for their buttons and their top-out triggers."""

from dataclasses import dataclass, field, replace

from ..board.board import Row
from ..rules.formula import Number, simplest
from ..rules.rules import Rules
from ..rules.trigger_tables import TriggerEvent
from .endings import Ending


@dataclass(frozen=True, slots=True)
class BoardMemory:
    """It is replaced and never changed, so games whose rules need none of it all share one."""

    last_piece: str | None = None
    """The name of the piece that locked last."""
    is_landing: bool = False
    """That piece is laid, and its `land` triggers have yet to run."""
    before_rounds: tuple[tuple[Row, ...], ...] = ()
    """For `gone`: the stack as each round of the present lock found it."""
    fused: dict[str, int] = field(default_factory=dict)
    """For `found`: how many of each box the last lock made."""
    columns: dict[str, tuple[Number, ...]] = field(default_factory=dict)
    """The counters that have a number for each column."""
    waiting: tuple[TriggerEvent, ...] = ()
    """Buttons that were pressed while a chain was running."""
    top_out: Ending | None = None
    """One that stands until the `top_out` triggers have had their turn."""

    def following(self, rules: Rules) -> "BoardMemory":
        """With the columns that these rules have counters for. Numbers that it has already are kept."""
        columns = {}
        for name, counter in rules.counters_by_variable.items():
            if counter.per:
                starts = (simplest(counter.start),) * rules.board.width
                columns[name] = (*self.columns.get(name, ()), *starts)[: rules.board.width]
        return replace(self, columns=columns) if columns != self.columns else self


NOTHING_REMEMBERED = BoardMemory()
