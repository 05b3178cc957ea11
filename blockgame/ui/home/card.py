"""What a card says and does."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Card:
    title: str
    activate: Callable[[], object]
    note: str = ""
    about: str = ""
    """Shown under the cards while it is chosen."""
    names: tuple[str, ...] = ()
    """The stack of rulesets in its picture."""
    shows_best: bool = True
    key: str = ""
    remove: Callable[[], object] | None = None
    boards: int = 1
