"""Loads a ruleset with each value of its options in turn, for `blockgame check`."""

from ...config.budget import LoadTally
from ...config.problems import Problem, quoted
from ...language import tr
from ...loader.build import Loaded, build
from ...loader.layers import gather
from ...loader.options import Chosen, Option, Value, choose, options_of


def option_problems(name: str, loaded: Loaded) -> list[Problem]:
    """Report each option value with which the rules fail to load. `loaded` is the ruleset `name`, without errors."""
    problems: list[Problem] = []
    options = options_of(loaded)
    with LoadTally() as tally:
        for option in options:
            causes: dict[Value, str | None] = {}
            for value in option.values:
                if tally.is_spent:
                    message = tr("the rules are too large to be tried with every value; those from here on were not")
                    untried = option.layer.source.problem(value.place, message, "unchecked")
                    return [*problems, *_problems_of(option, causes), untried]
                causes[value] = _cause(choose([name], loaded, [(option, value)]))
            problems += _problems_of(option, causes)
    return problems


def _problems_of(option: Option, causes: dict[Value, str | None]) -> list[Problem]:
    distinct = set(causes.values())
    if option.spec.key_ and len(causes) > 1 and len(distinct) == 1 and (cause := distinct.pop()):
        return [option.layer.source.problem(("options", option.name, "key"), cause)]
    return [_problem(option, value, cause) for value, cause in causes.items() if cause]


def _cause(chosen: Chosen) -> str | None:
    errors = build(gather(chosen.names, chosen.settings)).errors
    return errors[0].summary if errors else None


def _problem(option: Option, value: Value, cause: str) -> Problem:
    message = tr("with {value}, the rules do not load: {cause}", value=quoted(value.label), cause=cause)
    return option.layer.source.problem(value.place, message)
