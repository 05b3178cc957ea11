"""Where a screen can ask to go, as `self.window.go.settings(leave=self.show)`.

Screens know only this list, and `navigator` alone knows the screens, so no screen imports another to open it.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..authoring.live import LiveRules
from ..engine.game import Game
from ..engine.rules.rules import Rules
from ..engine.rules.theme import ThemeRules
from ..engine.versus.match import Match
from ..play.results.archive import Outcome
from ..play.session import Session
from ..storage.match_file import MatchReplay
from ..storage.replay import Replay
from ..storage.saved_games import SavedGame
from .drawing.backdrop import Scenery
from .views.home.card import Card

if TYPE_CHECKING:
    from ..authoring.workshop.document import Document

Leave = Callable[[], None]
"""Shows whatever comes after a screen. Usually it is the `show` of the one that opened it."""
Answers = Mapping[str, Callable[[], object]]
"""What each answer to a question does, by its label."""
CardMaker = Callable[[Leave], Sequence[Card]]
"""Makes a shelf's cards, given the way back to the shelf."""


class Backdrop(Protocol):
    """A screen that stays in sight under another."""

    def show(self) -> None: ...

    def draw_all(self) -> None: ...


class Playing(Backdrop, Protocol):
    """What the pause and the results need of the screen that a game is played on."""

    live: LiveRules
    session: Session
    leave: Leave
    following: Leave | None
    """Starts the next game on its shelf."""
    dropped_at: float
    """When hard drop was last pressed."""
    least_width: float

    @property
    def theme(self) -> ThemeRules: ...

    @property
    def scenery(self) -> Scenery: ...

    def resume(self) -> None: ...

    def restart(self) -> None: ...

    def follow_files(self, seconds: float) -> bool: ...


class Destinations(Protocol):
    def menu(self) -> None: ...

    def shelf(self, title: str, make_cards: CardMaker, leave: Leave, typed: str = "") -> None: ...

    def custom(self, leave: Leave) -> None: ...

    def play(
        self,
        live: LiveRules,
        leave: Leave,
        *,
        seed: int | None = None,
        level: int | None = None,
        daily: bool = False,
        following: Leave | None = None,
    ) -> None: ...

    def resume(self, saved: SavedGame, leave: Leave) -> None: ...

    def practice(self, rules: Rules, leave: Leave, game: Game | None = None) -> None: ...

    def trial(self, live: LiveRules, leave: Leave) -> None: ...

    def pause(self, playing: Playing) -> None: ...

    def results(self, playing: Playing, outcome: Outcome) -> None: ...

    def records(self, leave: Leave, fingerprint: str | None = None) -> None: ...

    def replay(self, replay: Replay | MatchReplay, leave: Leave) -> None: ...

    def bot(
        self,
        rules: Rules,
        seed: int,
        level: int | None,
        pieces: int | None,
        pace: Fraction,
        strength: int,
        leave: Leave,
    ) -> None: ...

    def lobby(self, leave: Leave) -> None: ...

    def versus(
        self,
        rules: tuple[Rules, Rules],
        wins: int,
        strength: int | None,
        pace: Fraction | None,
        leave: Leave,
        seed: int | None = None,
    ) -> None: ...

    def match_pause(self, under: Backdrop, rematch: Leave, leave: Leave) -> None: ...

    def match_results(
        self, match: Match, names: tuple[str, str], replay: MatchReplay, rematch: Leave, leave: Leave
    ) -> None: ...

    def settings(self, leave: Leave) -> None: ...

    def workshop_opening(self, leave: Callable[[Path | None], None], chosen: str) -> None: ...

    def workshop(self, document: "Document", leave: Leave) -> None: ...

    def question(self, under: Backdrop, title: str, answers: Answers) -> None: ...

    def prompt(self, under: Backdrop, title: str, text: str, take: Callable[[str], None]) -> None: ...
