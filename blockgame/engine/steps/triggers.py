"""Running a ruleset's triggers. No action raises an event, so there are no loops. Replays depend on this order."""

import math
from typing import NamedTuple

from ..rules.formula import Formula, FormulaError, Number
from ..rules.trigger_tables import Trigger, TriggerEvent
from ..rules.variables import RANDOM
from ..state import events
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.randomizer import Queue
from ..state.state import State
from . import attack, game_over, scoring, stacking
from .scope import Scope


class _Amounts(NamedTuple):
    garbage: int = 0
    receive: int = 0
    fuse: int | None = None


_NO_AMOUNTS = _Amounts()


def react(state: State, moment: TriggerEvent, lock: Lock | None = None) -> None:
    """Each trigger sees the work of those before it."""
    scope = Scope(state, lock)
    any_fired = False
    for name, trigger in state.current_rules.triggers_on.get(moment, ()):
        if state.ending:
            return
        try:
            if not _is_due(state, name, trigger, scope):
                continue
            values = {target.lower(): formula.evaluate(scope) for target, formula in trigger.set.items()}
            amounts = _amounts(state, trigger, lock, values)
        except FormulaError:  # a formula without a value skips its trigger
            continue
        if state.events is not None:
            state.events.append(events.Fired(name, moment, state.frame, _reasons(trigger, scope), values))
        _act(state, trigger, values, amounts)
        if amounts is _NO_AMOUNTS and not trigger.stage and values.keys() <= state.trigger_state.counters.keys():
            scope.forget_counters()
        else:
            scope = Scope(state, lock)
        any_fired = True
    if any_fired and lock is None and state.current_rules.watches_progress:  # a lock judges the goals itself
        state.end(game_over.on_progress(state.current_rules, state.progress, state.frame))


def _is_due(state: State, name: str, trigger: Trigger, scope: Scope) -> bool:
    if trigger.if_ and not trigger.if_.evaluate(scope):
        return False
    if trigger.every is None:
        return True
    wanted = trigger.every.evaluate(scope)
    count = state.trigger_state.counts.get(name, 0) + 1
    state.trigger_state.counts[name] = count if count < wanted else 0
    return count >= wanted


def _amounts(state: State, trigger: Trigger, lock: Lock | None, values: dict[str, Number]) -> _Amounts:
    """They see the values that the same trigger sets, which are stored only if these have values too."""
    if not trigger.garbage and not trigger.receive:
        return _NO_AMOUNTS
    scope = Scope(state, lock)
    scope.update({target: _in_range(state, target, value) for target, value in values.items()})

    def whole(formula: Formula) -> int:
        return max(0, math.floor(formula.evaluate(scope)))

    return _Amounts(
        garbage=whole(trigger.garbage) if trigger.garbage else 0,
        receive=whole(trigger.receive) if trigger.receive else 0,
        fuse=whole(trigger.fuse) if trigger.fuse else None,
    )


def _reasons(trigger: Trigger, scope: Scope) -> dict[str, Number]:
    """The variables that its condition looked at."""
    names = sorted(trigger.if_.variables - {RANDOM}) if trigger.if_ else []
    return {name: scope[name] for name in names if name in scope}


def _act(state: State, trigger: Trigger, values: dict[str, Number], amounts: _Amounts) -> None:
    for target, value in values.items():
        _store(state, target, _in_range(state, target, value))
    if amounts is not _NO_AMOUNTS:
        stacking.rise(state, amounts.garbage)
        attack.receive(state, amounts.receive, amounts.fuse)
    if len(trigger.stage) > 1:
        _enter_stage(state, state.trigger_state.dice.pick(trigger.stage))
    elif trigger.stage:
        _enter_stage(state, trigger.stage[0])
    if trigger.say and state.events is not None:
        state.events.append(events.Said(trigger.say))
    if trigger.end and not state.ending:
        state.trigger_state.end_message = trigger.say
        state.end(Ending.GOAL if trigger.end == "win" else Ending.RULE)


def _in_range(state: State, target: str, value: Number) -> Number:
    if target in state.trigger_state.counters:
        return value
    highest = state.current_rules.levels.max if target == "level" else state.current_rules.scoring.max
    return max(0, min(math.floor(value), highest))


def _store(state: State, target: str, value: Number) -> None:
    if target in state.trigger_state.counters:
        state.trigger_state.counters[target] = value
    elif target == "score":
        scoring.set_score(state, int(value))
    elif value != state.progress.level:
        if value > state.progress.level and state.events is not None:
            state.events.append(events.LevelRose(int(value)))
        state.progress.level = int(value)
        state.update_speed()


def _enter_stage(state: State, name: str) -> None:
    before = state.current_rules.randomizer
    stage = state.loaded_rules.stages[name]
    state.stage = name
    state.update_rules()
    if stage.randomizer or state.current_rules.randomizer != before:
        # Not from the old queue's dice: how far those have gone depends on who has looked at the previews.
        state.deals += 1
        state.queue = Queue.seeded(state.seed, state.deals)
        if state.current_rules.match:
            state.queue.paint_ahead(state.current_rules, state.progress.level)
    if stage.board and stage.board.start:
        stacking.lay(state, stage.board.start)
