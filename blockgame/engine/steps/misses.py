"""Reporting why a trigger did not fire. Nothing here changes the game, or counts against its budget."""

import ast

from ..rules.formula import Formula, FormulaError, Number
from ..rules.trigger_tables import Trigger, TriggerEvent
from ..rules.variables import RANDOM
from ..state import events
from ..state.lock import Lock
from ..state.state import State
from .scope import Scope


def note_error(state: State, name: str, event: TriggerEvent, error: FormulaError, lock: Lock | None = None) -> None:
    """Report that a trigger was skipped, with the formula that has no value, if asking again finds it."""
    if state.events is None or state.ending:
        return
    scope = Scope(state, lock)
    asked = {} if event == "deal" else state.loaded_rules.triggers[name].formulas  # a deal has a scope of its own
    formulas = (formula for path, formula in asked.items() if path[0] in ("if", "set"))
    failed = next((one for one in formulas if RANDOM not in one.variables and scope.shown(one) is None), None)
    part, values = (failed.text, _values_read(failed, scope)) if failed else ("", {})
    state.events.append(events.NotFired(name, event, state.frame, part, values, error=error.with_traceback(None)))


def note_miss(state: State, name: str, trigger: Trigger, event: TriggerEvent, lock: Lock | None, before: int) -> None:
    """Report that a trigger was not due. `before` is its count towards `every` before this event."""
    if state.events is None:
        return
    counted = state.trigger_state.counts.get(name, 0)
    if counted != before or trigger.if_ is None:
        state.events.append(events.NotFired(name, event, state.frame, counted=counted))
    elif RANDOM in trigger.if_.variables:  # asking again would draw more random numbers
        state.events.append(events.NotFired(name, event, state.frame, trigger.if_.text))
    else:
        scope = Scope(state, lock)
        part = _failed_part(trigger.if_, scope)
        state.events.append(events.NotFired(name, event, state.frame, part.text, _values_read(part, scope)))


def _failed_part(condition: Formula, scope: Scope) -> Formula:
    """Of `a and b and c`, the first that is 0. Any other condition is returned whole."""
    match condition.tree:
        case ast.BoolOp(op=ast.And(), values=nodes):
            failed = next((part for part in map(condition.part, nodes) if not scope.shown(part)), None)
            return _failed_part(failed, scope) if failed else condition
    return condition


def _values_read(part: Formula, scope: Scope) -> dict[str, Number]:
    """The values of a formula's variables, and of its calls that read the board, such as `count(gem)`."""
    values = {}
    nodes = [part.tree]
    while nodes:
        node = nodes.pop()
        is_call = isinstance(node, ast.Call) and f"{ast.unparse(node.func)}()" in part.variables
        if is_call or (isinstance(node, ast.Name) and node.id in part.own_variables):
            piece = part.part(node)
            if (value := scope.shown(piece)) is not None:
                values[piece.text] = value
        else:
            nodes += reversed([child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)])
    return values
