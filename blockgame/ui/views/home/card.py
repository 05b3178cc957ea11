"""A card of the home view or of a shelf: what it says, and what choosing it does."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ....storage.saved_games import SavedGame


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
    has_large_title: bool = False
    remove: Callable[[], object] | None = None
    keywords: str = field(default="", kw_only=True)
    """A search finds it by these too: its name as it is written, whatever language it is shown in."""
    boards: int = 1
    saved: SavedGame | None = None
    """An unfinished game, whose own board is the picture."""
    heading: str = ""
    ruleset: str = ""
    """The ruleset that it plays. Its picture and best result then follow the options last chosen."""
