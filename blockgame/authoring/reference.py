"""The declared keys as a JSON Schema, and as the manual's reference page."""

import json
from collections.abc import Mapping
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
of either, indexed by lines cleared from 0. Past its end, a list keeps growing by its last step.
"""
COMMON_KEYS = {
    "name": '"Gold rush"',
    "description": '"Dig for coins."',
    "kind": '"game"',
    "extends": '["modern"]',
    "without": '["pieces.S"]',
    "pieces.NAME.shape": '"#./##"',
    "pieces.NAME.color": '"white"',
    "pieces.NAME.weight": "2",
    "rotation.kicks": '"auto"',
    "board.width": "8",
    "board.height": "16",
    "board.start": '"###..###"',
    "board.collapse": '"cascade"',
    "gravity.frames_per_row": "{ 1 = 48, 10 = 5 }",
    "lock.delay": "20",
    "timing.entry_delay": "10",
    "timing.clear_delay": "20",
    "queue.previews": "3",
    "queue.hold": "false",
    "randomizer.kind": '"uniform"',
    "levels.start": "3",
    "levels.max": "15",
    "levels.lines": "5",
    "scoring.clear": "[0, 10, 30, 60, 100]",
    "garbage.start": "4",
    "goal.lines": "40",
    "goal.text": '"Clear 40 lines."',
    "goal.rank": '["coins", "-seconds"]',
    "goal.medals": '["coins >= 5", "coins >= 10"]',
    "top_out.seconds": "120",
    "counters.NAME.start": "1",
    "counters.NAME.show": '"Coins"',
    "triggers.NAME.on": '"clear"',
    "triggers.NAME.if": '"lines >= 2"',
    "triggers.NAME.set": '{ coins = "coins + 1" }',
    "triggers.NAME.say": '"{coins} coins!"',
    "triggers.NAME.end": '"win"',
    "theme.background": '"#1c1424"',
    "theme.accent": '"gold"',
    "theme.tune": '"calm"',
}
"""The keys that open the reference, each with an example value. Together the examples make one valid ruleset."""
_EXAMPLE_NAMES = {"pieces": "Corner", "counters": "coins", "triggers": "bonus"}
_VARIABLES = {
    "In scoring, counters, triggers and `goal.rank`:": variables.OF_GAME,
    "Also in scoring, and in triggers that are only on `lock` or `clear`:": variables.OF_LOCK,
    "Also in those triggers:": variables.OF_SCORED_LOCK,
    "In `scoring.round`, with the first list:": variables.OF_ROUND,
    "In a [place formula](cells.md), about one position on the board:": variables.OF_PLACE,
    "Also in `board.clears`:": variables.OF_CLEARING,
    "Also in a trigger on `round`:": variables.AFTER_A_ROUND,
    "The only variables in `versus.bonus`:": variables.OF_MATCH,
}


def schema_text() -> str:
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "blockgame ruleset"}
    schema = json_schema(RulesetFile)
    schema["properties"] = json_schema(CampaignFile)["properties"] | schema["properties"]
    return json.dumps(header | schema, indent=2, ensure_ascii=False) + "\n"


def reference_text() -> str:
    lines = [_PREFACE, *_common_keys(), *_table("Top level", "These keys are not inherited.", RulesetFile, "")]
    for name, declared in walk_keys(RulesetFile):
        if name.startswith("stages."):  # a stage's keys repeat those of the tables above
            continue
        if name == "stages":
            lines += ["## `[stages.NAME]`", "", declared.key.doc, ""]
            lines += _meanings({table: keys.key.doc for table, keys in keys_of(Stage).items()})
        elif inner := inner_table(declared.type):
            path = f"{name}.NAME" if get_origin(declared.type) is dict else name
            heading = f"`[[{path}]]`" if get_origin(declared.type) is tuple else f"`[{path}]`"
            lines += _table(heading, declared.key.doc, inner, f"{path}.")
        if name == "kicks":
            lines += ["A condition is worked out before the piece turns, and may use:", ""]
            lines += _meanings({key.replace("()", "(x, y)"): doc for key, doc in kick_conditions.VARIABLES.items()})
    summary = "[A campaign](campaigns.md) has these keys, and none of those above."
    lines += _table("A campaign", summary, CampaignFile, "campaign.")
    lines += _table("`[steps.NAME]`", keys_of(CampaignFile)["steps"].key.doc, StepSpec, "campaign.steps.NAME.")
    lines += ["## Variables", ""]
    for place, meanings in _VARIABLES.items():
        lines += [place, "", *_meanings(meanings)]
    return "\n".join(lines)


def _common_keys() -> list[str]:
    declared = dict(walk_keys(RulesetFile))
    note = "Each example is a line for the top of a file. `Corner`, `coins` and `bonus` stand for names of your own."
    lines = ["## The forty most useful keys", "", note, ""]
    for path, value in COMMON_KEYS.items():
        name = _EXAMPLE_NAMES.get(path.partition(".")[0], "")
        lines.append(_entry(f"{path.replace('NAME', name)} = {value}", declared[path]))
    return [*lines, "", "The rarer keys follow, table by table.", ""]


def _table(heading: str, summary: str, table: type, prefix: str) -> list[str]:
    """One table's section. `prefix` is its dotted path, by which the keys that open the page are recognised."""
    keys = {name: declared for name, declared in keys_of(table).items() if not inner_table(declared.type)}
    if common := [f"`{name}`" for name in keys if prefix + name in COMMON_KEYS]:
        summary += f" [Above](#the-forty-most-useful-keys): {', '.join(common)}."
    entries = [_entry(name, declared) for name, declared in keys.items() if prefix + name not in COMMON_KEYS]
    return [f"## {heading}", "", summary, "", *entries, ""]


def _entry(code: str, declared: DeclaredKey) -> str:
    return f"- `{code}`: {declared.key.doc} *({_type_text(declared).replace(' / ', ', ')}{_default_text(declared)})*"


def _meanings(meanings: Mapping[str, str]) -> list[str]:
    return [*(f"- `{name}`: {meaning}" for name, meaning in meanings.items()), ""]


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
    return f"; default `{value_text(default)}`"
