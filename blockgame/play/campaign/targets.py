"""Which records count for each step of a campaign.

To find that out, every step's rules must be loaded, which takes about a second for fifty. So the answer for the bundled
campaigns is a generated file.
"""

import json
from typing import Any, NamedTuple

from ... import paths
from ...loader import catalog
from ...loader.campaign.reading import Campaign, read_campaign
from ...loader.campaign.stacks import Ways, load_steps
from ...loader.layers import DEFAULT_GAME
from ...storage.fingerprint import versus_fingerprint
from ...storage.record_tables import table_of
from ..results.medals import Medal, medals_in

INDEX = paths.ASSETS / "campaigns.json"


class Target(NamedTuple):
    fingerprints: list[str]
    medals: list[Medal]
    seats: int
    versus: str
    """The `versus_fingerprint` of the step's rules."""


def targets_of(campaign: Campaign) -> dict[str, Target]:
    """The `Target` of each step of a campaign, by the step's key. Raises RulesetError."""
    if campaign.path.parent == paths.BUNDLED_CAMPAIGNS:
        index = json.loads(INDEX.read_text(encoding="utf-8"))
        return {key: _from_index(**target) for key, target in index[campaign.path.stem].items()}
    return {key: _target(ways) for key, ways in load_steps(campaign).items()}


def index_text() -> str:
    """The text of the generated file `INDEX`: the targets of every bundled campaign, as JSON."""
    index = {}
    for name, path in catalog.bundled_campaigns().items():
        index[name] = {key: _target(ways)._asdict() for key, ways in load_steps(read_campaign(path)).items()}
    return json.dumps(index, indent=1) + "\n"


def _from_index(medals: list[list[Any]], **others: Any) -> Target:
    return Target(medals=[Medal(*medal) for medal in medals], **others)


def _target(ways: Ways) -> Target:
    tables = [table_of(loaded.rules, loaded.rules.levels.start, *chosen) for chosen, loaded in ways.values()]
    rules = ways[DEFAULT_GAME][1].rules
    fingerprints = [fingerprint for table in tables for fingerprint in table]
    return Target(fingerprints, medals_in(rules), rules.versus.seats, versus_fingerprint(rules))
