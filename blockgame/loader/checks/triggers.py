"""Errors in counters, triggers and stages, and in the formulas that may name counters."""

import graphlib
import keyword
import unicodedata
from collections.abc import Collection, Iterator

from ...config.notation import lookalike_fault
from ...config.problems import KeyPath, quoted, suggestion
from ...config.schema import keys_of
from ...engine.rules import trigger_tables, variables
from ...engine.rules.curve import Points
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...engine.rules.trigger_tables import Trigger
from ...language import tr
from ..formulas import name_fault
from ..layers import Stack

_Faults = Iterator[tuple[KeyPath, str]]
_LIMITS = {
    "counters": trigger_tables.MAX_COUNTERS,
    "triggers": trigger_tables.MAX_TRIGGERS,
    "stages": trigger_tables.MAX_STAGES,
}
_LOCK_EVENTS = ("lock", "clear")


def check_reactions(stack: Stack, rules: Rules) -> None:
    faults = list(_too_many(rules)) or list(_counter_names(rules))
    # A counter that could not be read would make each use of it look like a second mistake.
    if not faults and not _may_lack(stack, "counters"):
        faults += [*_cycles(rules), *_formulas(rules)]
        for name, trigger in rules.triggers.items():
            faults += _trigger(stack, rules, name, trigger)
    for path, message in faults:
        keys = tuple(part for part in path if isinstance(part, str))
        stack.error(path, message, layer=stack.origin(keys)[0])


def _may_lack(stack: Stack, table: str) -> bool:
    """Whether a fault already reported has cost the table, or a whole entry of it."""
    return any(len(path) <= 2 and path[:1] in ((), (table,)) for path in stack.doubtful)


def _too_many(rules: Rules) -> _Faults:
    for table, limit in _LIMITS.items():
        names = list(getattr(rules, table))
        if len(names) > limit:
            yield (
                (table, names[limit]),
                tr("there are {count} {table}, past the limit of {limit}", count=len(names), table=table, limit=limit),
            )


def _counter_names(rules: Rules) -> _Faults:
    seen: dict[str, str] = {}
    for name in rules.counters:
        variable = name.lower()
        twin = seen.setdefault(variable, name)
        is_plain = variable.isidentifier() and unicodedata.is_normalized("NFKC", variable)
        if twin != name:
            yield (
                ("counters", name),
                tr("formulas cannot tell it from {twin}; spell both alike, or rename one", twin=quoted(twin)),
            )
        elif keyword.iskeyword(variable):
            yield ("counters", name), tr("this word has a meaning of its own in formulas; choose another name")
        elif not is_plain:
            advice = lookalike_fault(name) or tr("use letters, digits and _, and begin with a letter")
            yield ("counters", name), tr("a formula could not name it; {advice}", advice=advice)


def _cycles(rules: Rules) -> _Faults:
    written = {name.lower(): name for name in rules.counters}
    uses = {name: counter.value.variables for name, counter in rules.counters_by_variable.items() if counter.value}
    try:
        graphlib.TopologicalSorter({name: sorted(used) for name, used in uses.items()}).prepare()
    except graphlib.CycleError as error:
        circle = [written[name] for name in reversed(error.args[1])]
        message = tr(
            "the values depend on one another in a circle: {circle}; set one from a trigger", circle=" → ".join(circle)
        )
        yield ("counters", circle[0], "value"), message


def _formulas(rules: Rules) -> _Faults:
    """The faults of all formulas but those of triggers."""
    for name, counter in rules.counters.items():
        for key, formula in (("value", counter.value), ("of", counter.of)):
            if formula:
                yield from _names(rules, ("counters", name, key), formula, variables.IN_GAME)
    for key, formulas in (("rank", rules.goal.rank), ("medals", rules.goal.medals)):
        for index, formula in enumerate(formulas):
            yield from _names(rules, ("goal", key, index), formula, variables.IN_GAME)
    for table in ("scoring", "attack"):
        yield from _table_formulas(rules, table)


def _table_formulas(rules: Rules, table: str) -> _Faults:
    section = getattr(rules, table)
    for key, declared in keys_of(type(section)).items():
        match getattr(section, key):
            case Points(entries=(formula,)) | (Formula() as formula):
                yield from _names(rules, (table, key), formula, declared.key.variables)
            case Points(entries=formulas):
                for index, formula in enumerate(formulas):
                    yield from _names(rules, (table, key, index), formula, declared.key.variables)


def _names(rules: Rules, path: KeyPath, formula: Formula, built_in: Collection[str]) -> _Faults:
    known = [*rules.counters_by_variable, *built_in]
    unknown = sorted(formula.variables.difference(known))
    if unknown and unknown[0] == variables.RANDOM:
        yield path, tr("only triggers can use random; let one set a counter to it")
    elif unknown and unknown[0] in variables.IN_LOCK_TRIGGERS:
        advice = (
            tr('"total_lines" counts them all') if unknown[0] == "lines" else tr("let one of those set a counter to it")
        )
        yield (
            path,
            tr(
                '{name} is known only to triggers on "lock" or "clear"; {advice}',
                name=quoted(formula.as_typed(unknown[0])),
                advice=advice,
            ),
        )
    elif fault := name_fault(formula, known):
        yield path, fault


def _trigger(stack: Stack, rules: Rules, name: str, trigger: Trigger) -> _Faults:
    place = ("triggers", name)
    if not trigger.on and not stack.in_doubt(*place):
        yield place, tr('the trigger has no event; add on = "start", "frame", "spawn", "lock" or "clear"')
    at_lock = all(event in _LOCK_EVENTS for event in trigger.on)
    built_in = variables.IN_LOCK_TRIGGERS if at_lock else variables.IN_TRIGGERS
    for path, formula in trigger.formulas.items():
        yield from _names(rules, (*place, *path), formula, built_in)
    for target in trigger.set:
        if fault := _target_fault(rules, target):
            yield (*place, "set", target), fault
    for stage in dict.fromkeys(trigger.stage):
        if stage not in rules.stages and not _may_lack(stack, "stages"):
            yield (
                (*place, "stage"),
                tr("there is no stage {stage}; {advice}", stage=quoted(stage), advice=suggestion(stage, rules.stages)),
            )


def _target_fault(rules: Rules, target: str) -> str | None:
    counter = rules.counters_by_variable.get(target.lower())
    if counter and counter.value:
        return tr("{target} has a `value`, so it cannot be set; give it a `start` instead", target=quoted(target))
    if counter or target.lower() in trigger_tables.BUILT_IN_TARGETS:
        return None
    if target.lower() in variables.IN_LOCK_TRIGGERS:
        return tr("{target} cannot be set; only counters, level and score can", target=quoted(target))
    advice = suggestion(target, [*rules.counters, *trigger_tables.BUILT_IN_TARGETS])
    return tr("no counter {target} is declared under [counters]; {advice}", target=quoted(target), advice=advice)
