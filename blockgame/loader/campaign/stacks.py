"""The rules that each step of a campaign is played by."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...config.budget import LoadBudget, LoadTally
from ...config.problems import Invalid, KeyPath, Problem, RulesetError
from ...config.toml_text import value_text
from ...language import tr
from .. import catalog
from ..build import Loaded, build
from ..files import check_outside_file
from ..layers import DEFAULT_GAME, gather
from ..options import Chosen, choose, look_up, options_of
from .reading import Campaign, Step, read_campaign
from .spec import MEDALS

Ways = dict[str, tuple[Chosen, Loaded]]
"""A step's loaded rules, for each game that it can be played on. The step as written is under `DEFAULT_GAME`."""


def checked_campaign(path: Path) -> Campaign:
    """Read a campaign, and load every step. Raises RulesetError, which lists every problem."""
    campaign = read_campaign(path)
    load_steps(campaign)
    return campaign


def load_steps(campaign: Campaign) -> dict[str, Ways]:
    """The ways to play each step. Raises RulesetError, which lists every problem."""
    by_step: dict[str, Ways] = {}
    known: dict[str, Ways] = {}
    problems: list[Problem] = []
    with LoadTally() as tally:
        for key, step in campaign.steps.items():
            if tally.is_spent:
                message = tr("the steps up to here take too much work to load; use fewer steps, or smaller rules")
                raise RulesetError([*problems, campaign.source.problem(("steps", key), message)])
            asked = repr((step.spec.play, step.spec.options, step.spec.medal))
            try:
                by_step[key] = known[asked] = known.get(asked) or ways_to_play(campaign, step)
            except RulesetError as error:
                problems += [problem for problem in error.problems if problem not in problems]
    if problems:
        raise RulesetError(problems)
    return by_step


def load_step(campaign: Campaign, step: Step, *game: str) -> tuple[Chosen, Loaded]:
    """Load a step's rulesets with its options, on another `game` if one is given. Raises RulesetError."""
    *_, last = loads_of_step(campaign, step, *game)
    return last


def loads_of_step(campaign: Campaign, step: Step, *game: str) -> Iterator[tuple[Chosen, Loaded]]:
    """`load_step` in parts. A step with options is loaded first without them, and the last load is the result."""
    path = ("steps", step.key)
    names = (*game, *_names(campaign, step))
    chosen = Chosen(names)
    loaded = _load_or_refuse(campaign, (*path, "play"), chosen)
    options = options_of(loaded) if step.spec.options else []
    choices = []
    for name, value in step.spec.options.items():
        try:
            choices.append(look_up(options, name, value if isinstance(value, str) else value_text(value)))
        except Invalid as error:
            raise _refusal(campaign, (*path, "options", name), str(error)) from None
    if choices:
        yield chosen, loaded
        chosen = choose(names, loaded, choices)
        loaded = _load_or_refuse(campaign, (*path, "options"), chosen)
    count = len(loaded.rules.goal.medals)
    if step.spec.medal in MEDALS[count:]:
        message = tr("these rules have no such medal; their goal.medals lists {count}", count=count)
        raise _refusal(campaign, (*path, "medal"), message)
    yield chosen, loaded


def ways_to_play(campaign: Campaign, step: Step) -> Ways:
    """Load a step as it is written, and then on each of the campaign's `games`. Raises RulesetError.

    A game on which the step fails to load is left out.
    """
    chosen, loaded = load_step(campaign, step)
    ways = {DEFAULT_GAME: (chosen, loaded)}
    for game in _found(campaign, ("games",), campaign.spec.games):
        if loaded.stack.has_default_game:
            with contextlib.suppress(RulesetError):
                ways[game] = load_step(campaign, step, game)
    return ways


def _found(campaign: Campaign, path: KeyPath, names: Sequence[str]) -> tuple[str, ...]:
    found = []
    for index, name in enumerate(names):
        try:
            if catalog.is_path(name):
                check_outside_file(catalog.find(name, campaign.path), campaign.path, LoadBudget())
            found.append(catalog.as_seen_from(campaign.path, name))
        except Invalid as error:
            raise _refusal(campaign, (*path, index), str(error)) from None
    return tuple(found)


def _names(campaign: Campaign, step: Step) -> tuple[str, ...]:
    names = _found(campaign, ("steps", step.key, "play"), step.spec.play)
    game = catalog.as_seen_from(campaign.path, DEFAULT_GAME)
    is_game_hidden = game != DEFAULT_GAME and gather(names).has_default_game
    return (game, *names) if is_game_hidden else names


def _load_or_refuse(campaign: Campaign, path: KeyPath, chosen: Chosen) -> Loaded:
    loaded = build(gather(chosen.names, chosen.settings))
    if loaded.errors:
        error = loaded.errors[0]
        raise _refusal(campaign, path, tr("the rules do not load: {cause}", cause=error.headline))
    return loaded


def _refusal(campaign: Campaign, path: KeyPath, message: str) -> RulesetError:
    return RulesetError([campaign.source.problem(path, message)])
