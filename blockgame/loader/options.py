"""A ruleset's options, such as the length of a sprint, and the files and settings that a choice among them loads.

A choice only adds files and `--set` values. So records, replays, saved games and rooms need not know about options.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..config.problems import Invalid, KeyPath, Problem, RulesetError, quoted, suggestion
from ..config.schema import walk_keys
from ..config.toml_text import value_text
from ..config.validate import Table
from ..language import tr
from . import catalog
from .build import Loaded, build
from .layers import Layer, Stack, gather
from .spec import OptionSpec, RulesetFile

_START_LEVEL = "levels.start"


class Chosen(NamedTuple):
    """The rulesets and the settings to load."""

    names: tuple[str, ...]
    settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Value:
    """One value that an option offers: a `setting` for a key, or a `ruleset` to add."""

    label: str
    place: KeyPath
    """The key path at which the option's file lists this value."""
    setting: str = ""
    ruleset: str = ""


@dataclass(frozen=True)
class Option:
    name: str
    spec: OptionSpec
    layer: Layer
    values: tuple[Value, ...]
    as_written: Value | None
    """The value that applies if the player chooses nothing. None if that value is not among `values`."""

    @property
    def caption(self) -> str:
        return self.spec.show or self.name

    def find(self, typed: str) -> Value | None:
        """A value by its label, or by the name of its ruleset."""
        wanted = typed.strip().casefold()
        for value in self.values:
            if wanted == value.label.casefold():
                return value
        return next((value for value in self.values if wanted and wanted == value.ruleset.casefold()), None)


def options_of(loaded: Loaded) -> list[Option]:
    """The options of the files that the player named. If two options share a name, the upper file's option is used."""
    options = {}
    for layer in loaded.stack.named:
        for name, spec in layer.header.options.items():
            values = tuple(_values(name, spec, layer))
            options[name] = Option(name, spec, layer, values, value_in_force(values, spec, loaded))
    return list(options.values())


def value_in_force(values: Sequence[Value], spec: OptionSpec, loaded: Loaded) -> Value | None:
    """The value of an option that the loaded rules already have, if any."""
    return next((value for value in reversed(values) if _is_in_force(value, spec, loaded)), None)


def with_options(names: Sequence[str], options: Mapping[str, str]) -> Chosen:
    """The rulesets and settings to load, given the chosen values of some options. Raises RulesetError."""
    if not options:
        return Chosen(tuple(names))
    loaded = build(gather(names))
    if loaded.errors:
        raise RulesetError(loaded.problems)
    offered = options_of(loaded)
    choices = []
    for name, typed in options.items():
        try:
            choices.append(look_up(offered, name, typed))
        except Invalid as error:
            raise RulesetError([Problem("--option", 1, 1, "", str(error), source_line=f"{name}={typed}")]) from None
    return choose(names, loaded, choices)


def choose(names: Sequence[str], loaded: Loaded, choices: Sequence[tuple[Option, Value]]) -> Chosen:
    """Apply the chosen values to the rulesets `names`. `loaded` is the result of loading those, without errors."""
    files = dict(zip(names, loaded.stack.named, strict=False))
    stack = list(names)
    layers = [(option, value) for option, value in choices if value.ruleset]
    # One layer can displace what another option had already, so each value is tested against the stack so far.
    for option, value in sorted(layers, key=lambda choice: choice[1] == choice[0].as_written):
        if not _is_in_force(value, option.spec, loaded):
            stack = _with_ruleset(stack, files, option.layer, value.ruleset)
            loaded = build(gather(stack))
    keys = [
        (option, value) for option, value in choices if value.setting and not _is_in_force(value, option.spec, loaded)
    ]
    settings = [value.setting for _, value in keys]
    suffixes = [value.label for option, value in keys if option.spec.key_ != _START_LEVEL]  # records show that anyway
    if suffixes:  # or the records would list several games under one name
        titles = [layer.title for layer in gather(stack).named if layer.header.kind != "skin"]
        settings.append(f"name={value_text(' · '.join([*titles, *suffixes]))}")
    return Chosen(tuple(stack), tuple(settings))


def is_variant(ruleset: str, owner: Layer) -> bool:
    """Whether a ruleset is the file `owner`, or is a file of the same kind that extends `owner`."""
    stack = gather([ruleset])
    return _kind_of(stack) == owner.header.kind and any(_is_same_file(layer, owner) for layer in stack.layers)


def _kind_of(ruleset: Stack) -> str | None:
    return ruleset.named[0].header.kind if ruleset.named else None


def look_up(options: Sequence[Option], name: str, typed: str) -> tuple[Option, Value]:
    """An option and its value, as a person wrote them. Raises Invalid."""
    offered = {option.name.casefold(): option for option in options}
    option = offered.get(name.strip().casefold())
    if option is None and not offered:
        raise Invalid(tr("this ruleset has no options; --set changes any key"))
    if option is None:
        raise Invalid(tr("there is no option {name}; {advice}", name=quoted(name), advice=suggestion(name, offered)))
    value = option.find(typed)
    if value is None:
        labels = ", ".join(quoted(value.label) for value in option.values)
        raise Invalid(
            tr("{name} cannot be {value}; choose from {labels}", name=option.name, value=quoted(typed), labels=labels)
        )
    return option, value


def _values(name: str, spec: OptionSpec, layer: Layer) -> Iterator[Value]:
    for index, value in enumerate(spec.values):
        label = value if isinstance(value, str) else value_text(value)
        yield Value(label, ("options", name, "values", index), setting=f"{spec.key_}={value_text(value)}")
    for label, ruleset in spec.layers.items():
        if catalog.is_path(ruleset) and layer.path:
            ruleset = catalog.from_anywhere(str(layer.path.parent / ruleset))
        yield Value(label, ("options", name, "layers", label), ruleset=ruleset)


def _is_in_force(value: Value, spec: OptionSpec, loaded: Loaded) -> bool:
    if value.ruleset:
        return _is_on_top(gather([value.ruleset]), loaded.stack)
    setting = gather([], [value.setting])
    if setting.problems:
        return False
    return _value_at(setting.layers[-1].values, spec) == _value_at(loaded.merged, spec)


def _is_on_top(ruleset: Stack, stack: Stack) -> bool:
    """Whether a ruleset is the uppermost layer of its kind in `stack`."""
    if not ruleset.named:
        return False
    wanted = ruleset.named[0]
    alike = [layer for layer in stack.layers if layer.header.kind == wanted.header.kind]
    return bool(alike) and _is_same_file(alike[-1], wanted)


def _value_at(values: Table, spec: OptionSpec) -> object:
    dotted = spec.key_ or ""
    found: object = values
    for part in dotted.split("."):
        if not isinstance(found, dict) or part not in found:
            declared = dict(walk_keys(RulesetFile)).get(dotted)
            return declared.default if declared else None
        found = found[part]
    return found


def _with_ruleset(stack: list[str], files: Mapping[str, Layer], owner: Layer, ruleset: str) -> list[str]:
    """Add a ruleset to a list of layers.

    A variant of the file `owner` replaces that file. A game replaces the game. Any other ruleset goes on top.
    """
    own_names = [name for name in stack if files.get(name) is owner]
    if own_names and is_variant(ruleset, owner):
        return [ruleset if name in own_names else name for name in stack]
    if _kind_of(gather([ruleset])) == "game":
        return [ruleset, *(name for name in stack if name not in files or files[name].header.kind != "game")]
    return [*stack, ruleset]


def _is_same_file(one: Layer, other: Layer) -> bool:
    return catalog.identity(one.path) == catalog.identity(other.path)
