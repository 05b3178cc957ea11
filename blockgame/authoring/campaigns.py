"""Campaigns for the `show` and `export` commands: as a list of steps, or as a self-contained folder of files."""

import re
from collections.abc import Iterator
from typing import Any

from .. import paths
from ..config.problems import printable
from ..config.toml_text import key_text, pairs_text
from ..loader import catalog
from ..loader.campaign.reading import Campaign, Step
from ..loader.campaign.spec import MEDALS
from ..loader.campaign.stacks import Ways, load_steps
from ..loader.layers import DEFAULT_GAME
from ..loader.write import changed_keys
from .export import export_game

CAMPAIGN_FILE = "campaign.toml"
_LONGEST_STEM = 40


def as_json(campaign: Campaign) -> dict[str, Any]:
    steps = [_step_as_json(campaign.steps[key], ways) for key, ways in load_steps(campaign).items()]
    return {"kind": "campaign", "name": campaign.title, "description": campaign.spec.description, "steps": steps}


def as_text(campaign: Campaign) -> Iterator[str]:
    yield printable(campaign.title)
    yield printable(campaign.spec.description)
    width = max(map(len, campaign.steps)) + 2
    ways = load_steps(campaign)
    for branch, steps in campaign.branches.items():
        yield from ("", printable(branch))
        for step in steps:
            about = _step_as_json(step, ways[step.key])
            task = f"beat the {about['bot']} bot" if about["bot"] else about["medal"] or "win"
            after = f"; after {', '.join(step.after)}" if step.after else ""
            yield printable(f"  {step.key:{width}}{about['rules']}: {task}{after}")


def export_pack(campaign: Campaign) -> dict[str, str]:
    """Return an exported campaign's texts, by file name. A step that uses unbundled rulesets gets its own file."""
    files = {}
    top = changed_keys(campaign.spec)
    if campaign.spec.games:
        top["games"] = [game for game in campaign.spec.games if paths.is_bundled(catalog.find(game, campaign.path))]
    text = pairs_text({"kind": "campaign", "name": campaign.title} | _without(top, "steps", "translations"))
    ways = load_steps(campaign)
    for number, step in enumerate(campaign.steps.values(), 1):
        keys = changed_keys(step.spec)
        _, loaded = ways[step.key][DEFAULT_GAME]
        if not all(map(paths.is_bundled, loaded.stack.files)):
            words = "-".join(re.findall(r"\w+", step.key.casefold()))[:_LONGEST_STEM]
            name = f"{number:02}-{words}.toml"
            files[name] = export_game(loaded).text
            keys = _without(keys, "options") | {"play": name}
        text += f"\n[steps.{key_text(step.key)}]\n{pairs_text(keys)}"
    for code, texts in campaign.spec.translations.items():
        text += f"\n[translations.{key_text(code)}]\n{pairs_text(texts)}"
    return {CAMPAIGN_FILE: text, **files}


def _without(keys: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in keys.items() if name not in names}


def _step_as_json(step: Step, ways: Ways) -> dict[str, Any]:
    chosen, loaded = ways[DEFAULT_GAME]
    gives_medals = loaded.rules.goal.medals and not step.spec.bot
    return {
        "step": step.key,
        "name": step.title,
        "branch": step.branch,
        "after": step.after,
        "rules": loaded.rules.name,
        "rulesets": chosen.names,
        "settings": chosen.settings,
        "medal": step.spec.medal or (MEDALS[0] if gives_medals else None),
        "bot": step.spec.bot,
    }
