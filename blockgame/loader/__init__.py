"""From TOML files to Rules: gather the layers, validate each, merge them, build and check the result."""

import os
from collections.abc import Iterable

from ..engine.rules.rules import Rules
from .build import build
from .layers import gather


def load(*rulesets: str | os.PathLike[str], settings: Iterable[str] = ()) -> Rules:
    """Load a stack of rulesets, bottom first, and then `settings` such as "board.width=12".

    Raises RulesetError, which lists every problem.
    """
    settings = [settings] if isinstance(settings, str) else settings
    return build(gather([os.fspath(ruleset) for ruleset in rulesets], settings)).rules
