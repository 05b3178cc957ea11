"""Deciding which rules need playouts on a copy of the game, because the fast bitboard models would get them wrong."""

from dataclasses import replace
from functools import lru_cache

from ...engine.rules.declare import Named
from ...engine.rules.display_only import without_display_only
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...engine.rules.trigger_tables import Trigger

_HOW_IT_CLEARED = frozenset({"lines", "spin", "combo", "combo_lines", "back_to_back", "chain", "cells"})
"""The formula variables that describe a clear. Perfect clears are left out: they need the bitboards' deep search."""
_RULES_REMEMBERED = 8


class _ByIdentity:
    """A cache key that compares rules by identity. Rules cannot be hashed, and are looked up for every piece."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __hash__(self) -> int:
        return id(self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.rules is self.rules


def needs_playout(rules: Rules) -> bool:
    """Whether play depends on board formulas or special buttons, or a trigger judges how the player clears."""
    return _needs_playout(_ByIdentity(rules))


@lru_cache(_RULES_REMEMBERED)
def _needs_playout(key: _ByIdentity) -> bool:
    rules = key.rules
    if plays_by_places(rules) or "button_1" in rules.triggers_on or "button_2" in rules.triggers_on:
        return True
    return any(_judges_clears(rules, trigger) for trigger in _on_locks(rules))


def plays_by_places(rules: Rules) -> bool:
    """Whether formulas that read the board affect play, and not just a tint or a display-only counter."""
    return rules.sees_board and without_display_only(replace(rules, tints=Named())).sees_board


def _on_locks(rules: Rules) -> list[Trigger]:
    return [trigger for trigger in rules.triggers.values() if "lock" in trigger.on or "clear" in trigger.on]


def _judges_clears(rules: Rules, trigger: Trigger) -> bool:
    if trigger.end == "lose" and "clear" in trigger.on:
        return True
    targets = {name.lower(): formula for name, formula in trigger.set.items()}
    deciding = targets.keys() & _deciding_counters(rules)
    if not trigger.end and not deciding:
        return False
    read = _names_in(rules, trigger.if_).union(*(_names_in(rules, targets[name]) for name in deciding))
    return not read.isdisjoint(_HOW_IT_CLEARED)


def _deciding_counters(rules: Rules) -> set[str]:
    """The counters that the first `goal.rank` formula reads, or by which a lock can lose the game."""
    losing = [trigger.if_ for trigger in _on_locks(rules) if trigger.end == "lose"]
    names = {name for formula in losing for name in _names_in(rules, formula)}
    if rules.goal.rank:
        names |= rules.goal.rank[0].variables
    return names & rules.counters_by_variable.keys()


def _names_in(rules: Rules, formula: Formula | None) -> set[str]:
    """The variables of a formula, and those of the named formulas that it uses."""
    names: set[str] = set()
    unread = list(formula.variables) if formula else []
    while unread:
        name = unread.pop()
        counter = rules.counters_by_variable.get(name)
        if name not in names and counter and counter.value:
            unread += counter.value.variables
        names.add(name)
    return names
