"""The views that a view can open, as in `self.window.go.settings(leave=self.show)`.

Views know only this list, and `navigator` alone knows the views, so no view imports another to open it.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..authoring.library import Entry
from ..authoring.live import LiveRules
from ..authoring.option_choice import OptionChoice
from ..engine.game import Game
from ..engine.rules.rules import Rules
from ..engine.versus.match import Match
from ..play.results.archive import Outcome
from ..play.results.finesse import Fault
from ..play.session import Session
from ..play.versus.lineup import Bot, Lineup
from ..storage.match_file import MatchReplay
from ..storage.replay import Replay
from ..storage.saved_games import SavedGame
from .views.home.card import Card
from .views.play.playing import Playing

if TYPE_CHECKING:
    from ..authoring.workshop.document import Document
    from ..net.client.client import Client
    from ..net.client.match import ClientMatch
    from ..net.links import Link
    from ..net.visit import Hosting

Leave = Callable[[], None]
"""Shows whatever comes after a view. Usually it is the `show` of the one that opened it."""
Answers = Mapping[str, Callable[[], object]]
"""What each answer to a question does, by its label."""
CardMaker = Callable[[Leave], Sequence[Card]]
"""Makes a shelf's cards, given the way back to the shelf."""


class Backdrop(Protocol):
    """A view that stays in sight under another."""

    def show(self) -> None: ...

    def draw_all(self) -> None: ...


class Destinations(Protocol):
    """Each method shows a view, and takes the arguments of that view's constructor."""

    def menu(self) -> None: ...

    def shelf(
        self, title: str, make_cards: CardMaker, leave: Leave, typed: str = "", tabs: Answers | None = None
    ) -> None: ...

    def options(self, entry: Entry, play: Callable[[OptionChoice], None], leave: Leave) -> None: ...

    def custom(self, leave: Leave) -> None: ...

    def campaign(self, leave: Leave, path: Path | None = None) -> None: ...

    def daily(self, leave: Leave) -> None: ...

    def play(
        self,
        live: LiveRules,
        /,
        leave: Leave,
        *,
        seed: int | None = None,
        level: int | None = None,
        trial: bool = False,
        daily: bool = False,
        following: Leave | None = None,
        saved: SavedGame | None = None,
    ) -> None: ...

    def race(self, challenge: Replay, leave: Leave) -> None: ...

    def practice(self, rules: Rules, leave: Leave, game: Game | None = None, faults: Sequence[Fault] = ()) -> None: ...

    def analysis(self, session: Session, outcome: Outcome, leave: Leave) -> None: ...

    def pause(self, playing: Playing) -> None: ...

    def results(self, playing: Playing, outcome: Outcome) -> None: ...

    def records(self, leave: Leave, fingerprint: str | None = None) -> None: ...

    def replay(self, replay: Replay | MatchReplay, leave: Leave) -> None: ...

    def bot(self, rules: Rules, seed: int, level: int | None, pieces: int | None, bot: Bot, leave: Leave) -> None: ...

    def lobby(self, leave: Leave) -> None: ...

    def versus(self, lineup: Lineup, leave: Leave, seed: int | None = None) -> None:
        """The match, or first the ready screen where two people share the keyboard."""

    def match(self, lineup: Lineup, leave: Leave, seed: int | None = None) -> None: ...

    def match_pause(self, under: Backdrop, rematch: Leave, leave: Leave) -> None: ...

    def match_results(
        self, match: Match, own_seats: Sequence[int], replay: MatchReplay, rematch: Leave | None, leave: Leave
    ) -> None: ...

    def host(self, leave: Leave, change_rules: Callable[[LiveRules], None] | None = None) -> None: ...

    def join(self, leave: Leave) -> None: ...

    def room(self, where: "Link | Hosting", leave: Leave, name: str | None = None, watches: bool = False) -> None: ...

    def online_match(self, client: "Client", played: "ClientMatch", leave_room: Leave) -> None: ...

    def settings(self, leave: Leave) -> None: ...

    def workshop_opening(self, leave: Callable[[Path | None], None], chosen: str) -> None: ...

    def workshop(self, document: "Document", leave: Leave) -> None: ...

    def unsaved_edits(self, under: Backdrop, leave: Leave) -> None:
        """Offers the workshop's edits that a process left when it died. If there are none, nothing is shown."""

    def question(self, under: Backdrop, title: str, answers: Answers) -> None: ...

    def prompt(self, under: Backdrop, title: str, text: str, take: Callable[[str], None]) -> None: ...
