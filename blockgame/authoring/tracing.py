"""Saying why a trigger fired, or why it did not."""

from ..engine.rules.formula import Number
from ..engine.rules.rules import Rules
from ..engine.state.events import Fired, NotFired
from ..language import ruleset_text, tr
from ..loader.formulas import explain

_DECIMALS = 4


def plain_number(value: Number) -> int | float:
    """Convert an exact number to an int or a float, for JSON or for display."""
    return value.numerator if value.denominator == 1 else float(value)


def explained(event: Fired | NotFired, rules: Rules) -> str:
    """Describe a trigger's answer to an event in one line."""
    what = _why_it_fired(event, rules) if isinstance(event, Fired) else why_it_did_not(event, rules)
    return f"{tr('frame {frame}', frame=event.frame)}, {event.moment}: {what}"


def as_data(event: Fired | NotFired, rules: Rules) -> dict[str, object]:
    """An entry of a trace, for JSON."""
    data: dict[str, object] = {"frame": event.frame, "on": event.moment, "trigger": event.trigger}
    data |= {"fired": isinstance(event, Fired), "values": {name: plain_number(n) for name, n in event.reasons.items()}}
    if isinstance(event, NotFired):
        data |= {"error": explain(event.error)} if event.error else {"failed": event.part or "every"}
    return data | {"text": explained(event, rules)}


def why_it_did_not(missed: NotFired, rules: Rules) -> str:
    name = missed.trigger
    part = f"{missed.part} ({_listed(missed.reasons)})" if missed.reasons else missed.part
    if missed.error:
        cause = "; ".join(filter(None, [explain(missed.error), part]))
        return tr("{name} was skipped, as a formula has no value: {cause}", name=name, cause=cause)
    if part:
        return tr("{name} did not fire, as this is false: {part}", name=name, part=part)
    every = rules.triggers[name].every
    period = every.text if every else ""
    return tr(
        "{name} did not fire, as the count is {count} of {period}", name=name, count=missed.counted, period=period
    )


def _why_it_fired(fired: Fired, rules: Rules) -> str:
    """Describe a trigger's firing in a line: "count, as lines == 2 (lines = 2): doubles = 1"."""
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
        deeds.append(f'say = "{ruleset_text(trigger.say, rules.translations)}"')
    if trigger.sound:
        deeds.append(f"sound {trigger.sound.written}")
    if trigger.end:
        deeds.append(trigger.end)
    because = tr(", as {causes}", causes=tr(" and ").join(causes)) if causes else ""
    done = "; ".join(deeds) or tr("nothing")
    return f"{fired.trigger}{because}: {done}"


def _places(count: int) -> str:
    return tr("1 place") if count == 1 else tr("{count} places", count=count)


def _listed(values: dict[str, Number]) -> str:
    return ", ".join(f"{name} = {round(plain_number(value), _DECIMALS)}" for name, value in values.items())
