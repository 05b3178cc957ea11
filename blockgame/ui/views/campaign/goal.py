"""The home screen's summary of the bundled campaign: the medals won, and the next step to play."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ....loader.campaign.reading import default_campaign
from ....loader.campaign.stacks import load_step
from ....play.campaign.targets import targets_of
from ...window import GameWindow
from .steps import read_progress, start_step, task_of


class Goal(NamedTuple):
    """The campaign step to play next, with its texts already translated."""

    title: str
    branch: str
    task: str
    start: Callable[[], None]


class Overview(NamedTuple):
    medals: Counter[int]
    """For each medal (1 is bronze), the number of games in which it is the player's best."""
    passed: int
    steps: int
    goal: Goal | None
    """The step to play next, or None once every step is passed."""


def overview(window: GameWindow) -> Overview:
    campaign = default_campaign()
    progress = read_progress(window, campaign, targets_of(campaign))
    goal = None
    if step := progress.next_step:
        _, loaded = load_step(campaign, step)
        task = task_of(progress, step, loaded.rules)
        start = partial(start_step, window, progress, step)
        goal = Goal(campaign.shown(step.title), campaign.shown(step.branch), task, start)
    return Overview(progress.medals_won(), len(progress.passed), len(campaign.steps), goal)
