"""The stack: each file with its `extends` underneath it, and then each --set."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import tomli

from ..config.locate import fold
from ..config.notation import lookalike_fault
from ..config.problems import Invalid, KeyPath, Problem, RulesetError, quoted
from ..config.source import Source, read_text
from ..config.validate import MAX_FAULTS, Table, Validated, instantiate, validate
from ..config.values import read_whole
from . import catalog
from .spec import FORMAT, Header, Listing, RulesetFile

MAX_FILES = 64
DEFAULT_GAME = "modern"
_LISTED_KEYS = ("name", "description", "kind", "needs", "difficulty", "shelf", "order", "translations")


@dataclass(frozen=True, eq=False)
class Layer:
    source: Source
    header: Header
    values: Table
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
    layers: list[Layer] = field(default_factory=list)
    named: list[Layer] = field(default_factory=list)
    """Those asked for, rather than extended."""
    files: list[Path] = field(default_factory=list)
    """Every file looked for, missing and broken ones too."""
    problems: list[Problem] = field(default_factory=list)
    doubtful: set[KeyPath] = field(default_factory=set)
    has_default_game: bool = False
    """None of the files is a game, so one was laid underneath them."""

    def in_doubt(self, *path: str) -> bool:
        """Whether a fault already reported touches this key."""
        return any(path[: len(other)] == other[: len(path)] for other in self.doubtful)

    def origin(self, *choices: KeyPath) -> tuple[Layer, KeyPath]:
        """The topmost layer that sets one of the keys, and that key."""
        found = ((layer, path) for layer in reversed(self.layers) for path in choices if layer.has(path))
        return next(found, (self.layers[-1], choices[0]))

    def error(self, path: KeyPath, message: str, *, layer: Layer | None = None) -> None:
        self._add((layer or self.origin(path)[0]).source.problem(path, message))

    def warn(self, name: str, path: KeyPath, message: str, *, layer: Layer | None = None) -> None:
        layer = layer or self.origin(path)[0]
        # A file may also allow what it causes in the files underneath, by combining them.
        if not any(name in above.header.allow for above in self.layers[self.layers.index(layer) :]):
            self._add(layer.source.problem(path, message, name))

    def _add(self, problem: Problem) -> None:
        errors_only = len(self.problems) >= MAX_FAULTS
        if problem not in self.problems[: 2 * MAX_FAULTS] and not (errors_only and problem.warning):
            self.problems.append(problem)


def gather(names: Sequence[str], settings: Iterable[str] = (), unsaved: Mapping[Path, str] | None = None) -> Stack:
    """Read a stack. `unsaved` gives texts to use in place of what is on disk."""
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
    """Read a self-contained ruleset. It cannot make the loader open any file."""
    gatherer = _Gatherer({})
    if layer := gatherer.read(name, text):
        gatherer.stack.layers.append(layer)
        gatherer.stack.named.append(layer)
        if layer.header.extends or layer.has(("theme", "tile")):
            gatherer.stack.error(("extends",), "a self-contained ruleset cannot refer to another file")
    return gatherer.stack


def read_header(path: Path) -> Listing | None:
    """A file's name, description and kind; None if it cannot be read at all."""
    try:
        data = Source(str(path), read_text(path)[0]).data
    except RulesetError:
        return None
    about = {key: value for key, value in data.items() if fold(key) in _LISTED_KEYS}
    return instantiate(Listing, validate(RulesetFile, about).values)


class _Gatherer:
    def __init__(self, unsaved: Mapping[Path, str]) -> None:
        self.stack = Stack()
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
        if not equals or not name or re.search("[\ud800-\udfff]", setting):  # bytes that are no text
            message = lookalike_fault(name) or "write key=value in UTF-8, like board.width=12"
            self._give_up(Problem("--set", 1, 1, "", message, source_line=setting))
        elif layer := self.read("--set", f"{name} = {_as_toml(value)}", is_setting=True):
            self._add_with_parents(layer, [])

    def read(self, name: str, text: str, path: Path | None = None, *, is_setting: bool = False) -> Layer | None:
        try:
            source, validated = _parse(name, text)
        except RulesetError as error:
            self._give_up(*error.problems)
            return None
        layer = Layer(source, instantiate(Header, validated.values), validated.values, path, is_setting)
        for key, message in validated.faults[:MAX_FAULTS]:
            self.stack.error(key, message, layer=layer)
        self.stack.doubtful.update(validated.doubtful)
        return layer

    def _add_file(self, path: Path, children: list[Path]) -> Layer | None:
        if catalog.identity(path) in map(catalog.identity, children):
            circle = " → ".join(file.name for file in (*children, path))
            raise Invalid(f"the files extend one another in a circle: {circle}; remove one link")
        self._files_left -= 1
        if self._files_left < 0:
            raise Invalid(f"the stack has more files than the limit of {MAX_FILES}")
        self.stack.files.append(path)
        text = self._unsaved.get(catalog.identity(path))
        try:
            text = read_text(path)[0] if text is None else text
        except RulesetError as error:
            if children and not error.problems[0].line:  # then the fault is the reference, not the file
                raise Invalid(f"{quoted(str(path))}: {error.problems[0].message}") from None
            self._give_up(*error.problems)
            return None
        layer = self.read(str(path), text, path)
        if layer:
            self._add_with_parents(layer, [*children, path])
        return layer

    def _add_with_parents(self, layer: Layer, children: list[Path]) -> None:
        for index, name in enumerate(layer.header.extends[: MAX_FILES + 1]):
            if self._files_left < 0:
                break
            try:
                self._add_file(catalog.find(name, layer.path), children)
            except Invalid as error:
                place = ("extends", index) if len(layer.header.extends) > 1 else ("extends",)
                self._give_up(layer.source.problem(place, str(error)))
        self.stack.layers.append(layer)

    def _give_up(self, *problems: Problem) -> None:
        """A whole layer is missing, so nothing can be said about the stack as a whole."""
        self.stack.problems += [problem for problem in problems if problem not in self.stack.problems]
        self.stack.doubtful.add(())


@lru_cache(maxsize=MAX_FILES)
def _parse(name: str, text: str) -> tuple[Source, Validated]:
    """Cached: the menu and the workshop load the same files at every key press."""
    source = Source(name, text)
    for key, value in source.data.items():
        if fold(key) == "format" and _is_newer(value):
            # Its other keys may be right in that format, so they are not judged.
            message = f"format {value} is newer than this blockgame, which reads format {FORMAT}; upgrade it"
            raise RulesetError([source.problem((key,), message)])
    return source, validate(RulesetFile, source.data)


def _is_newer(version: object) -> bool:
    try:
        return read_whole(version, 0, 10**9) > FORMAT
    except Invalid:
        return False


def _as_toml(value: str) -> str:
    """A --set value is TOML, or else a bare word."""
    if value.startswith(("[", "{", '"', "'")):
        return value
    try:
        tomli.loads(f"key = {value}")
    except ValueError:
        return json.dumps(value, ensure_ascii=False)
    return value
