"""Running a ruleset's triggers when their events happen.

A trigger's actions never cause another event, so triggers cannot loop. Replays depend on the order of the work here.
"""

import math

from ..rules.formula import FormulaError, Number
from ..rules.trigger_tables import Trigger, TriggerEvent
from ..rules.variables import RANDOM
from ..rules.work import WORK_TO_LAY_A_CELL, OverBudget
from ..state import events
from ..state.counting import is_due
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.state import State
from . import attack, edits, game_over, scoring, stacking
from .misses import note_error, note_miss
from .saying import values_for
from .scope import Scope
from .staging import enter_stage

_Values = dict[str, Number]
"""The values that a trigger sets, by the counter's name in lower case."""


def react(state: State, event: TriggerEvent, lock: Lock | None = None) -> None:
    """Run the triggers for an event, in the order in which they are written. Each sees what earlier ones changed."""
    scope = Scope(state, lock, spends=True)
    may_reach_goal = False
    for name, trigger in state.current_rules.triggers_on.get(event, ()):
        if state.lock and event == "frame" and trigger.edits:  # a chain is running
            continue
        state.spend(trigger.test_cost)
        if state.ending:
            return
        counted = state.trigger_state.counts.get(name, 0) if state.traces else 0
        try:
            if not is_due(state.trigger_state, name, trigger, scope, state.edition):
                if state.traces:
                    note_miss(state, name, trigger, event, lock, counted)
                continue
            state.spend(trigger.firing_cost)
            if state.ending:
                return
            values = _fire(state, name, trigger, event, lock, scope)
        except FormulaError as error:  # such as a division by zero: the rest of this trigger is skipped
            note_error(state, name, event, error, lock)
            if trigger.edits:
                scope = Scope(state, lock, spends=True)
            continue
        except OverBudget:
            state.end(Ending.OVER_BUDGET)
            return
        sets_level_or_score = not values.keys() <= state.trigger_state.counters.keys()
        if trigger.changes_game or sets_level_or_score:
            scope = Scope(state, lock, spends=True)
        else:
            scope.forget_counters()
        if sets_level_or_score or state.edition.any_trigger_checks_goals:
            may_reach_goal = True
    if may_reach_goal and lock is None and state.current_rules.watches_progress:  # a lock judges the goals itself
        state.end(game_over.on_progress(state.current_rules, state.progress, state.frame))


def _fire(state: State, name: str, trigger: Trigger, event: TriggerEvent, lock: Lock | None, scope: Scope) -> _Values:
    """Carry out a trigger's actions, in the order of their keys. Returns what it set."""
    values, columns = _new_values(state, trigger, scope)
    amounts = {} if trigger.edits else _amounts(state, trigger, lock, values)
    edited: dict[str, int] = {}
    if state.events is not None:
        state.events.append(events.Fired(name, event, state.frame, _reasons(trigger, scope), values, edited))
    for target, value in values.items():
        _store(state, target, _in_range(state, target, value))
    if columns:
        state.remember(columns=state.memory.columns | columns)
    if trigger.edits:
        edited.update(edits.edit(state, trigger, event, lock))
        amounts = _amounts(state, trigger, lock, {})
    _act(state, trigger, lock, amounts)
    return values


def _new_values(state: State, trigger: Trigger, scope: Scope) -> tuple[_Values, dict[str, tuple[Number, ...]]]:
    """Evaluate a trigger's `set`. Returns the values of plain counters, and those of counters with `per = "column"`."""
    values = {}
    columns = {}
    for written, formula in trigger.set.items():
        target = written.lower()
        if target in state.memory.columns:
            places = scope.reader.places
            floor = places.values_at(formula, places.layout.rows[0] & places.layout.inside)
            columns[target] = tuple(floor[x, 0] for x in range(state.board.width))
        else:
            values[target] = formula.evaluate(scope)
    return values, columns


def _amounts(state: State, trigger: Trigger, lock: Lock | None, values: _Values) -> dict[str, int]:
    """Evaluate keys such as `garbage` and `send` to whole numbers. They see the `values` that are about to be set."""
    if not trigger.needs_amounts:
        return {}
    scope = Scope(state, lock, spends=True)
    scope.update({target: _in_range(state, target, value) for target, value in values.items()})
    return {key: max(0, math.floor(formula.evaluate(scope))) for key, formula in trigger.amounts.items()}


def _reasons(trigger: Trigger, scope: Scope) -> _Values:
    """The variables that a trigger's condition looked at."""
    names = sorted(trigger.if_.variables - {RANDOM}) if trigger.if_ else []
    return {name: scope[name] for name in names if name in scope}


def _act(state: State, trigger: Trigger, lock: Lock | None, amounts: dict[str, int]) -> None:
    if amounts:
        _move_garbage(state, lock, amounts)
    if trigger.stage:
        enter_stage(state, _stage_to_enter(state, trigger.stage, amounts.get("stage_number")))
    if trigger.say and state.events is not None:
        state.events.append(events.TriggerSaid(trigger.say, values_for(trigger.say, state, lock)))
    if trigger.end and not state.ending:
        state.trigger_state.end_message = trigger.say
        state.end_values = values_for(trigger.say, state, lock)
        state.end(Ending.GOAL if trigger.end == "win" else Ending.RULE)


def _stage_to_enter(state: State, stages: tuple[str, ...], number: int | None) -> str:
    if number is not None:
        return stages[min(number, len(stages) - 1)]
    return state.trigger_state.dice.pick(stages) if len(stages) > 1 else stages[0]


def _move_garbage(state: State, lock: Lock | None, amounts: dict[str, int]) -> None:
    board = state.board
    hole = min(amounts["hole"], board.width - 1) if "hole" in amounts else None
    rising = amounts.get("garbage", 0)
    state.spend(min(rising, board.ceiling) * board.width * WORK_TO_LAY_A_CELL)
    stacking.rise(state, rising, hole)
    attack.receive(state, amounts.get("receive", 0), fuse=amounts.get("fuse"), hole=hole)
    if amounts.get("send"):
        state.spend(len(state.garbage_queue.attacks) + state.current_rules.attack.cancel_cost)
        attack.send(state, amounts["send"], lock)


def _in_range(state: State, target: str, value: Number) -> Number:
    if target in state.trigger_state.counters:
        return value
    highest = state.current_rules.levels.max if target == "level" else state.current_rules.scoring.max
    return max(0, min(math.floor(value), highest))


def _store(state: State, target: str, value: Number) -> None:
    if target in state.trigger_state.counters:
        is_new = value != state.trigger_state.counters[target]
        state.trigger_state.counters[target] = value
        if is_new and target in state.current_rules.curve_counters:
            state.spend(state.current_rules.level_cost)
            state.update_speed()
    elif target == "score":
        scoring.set_score(state, int(value))
    elif value != state.progress.level:
        if value > state.progress.level and state.events is not None:
            state.events.append(events.LevelRose(int(value)))
        state.progress.level = int(value)
        state.spend(state.current_rules.level_cost)
        state.update_speed()
