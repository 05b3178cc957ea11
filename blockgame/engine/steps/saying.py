"""Filling in the `{NAME}` placeholders in a trigger's `say` text."""

import re
from collections.abc import Mapping

from ..rules import variables
from ..rules.clock_text import clock
from ..rules.formula import FormulaError, Number
from ..rules.trigger_tables import Counter
from ..state.lock import Lock
from ..state.state import State
from .scope import Scope

_NAME_IN_BRACES = re.compile(r"\{(\w+)\}")
_DECIMALS = 2


def values_for(text: str, state: State, lock: Lock | None) -> dict[str, str]:
    """The value of each `{NAME}` in the text. A name without a value is left out, so it is shown as it was typed."""
    rules = state.current_rules
    known = {*rules.counters_by_variable, *(variables.IN_LOCK_TRIGGERS if lock else variables.IN_GAME)}
    scope = Scope(state, lock)
    values = {}
    for name in set(names_in(text)):
        try:
            if name.lower() in known:
                values[name] = _written(scope[name.lower()], rules.counters_by_variable.get(name.lower()))
        except FormulaError:
            continue
    return values


def filled_in(text: str, values: Mapping[str, str] | None) -> str:
    return _NAME_IN_BRACES.sub(lambda found: (values or {}).get(found[1], found[0]), text)


def names_in(text: str) -> list[str]:
    return _NAME_IN_BRACES.findall(text)


def _written(value: Number, counter: Counter | None) -> str:
    """A value as the side panel shows its counter: as a word, as a time, or as a number."""
    if counter and counter.names:
        return counter.word_for(value)
    if counter and counter.format == "clock":
        return clock(max(0, float(value)), 1)
    return str(value) if value.denominator == 1 else f"{float(value):.{_DECIMALS}f}".rstrip("0").rstrip(".")
