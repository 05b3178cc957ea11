"""Gathering the layers of a ruleset: each file, with the files that it `extends` underneath it, and then each --set.

For example, `modern sprint --set goal.lines=20` gives the layers of `modern`, then `sprint`, then the setting.
`build.py` merges them from the bottom up. Errors are collected and not raised, so that one run reports them all.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import tomli

from ..config.budget import LoadBudget, OverLoadBudget, spend
from ..config.locate import fold
from ..config.notation import lookalike_error
from ..config.problems import Invalid, KeyPath, Problem, RulesetError, quoted
from ..config.source import Source, read_file
from ..config.validate import MAX_ERRORS, Table, instantiate, validate
from ..language import tr
from . import catalog
from .art import art_in
from .files import check_outside_file, data_cost, read_ruleset
from .spec import MAX_OPTION_VALUES, MAX_OPTIONS, Header, Listing, OptionSpec, RulesetFile

MAX_FILES = 64
DEFAULT_GAME = "modern"
_ERROR_COST = 1000
"""The units of the loading budget that one error takes. Loading therefore stops after about a thousand errors."""
_LISTED_KEYS = (
    *("name", "description", "summary", "keywords", "translations", "kind", "needs"),
    *("difficulty", "shelf", "heading", "order", "options", "author", "version", "license", "url", "unlock"),
)


@dataclass(frozen=True, eq=False)
class Layer:
    """One file, or one --set, after validation."""

    source: Source
    header: Header
    """The keys that are about the file itself, such as `name` and `extends`."""
    values: Table
    """All its valid keys, as nested dictionaries."""
    path: Path | None = None
    is_setting: bool = False

    @property
    def title(self) -> str:
        return self.header.name or (self.path.stem if self.path else self.source.name)

    def has(self, path: KeyPath) -> bool:
        value: object = self.values
        for part in path:
            if not isinstance(value, dict) or part not in value:
                return False
            value = value[part]
        return True


@dataclass
class Stack:
    """The layers of a ruleset from the bottom up, and the problems found in them so far."""

    layers: list[Layer] = field(default_factory=list)
    named: list[Layer] = field(default_factory=list)
    """The layers that the player named. The files that those extend are not included."""
    files: list[Path] = field(default_factory=list)
    """Every file that was looked for, even if it is missing or broken. Live reloading watches these."""
    problems: list[Problem] = field(default_factory=list)
    doubtful: set[KeyPath] = field(default_factory=set)
    """Keys whose intended value is unknown because of an error. The empty path stands for all keys."""
    has_default_game: bool = False
    """Whether `DEFAULT_GAME` was put at the bottom, because none of the files is a game."""
    budget: LoadBudget = field(default_factory=LoadBudget.for_stack)

    def in_doubt(self, *path: str) -> bool:
        """Whether an error has already been reported for this key, or for a key above or below it. Checks skip it."""
        return any(path[: len(other)] == other[: len(path)] for other in self.doubtful)

    def origin(self, *choices: KeyPath) -> tuple[Layer, KeyPath]:
        """The topmost layer that sets one of the keys, and that key."""
        found = ((layer, path) for layer in reversed(self.layers) for path in choices if layer.has(path))
        return next(found, (self.layers[-1], choices[0]))

    def error(self, path: KeyPath, message: str, *, layer: Layer | None = None) -> None:
        """Report an error at a key, in the topmost layer that sets it unless a `layer` is given."""
        spend(_ERROR_COST)
        self._add((layer or self.origin(path)[0]).source.problem(path, message))

    def warn(self, name: str, path: KeyPath, message: str, *, layer: Layer | None = None) -> None:
        """Report a warning, unless `name` is listed under `allow` in the warning's layer or in a higher layer."""
        layer = layer or self.origin(path)[0]
        # A file may also allow what it causes in the files underneath, by combining them.
        is_allowed = any(name in above.header.allow for above in self.layers[self.layers.index(layer) :])
        if not is_allowed and len(self.problems) < MAX_ERRORS:
            self._add(layer.source.problem(path, message, name))

    def refuse(self, error: OverLoadBudget) -> None:
        """Report that the loading budget ran out."""
        keys = tuple(part for part in error.path if isinstance(part, str))
        self.problems.append(self.origin(keys)[0].source.problem(error.path, str(error)))
        self.doubtful.add(())

    def _add(self, problem: Problem) -> None:
        if problem not in self.problems[: 2 * MAX_ERRORS]:
            self.problems.append(problem)


def gather(names: Sequence[str], settings: Iterable[str] = (), unsaved: Mapping[Path, str] | None = None) -> Stack:
    """Read the rulesets `names`, bottom first, and then `settings`. `unsaved` gives texts to use instead of files."""
    gatherer = _Gatherer(unsaved or {})
    stack = gatherer.stack
    for name in names:
        if layer := gatherer.add_named(name):
            stack.named.append(layer)
    if not stack.in_doubt("kind") and all(layer.header.kind != "game" for layer in stack.layers):
        stack.has_default_game = True
        above = stack.layers
        stack.layers = []
        base = gatherer.add_named(DEFAULT_GAME)
        stack.layers += above
        if base and not stack.named:
            stack.named = [base]
    for setting in settings:
        gatherer.add_setting(setting)
    return stack


def gather_text(name: str, text: str) -> Stack:
    """Read a self-contained ruleset, such as a replay's or a room's. It cannot make the loader open any file."""
    gatherer = _Gatherer({}, is_cached=False)  # or a server would keep the rules of its closed rooms
    if layer := gatherer.read(name, text):
        gatherer.stack.layers.append(layer)
        gatherer.stack.named.append(layer)
        # Options count too: a player who keeps a room's rules can then choose among them.
        offers_files = any(option.layers or may_set_a_file(option) for option in layer.header.options.values())
        if layer.header.extends or layer.has(("theme", "tile")) or any(art_in(layer.values)) or offers_files:
            gatherer.stack.error(("extends",), tr("a self-contained ruleset cannot refer to another file"))
    return gatherer.stack


def may_set_a_file(option: OptionSpec) -> bool:
    """Whether an option might set a key that takes a file's name. A key with unusual characters counts as one."""
    key = fold(option.key_ or "")
    return key in ("extends", "theme.tile") or not re.fullmatch(r"[\w.]*", key)


def read_alone(path: Path, unsaved: str | None = None) -> Layer:
    """Read the valid keys of a file, or of its `unsaved` text, and open no file that it names. Raises RulesetError."""
    source, validated = read_ruleset(str(path), read_file(path) if unsaved is None else unsaved, LoadBudget())
    return Layer(source, instantiate(Header, validated.values), validated.values, path)


def read_header(path: Path) -> Listing | None:
    """A file's name, description and kind; None if it cannot be read at all."""
    try:
        source = Source(str(path), read_file(path))
        about = {key: value for key, value in source.data.items() if fold(key) in _LISTED_KEYS}
        with LoadBudget().in_force():
            spend(data_cost(source))
            return instantiate(Listing, validate(RulesetFile, about).values)
    except (RulesetError, OverLoadBudget):
        return None


class _Gatherer:
    """Adds layers to a stack, following each `extends` depth first."""

    def __init__(self, unsaved: Mapping[Path, str], *, is_cached: bool = True) -> None:
        self.stack = Stack()
        self._is_cached = is_cached
        self._unsaved = {catalog.identity(path): text for path, text in unsaved.items()}
        self._files_left = MAX_FILES

    def add_named(self, name: str) -> Layer | None:
        try:
            return self._add_file(catalog.find(name), [])
        except Invalid as error:
            self._give_up(Problem(name[:200], 0, 0, "", str(error)))
            return None

    def add_setting(self, setting: str) -> None:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or not name or re.search("[\ud800-\udfff]", setting):  # surrogates are invalid UTF-8
            message = lookalike_error(name) or tr("write key=value in UTF-8, like board.width=12")
            self._give_up(Problem("--set", 1, 1, "", message, source_line=setting))
        elif layer := self.read("--set", f"{name} = {_as_toml(value)}", is_setting=True):
            self._add_with_parents(layer, [])

    def read(self, name: str, text: str, path: Path | None = None, *, is_setting: bool = False) -> Layer | None:
        if self.stack.budget.is_spent:  # an earlier file has reported that
            return None
        try:
            source, validated = read_ruleset(name, text, self.stack.budget, is_cached=self._is_cached)
        except RulesetError as error:
            self._give_up(*error.problems)
            return None
        layer = Layer(source, instantiate(Header, validated.values), validated.values, path, is_setting)
        for key, message in validated.errors[:MAX_ERRORS]:
            self.stack.error(key, message, layer=layer)
        self.stack.doubtful.update(validated.doubtful)
        return layer

    def _add_file(self, path: Path, children: list[Path]) -> Layer | None:
        """Add a file on top of those that it extends. `children` are the files that led to it. Raises Invalid."""
        if catalog.identity(path) in map(catalog.identity, children):
            circle = " → ".join(file.name for file in (*children, path))
            raise Invalid(tr("the files extend one another in a circle: {circle}; remove one link", circle=circle))
        self._files_left -= 1
        if self._files_left < 0:
            raise Invalid(tr("the stack has more files than the limit of {limit}", limit=MAX_FILES))
        self.stack.files.append(path)
        text = self._unsaved.get(catalog.identity(path))
        try:
            text = read_file(path) if text is None else text
        except RulesetError as error:
            if children and not error.problems[0].line:  # the file cannot be opened, so blame the `extends`
                raise Invalid(f"{quoted(str(path))}: {error.problems[0].message}") from None
            self._give_up(*error.problems)
            return None
        layer = self.read(str(path), text, path)
        if layer:
            self._add_with_parents(layer, [*children, path])
        return layer

    def _add_with_parents(self, layer: Layer, children: list[Path]) -> None:
        for index, name in enumerate(layer.header.extends[: MAX_FILES + 1]):
            if self._files_left < 0 or self.stack.budget.is_spent:
                break
            try:
                path = catalog.find(name, layer.path)
                if catalog.is_path(name):
                    check_outside_file(path, children[0] if children else None, self.stack.budget)
                self._add_file(path, children)
            except Invalid as error:
                self._files_left -= 1  # looking for a file that is not there is work too
                key_path = ("extends", index) if len(layer.header.extends) > 1 else ("extends",)
                self._give_up(layer.source.problem(key_path, str(error)))
        if layer.path:
            self._check_options_files(layer, layer.path)
        self.stack.layers.append(layer)

    def _check_options_files(self, layer: Layer, path: Path) -> None:
        """Check the files that a layer's options offer. They are not checked again when the player chooses one."""
        for name, option in islice(layer.header.options.items(), MAX_OPTIONS):
            for label, ruleset in islice(option.layers.items(), MAX_OPTION_VALUES):
                if catalog.is_path(ruleset):
                    try:
                        check_outside_file(path.parent / ruleset, path, self.stack.budget)
                    except Invalid as error:
                        self._give_up(layer.source.problem(("options", name, "layers", label), str(error)))

    def _give_up(self, *problems: Problem) -> None:
        """Report that a layer is missing. Checks of the merged rules would mislead, so all of them are skipped."""
        self.stack.problems += [problem for problem in problems if problem not in self.stack.problems]
        self.stack.doubtful.add(())


def _as_toml(value: str) -> str:
    """A --set value as TOML. A bare word is put in quotes."""
    if value.startswith(("[", "{", '"', "'")):
        return value
    try:
        tomli.loads(f"key = {value}")
    except ValueError:
        return json.dumps(value, ensure_ascii=False)
    return value
