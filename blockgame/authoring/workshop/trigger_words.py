"""A trigger in words, as *when*, *if* and *then*; and the conditions and actions that the workshop offers."""

import re
from typing import NamedTuple

from ...config.toml_text import value_text
from ...engine.rules.formula import Formula
from ...engine.rules.rules import Rules
from ...engine.rules.trigger_tables import Trigger
from ...language import later, tr
from ...loader.checks.names import trigger_variables
from ...loader.write import changed_keys

_EVENTS = {
    "clear": later("lines are cleared"),
    "lock": later("a piece locks"),
    "spawn": later("a new piece enters"),
    "frame": later("a frame passes"),
    "start": later("the game starts"),
    "top_out": later("the stack tops out"),
    "land": later("a piece lands, before anything clears"),
    "button_1": later("the game's first button is pressed"),
    "button_2": later("the game's second button is pressed"),
    "deal": later("a piece joins the queue"),
}
_CONDITIONS = {
    "lines >= 2": later("Two lines or more"),
    "lines == 1": later("Only one line"),
    "lines == 0": later("Nothing was cleared"),
    "combo >= 2": later("A combo is running"),
    "spin": later("It was a spin"),
    "perfect": later("The board is left empty"),
    "stack >= 12": later("The stack is high"),
    "level >= 5": later("From a level on"),
    "total_lines >= 20": later("After so many lines"),
    "seconds >= 60": later("After so many seconds"),
    "random(1, 100) <= 30": later("By chance"),
}
_ACTIONS = {
    "garbage": later("raise garbage rows: {value}"),
    "receive": later("queue garbage rows: {value}"),
    "send": later("send an attack of {value}"),
    "remove": later("remove the cells where {value}"),
    "stage": later("enter the stage {value}"),
    "say": later("say “{value}”"),
    "sound": later("play the sound {value}"),
}
_ENDS = {"win": later("win the game"), "lose": later("lose the game")}


class Action(NamedTuple):
    """One thing that a trigger does."""

    key: tuple[str, ...]
    """Its key in the trigger, such as ("garbage",) or ("set", "score")."""
    value: object


def event_text(event: str) -> str:
    return tr(_EVENTS[event])


def every_text(rules: Rules, trigger: Trigger) -> str:
    every = trigger.every
    if every is None:
        return tr("every time")
    if trigger.on == ("frame",) and every.constant is not None:
        seconds = f"{float(every.constant / rules.timing.fps):.4g}"
        return tr("once in {count} frames, which is {seconds} s", count=every.text, seconds=seconds)
    return tr("once in {count} times", count=every.text)


def actions_of(trigger: Trigger) -> list[Action]:
    """List a trigger's actions, in the order in which they run."""
    actions = [Action(("set", name), formula) for name, formula in trigger.set.items()]
    for key, written in changed_keys(trigger).items():
        if key not in ("on", "if", "every", "set"):
            value = getattr(trigger, key)
            actions.append(Action((key,), value if isinstance(value, Formula) else written))
    return actions


def action_text(action: Action) -> str:
    key, value = action
    if isinstance(value, Formula):
        text = value.text
    elif isinstance(value, tuple):
        text = ", ".join(value)
    else:
        text = value if isinstance(value, str) else value_text(value)
    if key[0] == "set":
        if gain := re.fullmatch(rf"{re.escape(key[1].lower())} \+ ([\w.]+(?: \* [\w.]+)*)", text):
            return tr("add {value} to {name}", value=gain[1], name=key[1])
        return tr("set {name} to {value}", name=key[1], value=text)
    if key == ("end",):
        return tr(_ENDS[text])
    return tr(_ACTIONS[key[0]], value=text) if key[0] in _ACTIONS else f"{key[0]} = {text}"


def offered_events(rules: Rules) -> list[str]:
    """List the events to choose from. One on `deal` can only paint, and a button needs a label."""
    left_out = ("deal", *("button_1", "button_2")[len(rules.buttons.labels) :])
    return [event for event in _EVENTS if event not in left_out]


def offered_conditions(trigger: Trigger) -> dict[str, str]:
    """Return the usual conditions that this trigger's events can answer, as labels by formula."""
    known = set(trigger_variables(trigger.on))
    offered = {text: tr(label) for text, label in _CONDITIONS.items() if Formula(text).variables <= known}
    if trigger.on == ("clear",):
        del offered["lines == 0"]
    return offered


def offered_actions(rules: Rules, trigger: Trigger) -> dict[str, Action]:
    """Return the usual actions that the trigger does not have yet, by their labels."""
    offered = {
        tr("Add points"): Action(("set", "score"), "score + 100"),
        tr("Go up a level"): Action(("set", "level"), "level + 1"),
        tr("Raise garbage"): Action(("garbage",), 1),
        tr("Remove the bottom row"): Action(("remove",), "y == 0"),
        tr("Show a message"): Action(("say",), tr("Well done!") if "clear" in trigger.on else tr("Watch out!")),
        tr("Play a sound"): Action(("sound",), "medal"),
        tr("Win the game"): Action(("end",), "win"),
        tr("Lose the game"): Action(("end",), "lose"),
    }
    for name in rules.starting_counters:
        offered[tr("Add to the counter {name}", name=name)] = Action(("set", name), f"{name} + 1")
    for name in rules.stages:
        offered[tr("Enter the stage {name}", name=name)] = Action(("stage",), name)
    taken = {tuple(map(str.lower, action.key)) for action in actions_of(trigger)}
    return {label: action for label, action in offered.items() if action.key not in taken}
