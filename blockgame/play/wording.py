"""A ruleset's texts as they are shown. What is stored keeps them as they are written."""

from collections.abc import Mapping

from ..config.problems import printable
from ..engine.rules.inputs import RULESET_BUTTONS, Button
from ..engine.rules.rules import Rules
from ..engine.steps.saying import filled_in
from ..language import ruleset_description, ruleset_name, ruleset_text, tr


def name_of(rules: Rules) -> str:
    return printable(ruleset_name(rules.name, rules.translations))


def description_of(rules: Rules) -> str:
    return ruleset_description(rules.description, rules.translations)


def text_of(rules: Rules, text: str, values: Mapping[str, str] | None = None) -> str:
    """`values` stand for the names in braces, in what a trigger says."""
    return printable(filled_in(ruleset_text(text, rules.translations), values))


def button_labels(rules: Rules) -> dict[Button, str]:
    """What each of a ruleset's own buttons is called. One that a trigger answers to is listed even without a label."""
    written = dict(zip(RULESET_BUTTONS, rules.buttons.labels, strict=False))
    moments = {moment for trigger in rules.triggers.values() for moment in trigger.on}
    labels = {}
    for number, button in enumerate(RULESET_BUTTONS, 1):
        if written.get(button):
            labels[button] = text_of(rules, written[button])
        elif button in moments:
            labels[button] = tr("Button {number}", number=number)
    return labels
