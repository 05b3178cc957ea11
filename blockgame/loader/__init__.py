"""From TOML files to Rules: gather the layers, validate each, merge them, build and check the result."""

import os
from collections.abc import Iterable, Mapping

from ..engine.rules.rules import Rules
from .build import build
from .layers import gather
from .options import with_options


def load(
    *rulesets: str | os.PathLike[str], settings: Iterable[str] = (), options: Mapping[str, object] | None = None
) -> Rules:
    """Load ruleset files as layers, bottom first. Then apply `options`, and `settings` such as "board.width=12".

    Raises RulesetError, which lists every problem.
    """
    settings = [settings] if isinstance(settings, str) else settings
    names = [os.fspath(ruleset) for ruleset in rulesets]
    chosen = with_options(names, {name: str(value) for name, value in (options or {}).items()})
    return build(gather(chosen.names, [*chosen.settings, *settings])).rules
