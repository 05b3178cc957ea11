"""Opens views. It is the only module that imports them.

To add a view, declare how it is opened in `Destinations`, and name its class here. mypy checks that the two agree.
"""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from ..authoring.live import LiveRules
from ..authoring.needs import is_puzzle
from ..play.versus.lineup import Lineup, Person
from ..storage.match_file import MatchReplay
from ..storage.replay import Replay
from .destinations import Leave
from .views.base import BaseView
from .views.bot import BotView
from .views.custom.view import CustomView
from .views.home.options import OptionsView
from .views.home.shelf import ShelfView
from .views.home.view import HomeView
from .views.pause import PauseView
from .views.play.puzzle import PuzzleView
from .views.play.race import RaceView
from .views.play.trainer import TrainerView
from .views.play.view import PlayView
from .views.records.view import RecordsView
from .views.replay import ReplayView
from .views.results.analysis import AnalysisView
from .views.results.view import ResultsView
from .views.settings.view import SettingsView
from .views.versus.lobby import LobbyView
from .views.versus.pause import MatchPauseView
from .views.versus.playing import VersusView
from .views.versus.ready import ReadyView
from .views.versus.results import MatchResultsView
from .views.versus.watching import MatchReplayView


def _imported_when_called(name: str) -> Callable[..., Any]:
    return lambda *arguments, **keywords: resolve_name(f"{__package__}.views.{name}")(*arguments, **keywords)


# These views are imported when first opened, because the libraries behind them would slow every start.
if TYPE_CHECKING:
    from .views.campaign.view import open_campaign
    from .views.daily.view import DailyView
    from .views.dialogs import Prompt, Question
    from .views.online.hosting import HostView
    from .views.online.joining import JoinView
    from .views.online.playing import OnlineMatchView
    from .views.online.room import RoomView
    from .views.practice import PracticeView
    from .views.workshop.opening import OpeningView
    from .views.workshop.recovery import offer_unsaved_edits
    from .views.workshop.view import WorkshopView
else:
    open_campaign = _imported_when_called("campaign.view:open_campaign")
    DailyView = _imported_when_called("daily.view:DailyView")
    Prompt = _imported_when_called("dialogs:Prompt")
    Question = _imported_when_called("dialogs:Question")
    HostView = _imported_when_called("online.hosting:HostView")
    JoinView = _imported_when_called("online.joining:JoinView")
    OnlineMatchView = _imported_when_called("online.playing:OnlineMatchView")
    RoomView = _imported_when_called("online.room:RoomView")
    PracticeView = _imported_when_called("practice:PracticeView")
    OpeningView = _imported_when_called("workshop.opening:OpeningView")
    offer_unsaved_edits = _imported_when_called("workshop.recovery:offer_unsaved_edits")
    WorkshopView = _imported_when_called("workshop.view:WorkshopView")

Arguments = ParamSpec("Arguments")


class Navigator:
    """The `Destinations` of the real window."""

    def __init__(self) -> None:
        self.menu = _opener(HomeView)
        self.shelf = _opener(ShelfView)
        self.options = _opener(OptionsView)
        self.custom = _opener(CustomView)
        self.campaign = open_campaign
        self.daily = _opener(DailyView)
        self.play = _opener(_by_rules(PlayView))
        self.race = _opener(RaceView)
        self.pause = _opener(PauseView)
        self.results = _opener(ResultsView)
        self.analysis = _opener(AnalysisView)
        self.records = _opener(RecordsView)
        self.bot = _opener(BotView)
        self.lobby = _opener(LobbyView)
        self.match = _opener(VersusView)
        self.match_pause = _opener(MatchPauseView)
        self.match_results = _opener(MatchResultsView)
        self.host = _opener(HostView)
        self.join = _opener(JoinView)
        self.room = _opener(RoomView)
        self.online_match = _opener(OnlineMatchView)
        self.settings = _opener(SettingsView)
        self.practice = _opener(PracticeView)
        self.workshop_opening = _opener(OpeningView)
        self.workshop = _opener(WorkshopView)
        self.unsaved_edits = offer_unsaved_edits
        self.question = _opener(Question)
        self.prompt = _opener(Prompt)

    def versus(self, lineup: Lineup, leave: Leave, seed: int | None = None) -> None:
        if sum(isinstance(entrant, Person) for entrant in lineup.entrants) > 1:
            ReadyView(lineup, leave, seed).show()
        else:
            self.match(lineup, leave, seed)

    def replay(self, replay: Replay | MatchReplay, leave: Leave) -> None:
        if isinstance(replay, MatchReplay):
            MatchReplayView(replay, leave).show()
        else:
            ReplayView(replay, leave).show()


def _by_rules(
    usual: Callable[Concatenate[LiveRules, Arguments], BaseView],
) -> Callable[Concatenate[LiveRules, Arguments], BaseView]:
    """Puzzles and trainers have views of their own, except in the workshop's trial."""

    def make(live: LiveRules, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> BaseView:
        board = live.rules.board
        view_class: Callable[..., BaseView] = usual
        if board.trainer and board.guide and not keywords.get("saved"):  # earlier releases saved such games
            view_class = TrainerView
        elif is_puzzle(live.rules):
            view_class = PuzzleView
        return (usual if keywords.get("trial") else view_class)(live, *arguments, **keywords)

    return make


def _opener(view_class: Callable[Arguments, BaseView]) -> Callable[Arguments, None]:
    """A function that takes the arguments of the view's constructor, and shows the view."""

    def open_view(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        view_class(*arguments, **keywords).show()

    return open_view
