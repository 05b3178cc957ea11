"""The rules that each step of a campaign is played by."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path

from ...config.problems import Invalid, KeyPath, Problem, RulesetError
from ...config.toml_text import value_text
from ...language import tr
from .. import catalog
from ..build import Loaded, build
from ..layers import DEFAULT_GAME, gather
from ..options import Chosen, choose, look_up, options_of
from .reading import Campaign, Step, read_campaign
from .spec import MEDALS


def checked_campaign(path: Path) -> Campaign:
    """Read a campaign, and load every step. Raises RulesetError, which lists every problem."""
    campaign = read_campaign(path)
    problems = []
    for step in campaign.steps.values():
        try:
            load_step(campaign, step)
        except RulesetError as error:
            problems += [problem for problem in error.problems if problem not in problems]
    if problems:
        raise RulesetError(problems)
    return campaign


def campaign_errors(path: Path) -> list[Problem]:
    try:
        checked_campaign(path)
    except RulesetError as error:
        return list(error.problems)
    return []


def load_step(campaign: Campaign, step: Step, more: Mapping[str, str] = {}) -> tuple[Chosen, Loaded]:
    """A step's stack with its options, and with `more` of them. Raises RulesetError."""
    place = ("steps", step.key)
    names = _names(campaign, step)
    chosen = Chosen(names)
    loaded = _sound(campaign, (*place, "play"), chosen)
    options = options_of(loaded) if more or step.spec.options else []
    choices = []
    for name, value in {**more, **step.spec.options}.items():
        try:
            choices.append(look_up(options, name, value if isinstance(value, str) else value_text(value)))
        except Invalid as error:
            raise _refusal(campaign, (*place, "options", name), str(error)) from None
    if choices:
        chosen = choose(names, loaded, choices)
        loaded = _sound(campaign, (*place, "options"), chosen)
    count = len(loaded.rules.goal.medals)
    if step.spec.medal in MEDALS[count:]:
        message = tr("these rules have no such medal; their goal.medals lists {count}", count=count)
        raise _refusal(campaign, (*place, "medal"), message)
    return chosen, loaded


def ways_to_play(campaign: Campaign, step: Step) -> Iterator[tuple[Chosen, Loaded]]:
    """The step as it is written, and then with each value of the campaign's `any_option`. Raises RulesetError."""
    written, loaded = load_step(campaign, step)
    yield written, loaded
    left_open = {name.casefold() for name in campaign.spec.any_option} - set(map(str.casefold, step.spec.options))
    offered = options_of(build(gather(_names(campaign, step)))) if left_open else []
    options = [option for option in offered if option.name.casefold() in left_open]
    for values in product(*(option.values for option in options)):
        changed = {one.name: value.label for one, value in zip(options, values, strict=True) if value != one.as_written}
        if changed:
            yield load_step(campaign, step, changed)


def _names(campaign: Campaign, step: Step) -> tuple[str, ...]:
    names = []
    for index, name in enumerate(step.spec.play):
        try:
            names.append(catalog.as_seen_from(campaign.path, name))
        except Invalid as error:
            raise _refusal(campaign, ("steps", step.key, "play", index), str(error)) from None
    game = catalog.as_seen_from(campaign.path, DEFAULT_GAME)
    is_game_hidden = game != DEFAULT_GAME and gather(names).has_default_game
    return (game, *names) if is_game_hidden else tuple(names)


def _sound(campaign: Campaign, place: KeyPath, chosen: Chosen) -> Loaded:
    loaded = build(gather(chosen.names, chosen.settings))
    if loaded.errors:
        error = loaded.errors[0]
        raise _refusal(campaign, place, tr("the rules do not load: {fault}", fault=error.headline))
    return loaded


def _refusal(campaign: Campaign, place: KeyPath, message: str) -> RulesetError:
    return RulesetError([campaign.source.problem(place, message)])
