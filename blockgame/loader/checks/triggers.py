"""Errors in counters, triggers and stages. The checks of cells and names need these, and are called here too."""

import keyword
import unicodedata
from collections.abc import Iterator

from ...config.notation import lookalike_error
from ...config.problems import KeyPath, quoted, suggestion
from ...engine.rules import cell_tables, trigger_tables, variables
from ...engine.rules.rules import Rules
from ...engine.rules.trigger_tables import Trigger
from ...language import tr
from ..layers import Stack
from .cells import cell_errors
from .names import formula_errors

_Errors = Iterator[tuple[KeyPath, str]]
_LIMITS = {
    "counters": trigger_tables.MAX_COUNTERS,
    "triggers": trigger_tables.MAX_TRIGGERS,
    "stages": trigger_tables.MAX_STAGES,
    "cells": cell_tables.MAX_KINDS,
    "boxes": cell_tables.MAX_BOXES,
    "tints": cell_tables.MAX_TINTS,
}
_NAMED_IN_FORMULAS = ("counters", "cells", "boxes")


def check_reactions(stack: Stack, rules: Rules) -> None:
    errors = list(_too_many(rules)) or list(_declared_names(rules))
    # A name that could not be read would make each use of it look like a second mistake.
    if not errors and not any(_may_lack(stack, table) for table in _NAMED_IN_FORMULAS):
        errors += [*formula_errors(rules), *cell_errors(stack, rules)]
        for name, trigger in rules.triggers.items():
            errors += _trigger(stack, rules, name, trigger)
    for path, message in errors:
        keys = tuple(part for part in path if isinstance(part, str))
        stack.error(path, message, layer=stack.origin(keys)[0])


def _may_lack(stack: Stack, table: str) -> bool:
    """Whether the table, or a whole entry of it, was dropped because of an error that is already reported."""
    return any(len(path) <= 2 and path[:1] in ((), (table,)) for path in stack.doubtful)


def _too_many(rules: Rules) -> _Errors:
    for table, limit in _LIMITS.items():
        names = list(getattr(rules, table))
        if len(names) > limit:
            yield (
                (table, names[limit]),
                tr("there are {count} {table}, past the limit of {limit}", count=len(names), table=table, limit=limit),
            )


def _declared_names(rules: Rules) -> _Errors:
    """Counters, kinds and boxes share the names that formulas use."""
    seen: dict[str, tuple[str, str]] = {}
    for table in _NAMED_IN_FORMULAS:
        for name in getattr(rules, table):
            first = seen.setdefault(name.lower(), (table, name))
            if error := _name_error(table, name, *first):
                yield (table, name), error


def _name_error(table: str, name: str, first_table: str, twin: str) -> str | None:
    variable = name.lower()
    if first_table != table:
        return tr("[{table}] has this name too, and formulas cannot tell them apart; rename one", table=first_table)
    if twin != name:
        return tr("formulas cannot tell it from {twin}; spell both alike, or rename one", twin=quoted(twin))
    if keyword.iskeyword(variable) or (table == "cells" and variable in (cell_tables.NO_KIND, cell_tables.NO_CELL)):
        return tr("this word has a meaning of its own in formulas; choose another name")
    if not variable.isidentifier() or not unicodedata.is_normalized("NFKC", variable):
        advice = lookalike_error(name) or tr("use letters, digits and _, and begin with a letter")
        return tr("a formula could not name it; {advice}", advice=advice)
    return None


def _trigger(stack: Stack, rules: Rules, name: str, trigger: Trigger) -> _Errors:
    path = ("triggers", name)
    if not trigger.on and not stack.in_doubt(*path):
        yield path, tr('the trigger has no event; add on = "start", "frame", "spawn", "lock" or "clear"')
    if trigger.stage_number and not trigger.stage and not stack.in_doubt(*path):
        yield (*path, "stage_number"), tr('there is nothing to pick from; list the stages, like stage = ["a", "b"]')
    if "deal" in trigger.on:
        yield from _deal(path, trigger)
    for target in trigger.set:
        if error := _target_error(rules, target):
            yield (*path, "set", target), error
    for stage in dict.fromkeys(trigger.stage):
        if stage not in rules.stages and not _may_lack(stack, "stages"):
            yield (
                (*path, "stage"),
                tr("there is no stage {stage}; {advice}", stage=quoted(stage), advice=suggestion(stage, rules.stages)),
            )


def _deal(path: KeyPath, trigger: Trigger) -> _Errors:
    advice = tr('a trigger on "deal" can only paint its piece; move this to a trigger on "spawn"')
    for key in (*Trigger.actions(), "set", "say", "sound"):
        if key != "paint" and getattr(trigger, key):
            yield (*path, key), advice
    if trigger.paint and trigger.paint.from_:
        yield (*path, "paint", "from"), tr('a trigger on "deal" cannot move the cells of its piece; take this out')
    if trigger.paint and trigger.paint.kind == cell_tables.NO_CELL:
        yield (*path, "paint", "kind"), tr('a trigger on "deal" cannot take cells from its piece; write another kind')


def _target_error(rules: Rules, target: str) -> str | None:
    counter = rules.counters_by_variable.get(target.lower())
    if counter and counter.value:
        return tr("{target} has a `value`, so it cannot be set; give it a `start` instead", target=quoted(target))
    if counter or target.lower() in trigger_tables.BUILT_IN_TARGETS:
        return None
    if target.lower() in variables.IN_LOCK_TRIGGERS:
        return tr("{target} cannot be set; only counters, level and score can", target=quoted(target))
    advice = suggestion(target, [*rules.counters, *trigger_tables.BUILT_IN_TARGETS])
    return tr("no counter {target} is declared under [counters]; {advice}", target=quoted(target), advice=advice)
