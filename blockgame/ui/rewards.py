"""The skins that medals unlock. Nothing is stored: the medals are counted from the records."""

from typing import NamedTuple

from ..authoring import library
from ..authoring.library import Entry
from ..language import tr
from ..loader.campaign.reading import default_campaign
from ..play.campaign.progress import Progress
from ..play.campaign.targets import targets_of
from ..storage import StorageError
from .window import GameWindow


class Rewards(NamedTuple):
    medals: int
    """The number of games in which the player has a medal."""
    skins: list[Entry]
    """Every skin, with those that need the fewest medals first."""

    @classmethod
    def of(cls, window: GameWindow) -> "Rewards":
        campaign = default_campaign()
        try:
            medals = Progress(campaign, targets_of(campaign), window.records.achievements()).medals_won().total()
        except StorageError:  # the Records view reports the error
            medals = 0
        return cls(medals, sorted(library.skins(), key=lambda skin: skin.header.unlock))

    def is_open(self, skin: Entry) -> bool:
        return skin.header.unlock <= self.medals

    @property
    def next_text(self) -> str:
        """The next skin to unlock, and how near it is. Empty once all are open."""
        skin = next((skin for skin in self.skins if not self.is_open(skin)), None)
        if skin is None:
            return ""
        needed = skin.header.unlock
        return tr(
            "Medals for the {skin} skin: {won} of {needed}", skin=skin.shown_title, won=self.medals, needed=needed
        )

    @property
    def news(self) -> str:
        """What to tell a player who has just won a first medal in some game."""
        titles = [skin.shown_title for skin in self.skins if skin.header.unlock == self.medals > 0]
        if not titles:
            return self.next_text
        return tr("You unlocked the {skin} skin! Choose it in Settings.", skin=tr(", ").join(titles))
