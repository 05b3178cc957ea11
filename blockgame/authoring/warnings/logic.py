"""Warnings about logic: conditions that can never hold, and formulas and texts that do not mean what they seem to."""

import ast
from collections.abc import Iterator

from ... import paths
from ...config.problems import KeyPath, quoted, suggestion
from ...engine.rules import variables
from ...engine.rules.declare import formulas_in
from ...engine.rules.formula import PLACE_FUNCTIONS, Formula
from ...engine.rules.rules import Rules
from ...engine.rules.trigger_tables import Trigger
from ...engine.steps.saying import names_in
from ...language import tr
from ...loader.build import Loaded
from ...loader.forms import MAX_BOX
from ...loader.layers import Layer, Stack
from ...loader.spec import WarningName
from .kicks import Warnings
from .ranges import FLAG, NOT_NEGATIVE, Range, range_of

_FLAGS = ("active", "won", "back_to_back", "perfect", "faults")
_Findings = Iterator[tuple[WarningName, KeyPath, str]]


def logic_warnings(loaded: Loaded, rules: Rules) -> Warnings:
    if loaded.errors:  # the trigger that sets a counter may be one of the errors
        return
    stack = loaded.stack
    for warning, path, message in (*_of_triggers(stack, rules), *_misleading_calls(rules)):
        layer, _ = stack.origin(tuple(part for part in path if isinstance(part, str)))
        # A bundled file serves many games, and may have a trigger that only some of them need.
        if stack.named == [layer] or not (layer.path and paths.is_bundled(layer.path)):
            yield warning, (layer, path), message


def _of_triggers(stack: Stack, rules: Rules) -> _Findings:
    targets = {target.lower() for trigger in rules.triggers.values() for target in trigger.set}
    unset = {name: Range(start, start) for name, start in rules.starting_counters.items() if name not in targets}
    for name, trigger in rules.triggers.items():
        path = ("triggers", name)
        layer, _ = stack.origin((*path, "if"))
        if trigger.if_ and (message := _never_true(trigger.if_, _ranges(rules, trigger, layer), unset)):
            yield "never-true", (*path, "if"), message
        if message := _unknown_name(trigger, rules):
            yield "unknown-name", (*path, "say"), message
        for target in trigger.set:
            written = stack.origin((*path, "set", target))[0].source.data.get("triggers", {}).get(name, {})
            if isinstance(text := written.get("set", {}).get(target), str) and text.strip().startswith("+"):
                amount = text.strip("+ ")
                message = tr('this sets it to {amount}; to add, write "{name} + {amount}"', name=target, amount=amount)
                yield "misleading", (*path, "set", target), message


def _ranges(rules: Rules, trigger: Trigger, layer: Layer) -> dict[str, Range]:
    """The values that the built-in variables can have when a trigger is asked."""
    ranges = dict.fromkeys(variables.IN_LOCK_TRIGGERS, NOT_NEGATIVE) | dict.fromkeys(_FLAGS, FLAG)
    ranges |= {"level": Range(0, rules.levels.max), "spin": Range(0, 2), "stack": Range(0, rules.board.ceiling)}
    if not (rules.match or rules.sees_board or rules.stages or rules.board.start or rules.collapse != "rows"):
        tallest = max((shape.height for piece in rules.pieces for shape in piece.states), default=0)
        is_on_clear = set(trigger.on) == {"clear"}
        ranges["lines"] = Range(int(is_on_clear), MAX_BOX if layer.header.kind == "mode" else tallest)
    elif set(trigger.on) == {"clear"} and not rules.board.clears:
        ranges["lines"] = Range(1)
    return {name: values for name, values in ranges.items() if not rules.has_name(name)}


def _never_true(condition: Formula, built_in: dict[str, Range], unset: dict[str, Range]) -> str | None:
    known = built_in | unset
    if not range_of(condition, known).is_zero:
        return None
    # The names that are to blame are those without whose range the condition could hold.
    for name in sorted(condition.own_variables & known.keys()):
        if not range_of(condition, {other: values for other, values in known.items() if other != name}).is_zero:
            return tr(
                "this is never true, so the trigger never fires; {why}", why=_why(name, known[name], name in unset)
            )
    return tr("this is never true, so the trigger never fires")


def _why(name: str, values: Range, is_unset: bool) -> str:
    low, high = (f"{float(end):g}" for end in values)
    if is_unset:
        return tr("no trigger sets {name}, so it stays {value}", name=quoted(name), value=low)
    if high == "inf":
        return tr("{name} is at least {low} here", name=quoted(name), low=low)
    if name == "lines":
        return tr(
            '"lines" is what one piece cleared, from {low} to {high} here; "total_lines" counts all', low=low, high=high
        )
    return tr("{name} is from {low} to {high} here", name=quoted(name), low=low, high=high)


def _unknown_name(trigger: Trigger, rules: Rules) -> str | None:
    has_lock = set(trigger.on) <= {"land", "round", "lock", "clear"}
    built_in = variables.IN_LOCK_TRIGGERS if has_lock else variables.IN_GAME
    known = [*rules.counters_by_variable, *(name for name in built_in if not name.endswith("()"))]
    for name in names_in(trigger.say):
        if name.lower() not in known:
            advice = suggestion(name, known)
            return tr("{name} has no value here, so it is shown as it is; {advice}", name=f"{{{name}}}", advice=advice)
    return None


def _misleading_calls(rules: Rules) -> _Findings:
    for found in formulas_in(rules) if rules.sees_board else ():
        nodes = ast.walk(found.formula.tree) if found.formula.inner else ()
        if message := next(filter(None, map(_misleading_call, nodes)), None):
            yield "misleading", found.path, message


def _misleading_call(node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Name(outer), [*_, ast.Call(ast.Name("gone"))]) if outer in PLACE_FUNCTIONS:
            return tr(
                "gone(…) is one number for the whole board; for the cells beside those that went, "
                'write near(went) in a trigger on "round"'
            )
        case ast.Call(ast.Name("around"), [ast.Constant(int(width)), ast.Constant(int(height)), _]):
            if width and height and not width & height & 1:
                return tr(
                    "the box is centred on the cell, so it is {width}×{height}; write that, "
                    "or add up at(dx, dy, F) for each cell",
                    width=width | 1,
                    height=height | 1,
                )
    return None
