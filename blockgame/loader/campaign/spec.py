"""The declarations of a campaign's keys."""

from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from ...config.schema import ValueTypes
from ...engine.rules.declare import Named, key
from ..spec import FORMAT
from ..value_types import RULESET_TYPES, PlainValue

MAX_STEPS = 200
MAX_STACK = 8
MAX_GAMES = 4

MedalName = Literal["bronze", "silver", "gold", "platinum", "diamond"]
BotName = Literal["survivor", "novice", "casual", "skilled", "expert", "master", "grandmaster"]
MEDALS: tuple[str, ...] = get_args(MedalName)
BOTS: tuple[str, ...] = get_args(BotName)
"""The bots' names, from the weakest to the strongest."""


@dataclass(frozen=True)
class StepSpec:
    name: str | None = key(None, "Shown on the map. Left out, the name of its table.")
    description: str = key("", "Shown under the map. Left out, that of its rules.")
    branch: str | None = key(
        None, "The row of the map that the step is on. Left out, that of the step before it in the file."
    )
    after: tuple[str, ...] | None = key(
        None, "The steps that come before it. Left out, the previous one on its branch.", 0, MAX_STEPS
    )
    play: tuple[str, ...] = key((), "Its stack of rulesets, each by name or by a path ending in .toml.", 0, MAX_STACK)
    options: dict[str, PlainValue] = key(Named(), "Values for the stack's options, like `{ length = 20 }`.")
    medal: MedalName | None = key(None, "The medal that passes it. Left out, bronze; or a win, if there are no medals.")
    bot: BotName | None = key(None, "Instead of a medal: the bot to beat. To beat a stronger one counts too.")
    wins: int = key(1, "The rounds to be won against that bot.", 1, 15)


@dataclass(frozen=True)
class CampaignFile:
    value_types: ClassVar[ValueTypes] = RULESET_TYPES

    format: int = key(FORMAT, "The format version.", 1, FORMAT)
    kind: Literal["campaign"] = key("campaign", "It makes the file a campaign.")
    name: str | None = key(None, "Shown over the map. Left out, the file's stem.")
    description: str = key("", "Shown in the menu.")
    summary: str = key("", "A few words for its card.")
    author: str = key("", "Shown in the menu.")
    keywords: tuple[str, ...] = key((), "Extra words for the menu's search.", 0, 50)
    games: tuple[str, ...] = key(
        (), "Games besides `modern` on which a step may be played, if the step names no game.", 0, MAX_GAMES
    )
    steps: dict[str, StepSpec] = key(Named(), "A step of a campaign, under any name.")
    translations: dict[str, dict[str, str]] = key(Named(), "Its texts in other languages, as in a ruleset.")
