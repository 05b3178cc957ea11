"""A player's choice among a stack's options, as a menu changes it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from ..loader.build import Loaded, build
from ..loader.layers import DEFAULT_GAME, gather
from ..loader.options import Option, Value, choose, options_of, value_in_force
from .lint import inspect
from .live import LiveRules
from .needs import unmet


class OptionChoice:
    """`labels` are the chosen values, by option. Those that the files no longer offer are passed over."""

    def __init__(self, names: Sequence[str], labels: Mapping[str, str]) -> None:
        self.names = tuple(names)
        self._as_written = inspect(names)
        options = [] if self._as_written.errors else options_of(self._as_written)
        self._values = {option.name: option.find(labels.get(option.name, "")) for option in options}
        choices = [(option, value) for option in options if (value := self._values[option.name])]
        self.chosen = choose(names, self._as_written, choices)
        self.options = [self._beside(option, choices) for option in options]

    def _beside(self, option: Option, choices: Sequence[tuple[Option, Value]]) -> Option:
        """The option with the value that it has if it is left alone, which another option's ruleset may change."""
        others = [(other, value) for other, value in choices if other is not option and value.ruleset]
        if not others:
            return option
        loaded = build(gather(choose(self.names, self._as_written, others).names))
        return replace(option, as_written=value_in_force(option.values, option.spec, loaded))

    @cached_property
    def loaded(self) -> Loaded:
        if self.chosen == (self.names, ()):
            return self._as_written
        return inspect(*self.chosen)

    def live(self) -> LiveRules:
        """The rules to play. `loaded` must have no errors."""
        return LiveRules(*self.chosen, self.loaded)

    def value_of(self, option: Option) -> Value | None:
        """None if the option is left alone, and the file's own value is not on its list."""
        return self._values[option.name] or option.as_written

    def labels_with(self, option: Option, value: Value | None) -> dict[str, str]:
        """What to remember once one value is changed. A value as written is left out, so that it follows its file."""
        values = [(other, value if other is option else self._values[other.name]) for other in self.options]
        return {other.name: chosen.label for other, chosen in values if chosen and chosen != other.as_written}

    def labels_after_step(self, option: Option, step: int) -> dict[str, str]:
        offered = values_offered(option)
        index = offered.index(self.value_of(option)) + step
        return self.labels_with(option, offered[index % len(offered)])


def values_offered(option: Option) -> list[Value | None]:
    """None stands for the file's own value, where the option does not list it."""
    if option.as_written is None:
        return [None, *option.values]
    return list(option.values)


def on_game(name: str, game: str) -> tuple[str, ...]:
    """The stack of a mode on the player's chosen game. Any other ruleset stands alone, as does an unsuited mode."""
    if game == DEFAULT_GAME:
        return (name,)
    stack = inspect([name]).stack
    if not stack.has_default_game or not stack.named or stack.named[0].header.kind != "mode":
        return (name,)
    under = inspect([game])
    if under.errors or unmet(stack.named[0].header.needs, under.rules):
        return (name,)
    return game, name
