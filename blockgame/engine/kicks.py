"""The offsets that a turn tries."""

from dataclasses import dataclass
from typing import Literal

from .shape import Cell, Shape

Turn = Literal["cw", "ccw", "half"]
TURN_STEPS: dict[Turn, int] = {"cw": 1, "ccw": -1, "half": 2}


@dataclass(frozen=True)
class KickTable:
    name: str
    entries: tuple[tuple[str, tuple[Cell, ...]], ...] = ()
    """Offsets under "0>1" and the like, under a turn's name, or under "any"."""
    base: "KickTable | None" = None
    center_column: bool = False

    def offsets(self, turn: Turn, source: int, target: int, states: tuple[Shape, ...]) -> tuple[Cell, ...]:
        if self == AUTO:
            return _derived(states[source], states[target], turn)
        entries = dict(self.entries)
        for name in (f"{source}>{target}", turn, "any"):
            if name in entries:
                return entries[name]
        return self.base.offsets(turn, source, target, states) if self.base else ((0, 0),)


NONE = KickTable("none")
AUTO = KickTable("auto")
BUILT_IN = {table.name: table for table in (NONE, AUTO)}


def _derived(before: Shape, after: Shape, turn: Turn) -> tuple[Cell, ...]:
    """Offsets that reach as far as the turned piece sticks out of its old box, which clears any wall."""
    xs = _reach(-max(1, after.right - before.right), max(1, before.left - after.left))
    ys = _reach(-max(0, after.top - before.top), max(0, before.bottom - after.bottom))
    side = -1 if turn == "ccw" else 1  # so that a mirrored position kicks the mirrored way

    def preference(offset: Cell) -> tuple[bool, int, int, int]:
        x, y = offset
        return y > 0, x * x + y * y, abs(y), x * side

    return tuple(sorted(((x, y) for x in xs for y in ys), key=preference))


def _reach(low: int, high: int) -> set[int]:
    # The near offsets and the two extremes: a 16-cell piece would otherwise try hundreds.
    return {low, high, *range(max(low, -2), min(high, 2) + 1)}
