"""Kick tables, such as that of SRS: the offsets that a rotation tries until the piece fits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from .kick_conditions import Condition
from .shape import Cell, Shape

Turn = Literal["cw", "ccw", "half"]
TURN_STEPS: dict[Turn, int] = {"cw": 1, "ccw": -1, "half": 2}
_MIRRORED_TURNS: dict[Turn, Turn] = {"cw": "ccw", "ccw": "cw", "half": "half"}
IN_PLACE = ((0, 0),)


@dataclass(frozen=True)
class Group:
    """Offsets that are tried only if a condition holds."""

    condition: Condition
    offsets: tuple[Cell, ...]


Kick = Cell | Group
Run = tuple[Condition | None, tuple[Cell, ...]]
"""Consecutive offsets of a kick list, with the condition that they share, if any."""


@dataclass(frozen=True)
class KickTable:
    """A named table of kick lists, which may be based on another or mirror it."""

    name: str
    entries: tuple[tuple[str, tuple[Kick, ...]], ...] = ()
    """The kick lists, each under a key such as "0>1", "cw" or "any"."""
    base: "KickTable | None" = None
    center_column: bool = False
    mirror: "KickTable | None" = None

    @cached_property
    def has_conditions(self) -> bool:
        return any(isinstance(kick, Group) for _, kicks in self.entries for kick in kicks)

    @cached_property
    def lists(self) -> dict[str, tuple[Kick, ...]]:
        return dict(self.entries)

    def chain(self) -> Iterator["KickTable"]:
        """This table, and then its mirror and base tables, in the order in which they are searched."""
        yield self
        for table in (self.mirror, self.base):
            if table:
                yield from table.chain()

    def kicks(self, turn: Turn, source: int, target: int, states: tuple[Shape, ...]) -> tuple[Kick, ...]:
        """The kick list for a rotation from state `source` to state `target`."""
        count = len(states)
        keys = (f"{source}>{target}", turn, "any")
        # In a mirror the states come round in the opposite order: of four, 1 and 3 change places.
        mirrored_keys = (f"{-source % count}>{-target % count}", _MIRRORED_TURNS[turn], "any")
        found = self.listed(keys, mirrored_keys)
        if found == "auto":
            return _derived(states[source], states[target], turn)
        return IN_PLACE if found is None else found

    def listed(
        self, keys: tuple[str, ...], mirrored_keys: tuple[str, ...], *, in_mirror: bool = False
    ) -> tuple[Kick, ...] | Literal["auto"] | None:
        """The list under the first of `keys` that this table has. Failing that, its mirror and base are searched."""
        if self == AUTO:
            return "auto"
        for key in mirrored_keys if in_mirror else keys:
            if key in self.lists:
                return tuple(map(_mirrored, self.lists[key])) if in_mirror else self.lists[key]
        found = self.mirror.listed(keys, mirrored_keys, in_mirror=not in_mirror) if self.mirror else None
        if found is None and self.base:
            return self.base.listed(keys, mirrored_keys, in_mirror=in_mirror)
        return found


NONE = KickTable("none")
AUTO = KickTable("auto")
BUILT_IN = {table.name: table for table in (NONE, AUTO)}


def runs_in(kicks: Iterable[Kick]) -> tuple[Run, ...]:
    runs: list[Run] = []
    plain: list[Cell] = []
    for kick in kicks:
        if isinstance(kick, Group):
            runs += [(None, tuple(plain)), (kick.condition, kick.offsets)]
            plain = []
        else:
            plain.append(kick)
    runs.append((None, tuple(plain)))
    return tuple((condition, offsets) for condition, offsets in runs if offsets)


def offsets_in(kicks: Iterable[Kick]) -> tuple[Cell, ...]:
    """All the offsets of a kick list in order, ignoring their conditions."""
    return tuple(offset for _, offsets in runs_in(kicks) for offset in offsets)


def _mirrored(kick: Kick) -> Kick:
    if isinstance(kick, Group):
        return Group(kick.condition.mirrored, tuple((-x, y) for x, y in kick.offsets))
    x, y = kick
    return -x, y


def _derived(before: Shape, after: Shape, turn: Turn) -> tuple[Cell, ...]:
    """The `auto` kicks: offsets that reach as far as the rotated piece sticks out, so that it can leave any wall."""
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
