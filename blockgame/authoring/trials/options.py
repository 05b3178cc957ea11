"""Trying each value of a ruleset's options, as `check` does."""

from collections.abc import Iterator

from ...config.problems import Problem, quoted
from ...language import tr
from ...loader.build import Loaded, build
from ...loader.layers import gather
from ...loader.options import Chosen, Option, Value, choose, options_of


def option_problems(name: str, loaded: Loaded) -> Iterator[Problem]:
    """A problem for each value that breaks the rules, at that value. `loaded` is the ruleset `name`, without errors."""
    for option in options_of(loaded):
        faults = {value: _fault(choose([name], loaded, [(option, value)])) for value in option.values}
        causes = set(faults.values())
        is_the_keys_fault = option.spec.key_ and len(faults) > 1 and len(causes) == 1
        for value, fault in faults.items():
            if fault and is_the_keys_fault:
                yield option.layer.source.problem(("options", option.name, "key"), fault)
                break
            if fault:
                yield _problem(option, value, fault)


def _fault(chosen: Chosen) -> str | None:
    errors = build(gather(chosen.names, chosen.settings)).errors
    return errors[0].summary if errors else None


def _problem(option: Option, value: Value, fault: str) -> Problem:
    message = tr("with {value}, the rules do not load: {fault}", value=quoted(value.label), fault=fault)
    return option.layer.source.problem(value.place, message)
