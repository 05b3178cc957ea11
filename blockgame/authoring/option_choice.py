"""The values that a player has chosen for a ruleset's options, and the rules that result."""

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
    """Rulesets with options applied. `labels` maps each option to its chosen value; unknown values are ignored."""

    def __init__(self, names: Sequence[str], labels: Mapping[str, str]) -> None:
        self.names = tuple(names)
        self._as_written = inspect(names)
        options = [] if self._as_written.errors else options_of(self._as_written)
        self._values = {option.name: option.find(labels.get(option.name, "")) for option in options}
        choices = [(option, value) for option in options if (value := self._values[option.name])]
        self.chosen = choose(names, self._as_written, choices)
        self.options = [self._beside(option, choices) for option in options]

    def _beside(self, option: Option, choices: Sequence[tuple[Option, Value]]) -> Option:
        """Return the option with its default updated, since a ruleset chosen by another option may change it."""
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
        """Return the rules to play, which reload when their files change. `loaded` must have no errors."""
        return LiveRules(*self.chosen, self.loaded)

    def value_of(self, option: Option) -> Value | None:
        """Return an option's current value, or None if none was chosen and the file's own value is not listed."""
        return self._values[option.name] or option.as_written

    def labels_with(self, option: Option, value: Value | None) -> dict[str, str]:
        """Return the labels to store after changing one option. Defaults are omitted, so they follow the file."""
        values = [(other, value if other is option else self._values[other.name]) for other in self.options]
        return {other.name: chosen.label for other, chosen in values if chosen and chosen != other.as_written}

    def labels_after_step(self, option: Option, step: int) -> dict[str, str]:
        offered = values_offered(option)
        index = offered.index(self.value_of(option)) + step
        return self.labels_with(option, offered[index % len(offered)])


def values_offered(option: Option) -> list[Value | None]:
    """List the values that a menu offers for an option. None stands for the file's own value, if that is unlisted."""
    if option.as_written is None:
        return [None, *option.values]
    return list(option.values)


def on_game(name: str, game: str) -> tuple[str, ...]:
    """Return the rulesets to load for `name`: on top of `game` if it is a mode that suits it, and otherwise alone."""
    if game == DEFAULT_GAME:
        return (name,)
    stack = inspect([name]).stack
    if not stack.has_default_game or not stack.named or stack.named[0].header.kind != "mode":
        return (name,)
    under = inspect([game])
    if under.errors or unmet(stack.named[0].header.needs, under.rules):
        return (name,)
    return game, name
