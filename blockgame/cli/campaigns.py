"""What the commands do when they are given a campaign in place of a ruleset."""

import argparse
import json
from pathlib import Path

from ..atomic import write_atomically
from ..authoring import campaigns
from ..config.problems import RulesetError, counted
from ..loader.campaign.reading import Campaign, find_campaign
from ..loader.campaign.stacks import checked_campaign
from .output import CommandError, report, say, write_data


def named_campaign(args: argparse.Namespace) -> Campaign | None:
    """The campaign that a command was given, if it was given one alone. Raises RulesetError."""
    path = find_campaign(args.rulesets[0]) if len(args.rulesets) == 1 else None
    if path and args.settings:
        raise CommandError("a campaign has no rules of its own for --set to change")
    return checked_campaign(path) if path else None


def check(name: str, path: Path) -> int:
    try:
        campaign = checked_campaign(path)
    except RulesetError as error:
        report(error.problems, stderr=False)
        say(f"{name}: {counted(len(error.problems), 'error')}")
        return 1
    say(f"{name}: ok, {counted(len(campaign.steps), 'step')}")
    return 0


def show(campaign: Campaign, as_json: bool) -> int:
    if as_json:
        write_data(json.dumps(campaigns.as_json(campaign)) + "\n")
    else:
        say(*campaigns.as_text(campaign))
    return 0


def export(campaign: Campaign, output: Path | None) -> int:
    """Export a campaign: as one file if every step is bundled, and otherwise as the folder `output`."""
    files = campaigns.export_pack(campaign)
    if len(files) == 1 and output is None:
        write_data(files[campaigns.CAMPAIGN_FILE])
    elif len(files) == 1 and output and output.suffix == ".toml":
        write_atomically(output, files[campaigns.CAMPAIGN_FILE].encode())
    elif output is None or output.suffix == ".toml":
        raise CommandError("this campaign has rulesets of its own; --output FOLDER writes them all as one pack")
    elif output.exists():
        raise CommandError(f"{output} already exists, and is left as it is; name a new folder")
    else:
        for name, text in files.items():
            write_atomically(output / name, text.encode())
        say(f"Wrote {counted(len(files), 'file')} to {output}")
    return 0
