"""Whether a trigger fires at an event: its `if`, and the count for its `every`."""

from ..rules.editions import Edition
from ..rules.formula import Formula, Number, Variables
from ..rules.trigger_tables import Trigger
from ..rules.variables import RANDOM
from .randomizer import Painter
from .trigger_state import TriggerState


def is_due(memory: TriggerState | Painter, name: str, trigger: Trigger, scope: Variables, edition: Edition) -> bool:
    if trigger.if_ and not trigger.if_.evaluate(scope):
        return False
    if trigger.every is None:
        return True
    period = _period(memory.drawn_periods, name, trigger.every, scope, edition)
    memory.counts[name] = memory.counts.get(name, 0) + 1
    if memory.counts[name] < period:
        return False
    memory.counts[name] = 0
    memory.drawn_periods.pop(name, None)
    return True


def _period(drawn: dict[str, Number], name: str, every: Formula, scope: Variables, edition: Edition) -> Number:
    """How many events a trigger waits for. A random number is drawn once, or low draws would cut the wait short."""
    if RANDOM not in every.variables or not edition.keeps_random_period:
        return every.evaluate(scope)
    if name not in drawn:
        drawn[name] = every.evaluate(scope)
    return drawn[name]
