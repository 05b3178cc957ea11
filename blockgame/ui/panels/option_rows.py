"""A ruleset's options in the player's language, and as the rows of a menu."""

from collections.abc import Callable
from functools import partial

from ...authoring.option_choice import OptionChoice
from ...config.problems import printable
from ...language import ruleset_text, tr
from ...loader.options import Option, Value
from ..drawing.widgets import Item


def caption_of(option: Option) -> str:
    return _shown(option.caption, option)


def label_of(option: Option, value: Value | None) -> str:
    return _shown(value.label, option) if value else tr("As written")


def option_items(choice: OptionChoice, remember: Callable[[dict[str, str]], None]) -> list[Item]:
    def adjust(option: Option, step: int) -> None:
        remember(choice.labels_after_step(option, step))

    return [
        Item(caption_of(option), value=label_of(option, choice.value_of(option)), adjust=partial(adjust, option))
        for option in choice.options
    ]


def _shown(text: str, option: Option) -> str:
    return printable(ruleset_text(text, option.layer.values.get("translations")))
