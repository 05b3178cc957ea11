"""The keys of an exported ruleset that describe its menu card: the summary, keywords, picture and options."""

from dataclasses import replace
from typing import NamedTuple

from ..config.problems import quoted
from ..config.toml_text import key_text
from ..loader import catalog
from ..loader.build import Loaded
from ..loader.options import Option, is_variant, options_of
from ..loader.write import changed_keys


class CardKeys(NamedTuple):
    top: dict[str, object]
    tables: dict[str, dict[str, object]]
    notes: list[str]


def card_keys(loaded: Loaded, *, as_layer: bool = False) -> CardKeys:
    """Collect the card's keys. Text and picture come from the top file. Options needing other files are left out."""
    header = loaded.stack.named[-1].header if loaded.stack.named else loaded.stack.layers[-1].header
    top = {"summary": header.summary, "keywords": list(header.keywords)}
    top |= {"version": header.version, "license": header.license, "url": header.url}
    tables = {"cover": changed_keys(replace(header.cover, picture=None))}
    notes = []
    for option in options_of(loaded):
        if option.spec.key_ or (as_layer and _chooses_what_everyone_has(option)):
            tables[f"options.{key_text(option.name)}"] = changed_keys(option.spec)
        else:
            notes.append(f"left out the option {quoted(option.name)}, which chooses among other files")
    return CardKeys(
        {name: value for name, value in top.items() if value},
        {name: pairs for name, pairs in tables.items() if pairs},
        notes,
    )


def _chooses_what_everyone_has(option: Option) -> bool:
    """Whether every ruleset that an option chooses is bundled, and none would replace the exported file itself."""
    rulesets = [value.ruleset for value in option.values]
    return all(name in catalog.bundled_files() and not is_variant(name, option.layer) for name in rulesets)
