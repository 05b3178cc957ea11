"""The pictures of a line clear or a chain, which the window animates during the delays between pieces."""

from dataclasses import dataclass, field

from .board import Row
from .group_fall import Drops


@dataclass(frozen=True, slots=True)
class Scene:
    """Half a round: either cells vanish or cells fall. It is part of the state, so a seek shows it too."""

    rows: tuple[Row, ...]
    """The stack, without the cells that vanish and before any fall."""
    chain: int
    """The round's number, from 1."""
    cleared: dict[int, Row] = field(default_factory=dict)
    drops: Drops = field(default_factory=dict)
