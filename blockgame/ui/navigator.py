"""Opening screens. To add one, write its view, and give it a method here and in `Destinations`."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from ..authoring.live import LiveRules
from ..engine.game import Game
from ..engine.rules.rules import Rules
from ..engine.versus.match import Match
from ..play.results.archive import Outcome
from ..play.saving import rules_for
from ..storage.match_file import MatchReplay
from ..storage.replay import Replay
from ..storage.saved_games import SavedGame
from .destinations import Answers, Backdrop, CardMaker, Leave, Playing
from .views.bot.view import BotView
from .views.custom.view import CustomView
from .views.home.shelf import ShelfView
from .views.home.view import HomeView
from .views.play.pause import PauseView
from .views.play.view import PlayView
from .views.records.view import RecordsView
from .views.replay.view import ReplayView
from .views.results.view import ResultsView
from .views.settings.view import SettingsView
from .views.versus.lobby import LobbyView
from .views.versus.pause import MatchPauseView
from .views.versus.playing import VersusView
from .views.versus.results import MatchResultsView
from .views.versus.watching import MatchReplayView

if TYPE_CHECKING:
    from ..authoring.workshop.document import Document


class Navigator:
    def menu(self) -> None:
        HomeView().show()

    def shelf(self, title: str, make_cards: CardMaker, leave: Leave, typed: str = "") -> None:
        ShelfView(title, make_cards, leave, typed).show()

    def custom(self, leave: Leave) -> None:
        CustomView(leave).show()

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
        daily = "daily" in saved.flags
        PlayView(rules_for(saved), leave, seed=origin.seed, level=origin.level, daily=daily, saved=saved).show()

    def practice(self, rules: Rules, leave: Leave, game: Game | None = None) -> None:
        from .views.practice.view import PracticeView  # it brings the workshop's editor, and the solver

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
        from .views.workshop.opening import OpeningView

        OpeningView(leave, chosen).show()

    def workshop(self, document: "Document", leave: Leave) -> None:
        from .views.workshop.view import WorkshopView

        WorkshopView(document, leave).show()

    def question(self, under: Backdrop, title: str, answers: Answers) -> None:
        from .views.workshop.dialogs import Question

        Question(under, title, answers).show()

    def prompt(self, under: Backdrop, title: str, text: str, take: Callable[[str], None]) -> None:
        from .views.workshop.dialogs import Prompt

        Prompt(under, title, text, take).show()
