"""Starting a step of a campaign, and saying what it asks for."""

from dataclasses import dataclass

from ....authoring.lint import inspect
from ....authoring.live import LiveRules
from ....bot.strengths import STRENGTHS
from ....config.problems import Invalid, RulesetError
from ....engine.rules.rules import Rules
from ....language import tr
from ....loader.campaign.reading import Campaign, Step
from ....loader.campaign.stacks import ways_to_play
from ....loader.layers import DEFAULT_GAME
from ....play.campaign.progress import Progress
from ....play.campaign.targets import Target
from ....play.results.medals import MEDAL_NAMES
from ....play.results.readings import condition_text
from ....play.versus.lineup import Bot, Lineup, Person
from ....play.wording import text_of
from ....storage import StorageError
from ....storage.achievements import Achievements
from ...destinations import Leave
from ...drawing.widgets import Item
from ...window import GameWindow
from ..play.starting import start_game


@dataclass(frozen=True)
class WayBack:
    """The `leave` of a step's game. By it, the results know that the game was a step."""

    progress: Progress
    """As it was before the game."""
    step: Step
    leave: Leave

    def __call__(self) -> None:
        self.leave()


def read_progress(window: GameWindow, campaign: Campaign, targets: dict[str, Target]) -> Progress:
    try:
        achievements = window.records.achievements()
    except StorageError as error:
        window.notify(str(error))
        achievements = Achievements({}, [])
    return Progress(campaign, targets, achievements)


def start_step(window: GameWindow, progress: Progress, step: Step, leave: Leave) -> None:
    way_back = WayBack(progress, step, leave)
    try:
        ways = ways_to_play(progress.campaign, step)
        chosen, _ = ways.get(window.settings.cards.game, ways[DEFAULT_GAME])
        live = LiveRules(chosen.names, chosen.settings, inspect(*chosen))
        if step.strength is None:
            start_game(window, live, way_back)
        else:
            bots = [Bot(step.strength)] * (live.rules.versus.seats - 1)
            window.go.versus(Lineup((Person(), *bots), live.rules, live.rules, step.spec.wins), way_back)
    except RulesetError as error:  # a file was changed while the map was open
        window.notify(error.problems[0].headline)
    except Invalid as error:
        window.notify(str(error))


def onward_items(window: GameWindow, leave: Leave) -> list[Item]:
    """For the results of a game that leaves by `leave`: the next step, if the game has passed a step."""
    if not isinstance(leave, WayBack) or leave.step.key in leave.progress.passed:
        return []
    progress = read_progress(window, leave.progress.campaign, leave.progress.targets)
    if leave.step.key not in progress.passed:
        return []
    following = progress.step_after(leave.step)
    if following is None:
        return [Item(tr("Every step is passed"), leave)]
    label = tr("Next: {step}", step=progress.campaign.shown(following.title))
    return [Item(label, lambda: start_step(window, progress, following, leave.leave))]


def task_left(leave: Leave, rules: Rules) -> str | None:
    """For the results of a game that did not pass its step: what would have."""
    if not isinstance(leave, WayBack) or leave.step.key in leave.progress.passed:
        return None
    return tr("The step is not passed yet. {task}", task=task_of(leave.progress, leave.step, rules))


def task_of(progress: Progress, step: Step, rules: Rules) -> str:
    """What passes a step, in one line."""
    if step.strength is not None:
        bot = tr(STRENGTHS[step.strength].name)
        if step.spec.wins == 1:
            return tr("Beat the {bot} bot.", bot=bot)
        return tr("Beat the {bot} bot, first to {wins}.", bot=bot, wins=step.spec.wins)
    medal = progress.medal_needed(step)
    if medal and medal <= len(rules.goal.medals) and rules.goal.medals[medal - 1].text != "won":
        return f"{tr(MEDAL_NAMES[medal])}: {condition_text(rules.goal.medals[medal - 1], rules)}"
    return text_of(rules, rules.goal.text) or tr("Finish")
