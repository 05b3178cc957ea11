"""A card: a menu tile on the home screen or a shelf, with its texts, its picture and its action."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ....engine.rules.theme import ArtFile
from ....storage.saved_games import SavedGame


@dataclass(frozen=True)
class Card:
    title: str
    activate: Callable[[], object]
    note: str = ""
    about: str = ""
    """A longer description, shown under the cards while the cursor is on this one."""
    names: tuple[str, ...] = ()
    """The names of the rulesets that are stacked to make the card's picture."""
    shows_best: bool = True
    has_large_title: bool = False
    remove: Callable[[], object] | None = None
    keywords: str = field(default="", kw_only=True)
    """Extra words that a search matches, such as the card's untranslated title."""
    credit: str = field(default="", kw_only=True)
    """The author, version, licence and home page, shown under `about`."""
    picture: ArtFile | None = None
    """A picture that is shown in place of a ruleset's."""
    saved: SavedGame | None = None
    """The unfinished game that the card continues. Its board is the card's picture."""
    heading: str = ""
    ruleset: str = ""
    """The ruleset that the card plays, if any. The picture and best result use the options last chosen for it."""
