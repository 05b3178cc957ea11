"""The pictures of a line clear or a chain, which the window animates during the delays between pieces."""

from dataclasses import dataclass, field

from .board import Row
from .group_fall import Drops


@dataclass(frozen=True, slots=True)
class Scene:
    """One animation, in which either cells vanish or cells fall. It is in the state, so seeking a replay shows it."""

    rows: tuple[Row, ...]
    """The board's rows before any fall, without the cells that vanish."""
    chain: int
    """The number of the round of clearing, counted from 1."""
    cleared: dict[int, Row] = field(default_factory=dict)
    drops: Drops = field(default_factory=dict)
