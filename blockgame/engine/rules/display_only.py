"""Finding the counters and triggers that only display stats. A game keeps its records when one of these is added."""

from dataclasses import replace

from .declare import Named, formulas_in
from .formula import Formula
from .rules import Rules
from .trigger_tables import Trigger
from .variables import RANDOM


def without_display_only(rules: Rules) -> Rules:
    if not rules.counters and not rules.triggers:
        return rules
    in_play = _names_in_play(rules)
    counters = {name: counter for name, counter in rules.counters.items() if name.lower() in in_play}
    triggers = {name: trigger for name, trigger in rules.triggers.items() if _affects_play(trigger, in_play, rules)}
    return replace(rules, counters=Named(counters), triggers=Named(triggers))


def _names_in_play(rules: Rules) -> set[str]:
    """The variables that play, the score or the rank depends on, directly or not."""
    in_play = {name for formula in _formulas_of_play(rules) for name in formula.variables} | rules.curve_counters
    known = -1
    while len(in_play) != known:
        known = len(in_play)
        for name, counter in rules.counters_by_variable.items():
            if name in in_play and counter.value:
                in_play |= counter.value.variables
        for trigger in rules.triggers.values():
            if _affects_play(trigger, in_play, rules):
                in_play.update(*(formula.variables for formula in trigger.formulas.values()))
    return in_play


def _affects_play(trigger: Trigger, in_play: set[str], rules: Rules) -> bool:
    if trigger.changes_game:
        return True
    if any(RANDOM in formula.variables for formula in trigger.formulas.values()):  # it changes what other triggers draw
        return True
    targets = map(str.lower, trigger.set)
    return any(target in in_play or target not in rules.counters_by_variable for target in targets)


def _formulas_of_play(rules: Rules) -> list[Formula]:
    """The formulas outside counters and triggers that affect play."""
    in_play = (found for found in formulas_in(rules) if not found.is_cosmetic)
    return [found.formula for found in in_play if found.path[0] not in ("counters", "triggers")]
