"""Running a ruleset's triggers when their events come.

No action raises an event, so there are no loops. Replays depend on the order in which things are done here.
"""

import math

from ..rules import editions
from ..rules.formula import Formula, FormulaError, Number
from ..rules.trigger_tables import Trigger, TriggerEvent
from ..rules.variables import RANDOM
from ..rules.work import WORK_TO_LAY_A_CELL
from ..state import events
from ..state.endings import Ending
from ..state.lock import Lock
from ..state.randomizer import Queue
from ..state.state import State
from . import attack, game_over, scoring, stacking
from .scope import Scope

_Values = dict[str, Number]
"""What a trigger sets, by the name in small letters."""


def react(state: State, event: TriggerEvent, lock: Lock | None = None) -> None:
    """Run the triggers that answer an event. Each sees the work of those before it."""
    scope = Scope(state, lock, spends=True)
    may_reach_goal = False
    for name, trigger in state.current_rules.triggers_on.get(event, ()):
        state.spend(trigger.test_cost)
        if state.ending:
            return
        try:
            if not _is_due(state, name, trigger, scope):
                continue
            state.spend(trigger.firing_cost)
            if state.ending:
                return
            values = {target.lower(): formula.evaluate(scope) for target, formula in trigger.set.items()}
            amounts = _amounts(state, trigger, lock, values)
        except FormulaError:  # a formula without a value skips its trigger
            continue
        if state.events is not None:
            state.events.append(events.Fired(name, event, state.frame, _reasons(trigger, scope), values))
        _act(state, trigger, lock, values, amounts)
        sets_level_or_score = not values.keys() <= state.trigger_state.counters.keys()
        if trigger.changes_game or sets_level_or_score:
            scope = Scope(state, lock, spends=True)
        else:
            scope.forget_counters()
        if sets_level_or_score or state.edition < editions.THIRD:
            may_reach_goal = True
    if may_reach_goal and lock is None and state.current_rules.watches_progress:  # a lock judges the goals itself
        state.end(game_over.on_progress(state.current_rules, state.progress, state.frame))


def _is_due(state: State, name: str, trigger: Trigger, scope: Scope) -> bool:
    if trigger.if_ and not trigger.if_.evaluate(scope):
        return False
    if trigger.every is None:
        return True
    memory = state.trigger_state
    period = _period(state, name, trigger.every, scope)
    memory.counts[name] = memory.counts.get(name, 0) + 1
    if memory.counts[name] < period:
        return False
    memory.counts[name] = 0
    memory.drawn_periods.pop(name, None)
    return True


def _period(state: State, name: str, every: Formula, scope: Scope) -> Number:
    """The count at which a trigger fires. If a random one were drawn at each event, low draws would cut it short."""
    if RANDOM not in every.variables or state.edition < editions.THIRD:
        return every.evaluate(scope)
    drawn = state.trigger_state.drawn_periods
    if name not in drawn:
        drawn[name] = every.evaluate(scope)
    return drawn[name]


def _amounts(state: State, trigger: Trigger, lock: Lock | None, values: _Values) -> dict[str, int]:
    """The whole numbers of a trigger's actions, by key. They see the `values` that it is about to set."""
    if not trigger.amounts or not _has_garbage(trigger):
        return {}
    scope = Scope(state, lock, spends=True)
    scope.update({target: _in_range(state, target, value) for target, value in values.items()})
    return {key: max(0, math.floor(formula.evaluate(scope))) for key, formula in trigger.amounts.items()}


def _has_garbage(trigger: Trigger) -> bool:
    """A `fuse` or a `hole` alone has nothing to act on, and is not worked out."""
    return bool(trigger.garbage or trigger.receive or trigger.send)


def _reasons(trigger: Trigger, scope: Scope) -> _Values:
    """The variables that a trigger's condition looked at."""
    names = sorted(trigger.if_.variables - {RANDOM}) if trigger.if_ else []
    return {name: scope[name] for name in names if name in scope}


def _act(state: State, trigger: Trigger, lock: Lock | None, values: _Values, amounts: dict[str, int]) -> None:
    for target, value in values.items():
        _store(state, target, _in_range(state, target, value))
    if amounts:
        _move_garbage(state, lock, amounts)
    if len(trigger.stage) > 1:
        _enter_stage(state, state.trigger_state.dice.pick(trigger.stage))
    elif trigger.stage:
        _enter_stage(state, trigger.stage[0])
    if trigger.say and state.events is not None:
        state.events.append(events.Said(trigger.say))
    if trigger.end and not state.ending:
        state.trigger_state.end_message = trigger.say
        state.end(Ending.GOAL if trigger.end == "win" else Ending.RULE)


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
        state.trigger_state.counters[target] = value
    elif target == "score":
        scoring.set_score(state, int(value))
    elif value != state.progress.level:
        if value > state.progress.level and state.events is not None:
            state.events.append(events.LevelRose(int(value)))
        state.progress.level = int(value)
        state.spend(state.current_rules.level_cost)
        state.update_speed()


def _enter_stage(state: State, name: str) -> None:
    before = state.current_rules.randomizer
    stage = state.loaded_rules.stages[name]
    state.stage = name
    state.update_rules()
    state.spend(state.current_rules.level_cost)
    if stage.randomizer or state.current_rules.randomizer != before:
        # Not from the old queue's dice: how far those have gone depends on who has looked at the previews.
        state.spend(state.current_rules.deal_cost)
        state.deals += 1
        state.queue = Queue.seeded(state.seed, state.deals)
        if state.current_rules.match:
            state.queue.paint_ahead(state.current_rules, state.progress.level)
    if stage.board and stage.board.start:
        state.spend(stage.board.start.count * WORK_TO_LAY_A_CELL)
        stacking.lay(state, stage.board.start)
