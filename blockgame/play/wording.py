"""A ruleset's texts as they are shown. What is stored keeps them as they are written."""

from collections.abc import Mapping

from ..config.problems import printable
from ..engine.rules.rules import Rules
from ..engine.steps.saying import filled_in
from ..language import ruleset_description, ruleset_name, ruleset_text


def name_of(rules: Rules) -> str:
    return printable(ruleset_name(rules.name, rules.translations))


def description_of(rules: Rules) -> str:
    return ruleset_description(rules.description, rules.translations)


def text_of(rules: Rules, text: str, figures: Mapping[str, str] | None = None) -> str:
    """`figures` stand for the names in braces, in what a trigger says."""
    return printable(filled_in(ruleset_text(text, rules.translations), figures))
