"""The declared keys as a JSON Schema, and as the manual's reference page."""

import json
from typing import get_args, get_origin

from ..config.json_schema import json_schema
from ..config.schema import DeclaredKey, inner_table, keys_of, value_type, walk_keys
from ..config.toml_text import value_text
from ..engine.rules import kick_conditions, variables
from ..engine.rules.trigger_tables import Stage
from ..loader.campaign.spec import CampaignFile, StepSpec
from ..loader.spec import RulesetFile
from ..loader.write import typed_as_toml

_PREFACE = """\
# Reference of ruleset keys

<!-- Generated from the declared keys by `uv run blockgame schema --markdown`. -->

[The format](format.md) explains layers, pictures, curves and formulas. *Points* are a number, a formula, or a list
of either by lines cleared, from 0; past its end a list goes on by its last step.
"""
_VARIABLES = {
    "In scoring, counters, triggers and `goal.rank`, beside the counters themselves:": variables.OF_GAME,
    "Also in scoring, and in triggers that are only on `lock` or `clear`:": variables.OF_LOCK,
    "Also in those triggers:": variables.OF_SCORED_LOCK,
    "In `scoring.round`, beside those of the first table:": variables.OF_ROUND,
    "In a [place formula](cells.md), beside kinds, boxes and all that its key sees:": variables.OF_PLACE,
    "Also in `board.clears`:": variables.OF_CLEARING,
    "Also in a trigger on `round`:": variables.AFTER_A_ROUND,
    "In `versus.bonus`, and nothing else there:": variables.OF_MATCH,
}


def schema_text() -> str:
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "blockgame ruleset"}
    schema = json_schema(RulesetFile)
    schema["properties"] = json_schema(CampaignFile)["properties"] | schema["properties"]
    return json.dumps(header | schema, indent=2, ensure_ascii=False) + "\n"


def reference_text() -> str:
    lines = [_PREFACE, *_table("Top level", "These belong to their file, and are not inherited.", RulesetFile)]
    for name, declared in walk_keys(RulesetFile):
        if name.startswith("stages."):  # a stage's keys repeat those of the tables above
            continue
        if name == "stages":
            lines += ["## `[stages.NAME]`", "", declared.key.doc, "", "| Table | Keys |", "|---|---|"]
            lines += [*(f"| `{table}` | {keys.key.doc} |" for table, keys in keys_of(Stage).items()), ""]
        elif inner := inner_table(declared.type):
            heading = {dict: f"[{name}.NAME]", tuple: f"[[{name}]]"}.get(get_origin(declared.type), f"[{name}]")
            lines += _table(f"`{heading}`", declared.key.doc, inner)
        if name == "kicks":
            lines += ["A condition is worked out before the piece turns, and may use:", ""]
            lines += ["| Name | Meaning |", "|---|---|"]
            for variable, meaning in kick_conditions.VARIABLES.items():
                lines.append(f"| `{variable.replace('()', '(x, y)')}` | {meaning} |")
            lines.append("")
    lines += _table("A campaign", "[A campaign](campaigns.md) has these keys, and none of those above.", CampaignFile)
    lines += _table("`[steps.NAME]`", keys_of(CampaignFile)["steps"].key.doc, StepSpec)
    lines += ["## Variables", ""]
    for place, meanings in _VARIABLES.items():
        lines += [place, "", "| Variable | Meaning |", "|---|---|"]
        lines += [*(f"| `{variable}` | {meaning} |" for variable, meaning in meanings.items()), ""]
    return "\n".join(lines)


def _table(heading: str, summary: str, table: type) -> list[str]:
    rows = [
        f"| `{name}` | {_type_text(declared)} | {_default_text(declared)} | {declared.key.doc} |"
        for name, declared in keys_of(table).items()
        if not inner_table(declared.type)
    ]
    return [f"## {heading}", "", summary, "", "| Key | Value | Default | Meaning |", "|---|---|---|---|", *rows, ""]


def _type_text(declared: DeclaredKey) -> str:
    key = declared.key
    if single := value_type(RulesetFile, declared.type):
        return single.title if key.low is None else f"{single.title}, {key.low:,} to {key.high:,}"
    is_by_name = get_origin(declared.type) is dict
    item = value_type(RulesetFile, get_args(declared.type)[1 if is_by_name else 0])
    if item is None and is_by_name:
        return "tables of text, by name"
    if item is None:
        inner = value_type(RulesetFile, get_args(get_args(declared.type)[0])[0])
        assert inner
        return f"list of lists of {inner.title}, at most {key.high:,}"
    if is_by_name:
        return f"{item.title}, by name"
    return f"list of {item.title}, at most {key.high:,}" if key.high else f"list of {item.title}"


def _default_text(declared: DeclaredKey) -> str:
    if declared.default in (None, (), "", {}):
        return ""
    default = typed_as_toml(declared.type, declared.default)
    return f"`{value_text(default)}`"
