"""Checking that each option's declaration is complete. Its values are only tried by `blockgame check`."""

from collections.abc import Iterator

from ...config.problems import KeyPath, quoted
from ...language import tr
from ..layers import Stack
from ..spec import MAX_OPTION_VALUES, MAX_OPTIONS, OptionSpec


def check_options(stack: Stack) -> None:
    for layer in stack.layers:
        options = layer.header.options
        if len(options) > MAX_OPTIONS:
            message = tr("there are {count} options, past the limit of {limit}", count=len(options), limit=MAX_OPTIONS)
            stack.error(("options",), message, layer=layer)
            continue
        for name, option in options.items():
            if not stack.in_doubt("options", name):
                for path, message in _errors(option):
                    stack.error(("options", name, *path), message, layer=layer)


def _errors(option: OptionSpec) -> Iterator[tuple[KeyPath, str]]:
    if option.layers and (option.key_ or option.values):
        yield ("layers",), tr("an option has `layers`, or else `key` and `values`; keep one of the two")
    elif not option.layers and not (option.key_ and option.values):
        yield (), tr('an option needs key = "goal.lines" with values = [20, 40], or layers = { LABEL = "RULESET" }')
    if len(option.layers) > MAX_OPTION_VALUES:
        yield ("layers",), tr("there are more layers than the limit of {limit}", limit=MAX_OPTION_VALUES)
    seen = set()
    for index, value in enumerate(option.values):
        if str(value) in seen:
            yield ("values", index), tr("{value} is listed twice; keep one", value=quoted(str(value)))
        seen.add(str(value))
