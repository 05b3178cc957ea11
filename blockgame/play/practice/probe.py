"""The probe: a formula typed in practice mode, which outlines the board positions where it is true."""

from dataclasses import replace

from ...config.problems import Invalid
from ...config.toml_text import value_text
from ...engine.rules.cell_tables import Tint
from ...engine.rules.declare import Named
from ...engine.rules.rules import Rules
from ...loader.build import build
from ...loader.layers import gather_text
from ...loader.write import write_rules

_NAME = "probe"
_LOOK = 'style = "outline"\ncolor = "#ffffff"\nopacity = 45'


def read_probe(formula: str, rules: Rules) -> Tint:
    """Load a typed formula as a tint of `rules`, so that it can use their names and is checked. Raises Invalid."""
    untinted = write_rules(replace(rules, tints=Named()))
    loaded = build(gather_text(_NAME, f"{untinted}\n[tints.{_NAME}]\nwhere = {value_text(formula)}\n{_LOOK}\n"))
    if loaded.errors:
        raise Invalid(loaded.errors[0].message)
    return loaded.rules.tints[_NAME]
