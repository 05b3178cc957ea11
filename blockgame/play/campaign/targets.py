"""Which records count for each step of a campaign.

To find that out, every step's rules must be loaded, which takes about a second for fifty. So the answer for the bundled
campaigns is a generated file.
"""

import json
from typing import NamedTuple

from ... import paths
from ...loader import catalog
from ...loader.campaign.reading import Campaign, Step, read_campaign
from ...loader.campaign.stacks import ways_to_play
from ...storage.record_tables import table_of

INDEX = paths.ASSETS / "campaigns.json"


class Target(NamedTuple):
    fingerprints: list[str]
    medals: list[str]
    """The condition of each medal, as it is written."""
    seats: int


def targets_of(campaign: Campaign) -> dict[str, Target]:
    """By step. Raises RulesetError."""
    if campaign.path.parent == paths.BUNDLED_CAMPAIGNS:
        index = json.loads(INDEX.read_text(encoding="utf-8"))
        return {key: Target(**target) for key, target in index[campaign.path.stem].items()}
    return {key: _target(campaign, step) for key, step in campaign.steps.items()}


def index_text() -> str:
    """What `INDEX` should hold."""
    index = {}
    for name, path in catalog.bundled_campaigns().items():
        campaign = read_campaign(path)
        index[name] = {key: _target(campaign, step)._asdict() for key, step in campaign.steps.items()}
    return json.dumps(index, indent=1) + "\n"


def _target(campaign: Campaign, step: Step) -> Target:
    ways = [(chosen, loaded.rules) for chosen, loaded in ways_to_play(campaign, step).values()]
    tables = [table_of(rules, rules.levels.start, *chosen) for chosen, rules in ways]
    _, rules = ways[0]
    fingerprints = [fingerprint for table in tables for fingerprint in table]
    return Target(fingerprints, [condition.text for condition in rules.goal.medals], rules.versus.seats)
