"""Saying which trigger fired, and why."""

from ..engine.rules.formula import Number
from ..engine.rules.rules import Rules
from ..engine.state.events import Fired
from ..language import ruleset_text, tr

_DECIMALS = 4


def plain_number(value: Number) -> int | float:
    """Convert an exact number to an int or a float, for JSON or for display."""
    return value.numerator if value.denominator == 1 else float(value)


def explained(fired: Fired, rules: Rules) -> str:
    """Describe a trigger's firing in a line: "frame 60, clear: count, as lines == 2 (lines = 2): doubles = 1"."""
    trigger = rules.triggers[fired.trigger]
    causes = []
    if trigger.if_:
        causes.append(f"{trigger.if_.text} ({_listed(fired.reasons)})" if fired.reasons else trigger.if_.text)
    if trigger.every:
        causes.append(tr("the count reached {count}", count=trigger.every.text))
    deeds = [_listed(fired.values)] if fired.values else []
    deeds += [f"{key} {_places(count)}" for key, count in fired.edited.items()]
    deeds += [f"{key} {formula.text}" for key, formula in trigger.amounts.items()]
    if trigger.stage:
        deeds.append(f"stage {' or '.join(trigger.stage)}")
    if trigger.say:
        deeds.append(tr("says “{words}”", words=ruleset_text(trigger.say, rules.translations)))
    if trigger.end:
        deeds.append(trigger.end)
    because = tr(", as {causes}", causes=tr(" and ").join(causes)) if causes else ""
    frame = tr("frame {frame}", frame=fired.frame)
    done = "; ".join(deeds) or tr("nothing")
    return f"{frame}, {fired.moment}: {fired.trigger}{because}: {done}"


def _places(count: int) -> str:
    return tr("1 place") if count == 1 else tr("{count} places", count=count)


def _listed(values: dict[str, Number]) -> str:
    return ", ".join(f"{name} = {round(plain_number(value), _DECIMALS)}" for name, value in values.items())
