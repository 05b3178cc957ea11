"""Opening screens. To add one, write its view, and give it a method here and in `Destinations`."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from ..authoring.live import LiveRules
from ..engine.game import Game
from ..engine.match import Match
from ..engine.rules import Rules
from ..play.archive import Outcome
from ..play.saving import rules_for
from ..storage.match_file import MatchReplay
from ..storage.replay import Replay
from ..storage.saved_games import SavedGame
from .destinations import Answers, Backdrop, CardMaker, Leave, Playing
from .home.shelf import ShelfView
from .home.view import HomeView
from .versus.lobby import LobbyView
from .versus.pause import MatchPauseView
from .versus.playing import VersusView
from .versus.results import MatchResultsView
from .versus.watching import MatchReplayView
from .views.bot import BotView
from .views.menu import MenuView
from .views.pause import PauseView
from .views.play import PlayView
from .views.records import RecordsView
from .views.replay import ReplayView
from .views.results import ResultsView
from .views.settings import SettingsView

if TYPE_CHECKING:
    from ..authoring.workshop.document import Document


class Navigator:
    def menu(self) -> None:
        HomeView().show()

    def shelf(self, title: str, make_cards: CardMaker, leave: Leave, typed: str = "") -> None:
        ShelfView(title, make_cards, leave, typed).show()

    def custom(self, leave: Leave) -> None:
        MenuView(leave).show()

    def play(
        self,
        live: LiveRules,
        leave: Leave,
        *,
        seed: int | None = None,
        level: int | None = None,
        daily: bool = False,
        following: Leave | None = None,
    ) -> None:
        PlayView(live, leave, seed=seed, level=level, daily=daily, following=following).show()

    def resume(self, saved: SavedGame, leave: Leave) -> None:
        origin = saved.origin
        daily = "daily" in saved.marks
        PlayView(rules_for(saved), leave, seed=origin.seed, level=origin.level, daily=daily, saved=saved).show()

    def practice(self, rules: Rules, leave: Leave, game: Game | None = None) -> None:
        from .views.practice import PracticeView  # it brings the workshop's editor, and the solver

        PracticeView(rules, leave, game).show()

    def trial(self, live: LiveRules, leave: Leave) -> None:
        PlayView(live, leave, trial=True).show()

    def pause(self, playing: Playing) -> None:
        PauseView(playing).show()

    def results(self, playing: Playing, outcome: Outcome) -> None:
        ResultsView(playing, outcome).show()

    def records(self, leave: Leave, fingerprint: str | None = None) -> None:
        RecordsView(leave, fingerprint).show()

    def replay(self, replay: Replay | MatchReplay, leave: Leave) -> None:
        if isinstance(replay, MatchReplay):
            MatchReplayView(replay, leave).show()
        else:
            ReplayView(replay, leave).show()

    def bot(
        self,
        rules: Rules,
        seed: int,
        level: int | None,
        pieces: int | None,
        pace: Fraction,
        strength: int,
        leave: Leave,
    ) -> None:
        BotView(rules, seed, level, pieces, pace, strength, leave).show()

    def lobby(self, leave: Leave) -> None:
        LobbyView(leave).show()

    def versus(
        self,
        rules: tuple[Rules, Rules],
        wins: int,
        strength: int | None,
        pace: Fraction | None,
        leave: Leave,
        seed: int | None = None,
    ) -> None:
        VersusView(rules, wins, strength, pace, leave, seed).show()

    def match_pause(self, under: Backdrop, rematch: Leave, leave: Leave) -> None:
        MatchPauseView(under, rematch, leave).show()

    def match_results(
        self, match: Match, names: tuple[str, str], replay: MatchReplay, rematch: Leave, leave: Leave
    ) -> None:
        MatchResultsView(match, names, replay, rematch, leave).show()

    def settings(self, leave: Leave) -> None:
        SettingsView(leave).show()

    # The workshop's screens are imported when they are asked for: its TOML editor would slow every start.

    def workshop_opening(self, leave: Callable[[Path | None], None], chosen: str) -> None:
        from .workshop.opening import OpeningView

        OpeningView(leave, chosen).show()

    def workshop(self, document: "Document", leave: Leave) -> None:
        from .workshop.view import WorkshopView

        WorkshopView(document, leave).show()

    def question(self, under: Backdrop, title: str, answers: Answers) -> None:
        from .workshop.dialogs import Question

        Question(under, title, answers).show()

    def prompt(self, under: Backdrop, title: str, text: str, take: Callable[[str], None]) -> None:
        from .workshop.dialogs import Prompt

        Prompt(under, title, text, take).show()
