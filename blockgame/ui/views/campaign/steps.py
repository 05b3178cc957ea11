"""Starts a step of a campaign, and describes what the player must do to pass it."""

from functools import partial

from ....authoring.lint import inspect
from ....authoring.live import LiveRules
from ....bot.strengths import STRENGTHS
from ....config.problems import Invalid, RulesetError
from ....engine.game import Game
from ....engine.rules.rules import Rules
from ....language import tr
from ....loader.campaign.reading import Campaign, Step
from ....loader.campaign.stacks import ways_to_play
from ....loader.layers import DEFAULT_GAME
from ....play.campaign.progress import Progress
from ....play.campaign.targets import Target
from ....play.results.medals import MEDAL_NAMES
from ....play.results.stats import condition_text
from ....play.versus.lineup import Bot, Lineup, Person
from ....play.wording import text_of
from ....storage import StorageError
from ....storage.achievements import Achievements
from ...window import GameWindow
from ..play.starting import start_game
from ..results.onward import Onward
from ..versus.playing import VersusView


def read_progress(window: GameWindow, campaign: Campaign, targets: dict[str, Target]) -> Progress:
    try:
        achievements = window.records.achievements()
    except StorageError as error:
        window.notify(str(error))
        achievements = Achievements({}, [])
    return Progress(campaign, targets, achievements)


def start_step(window: GameWindow, progress: Progress, step: Step) -> None:
    onward = partial(_after_step, window, progress, step)
    try:
        ways = ways_to_play(progress.campaign, step)
        chosen, _ = ways.get(window.settings.cards.game, ways[DEFAULT_GAME])
        live = LiveRules(chosen.names, chosen.settings, inspect(*chosen))
        if step.strength is None:
            start_game(window, live, onward=onward)
        else:
            bots = [Bot(step.strength)] * (live.rules.versus.seats - 1)
            window.push(VersusView(Lineup((Person(), *bots), live.rules, live.rules, step.spec.wins), onward=onward))
    except RulesetError as error:  # a file was changed while the map was open
        window.notify(error.problems[0].headline)
    except Invalid as error:
        window.notify(str(error))


def _after_step(window: GameWindow, before: Progress, step: Step, game: Game) -> Onward:
    """Offer the next step if `game` passed this one, or else say what it takes. `before` is the earlier progress."""
    if step.key in before.passed:
        return Onward()
    progress = read_progress(window, before.campaign, before.targets)
    if step.key not in progress.passed:
        return Onward(note=tr("The step is not passed yet. {task}", task=task_of(progress, step, game.rules)))
    following = progress.step_after(step)
    if following is None:
        return Onward(tr("Every step is passed"))
    label = tr("Next: {step}", step=progress.campaign.shown(following.title))
    return Onward(label, partial(start_step, window, progress, following))


def task_of(progress: Progress, step: Step, rules: Rules) -> str:
    """Describe in one line what the player must do to pass a step."""
    if step.strength is not None:
        bot = tr(STRENGTHS[step.strength].name)
        if step.spec.wins == 1:
            return tr("Beat the {bot} bot.", bot=bot)
        return tr("Beat the {bot} bot, first to {wins}.", bot=bot, wins=step.spec.wins)
    medal = progress.medal_needed(step)
    if medal and medal <= len(rules.goal.medals) and rules.goal.medals[medal - 1].text != "won":
        return f"{tr(MEDAL_NAMES[medal])}: {condition_text(rules.goal.medals[medal - 1], rules)}"
    return text_of(rules, rules.goal.text) or tr("Finish")
