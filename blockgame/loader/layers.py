"""Gathering a stack's layers: each file with its `extends` underneath it, and then each --set."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import tomli

from .. import language, paths
from ..config.budget import Budget, OverBudget, spend, spent
from ..config.locate import fold
from ..config.notation import lookalike_fault
from ..config.problems import Invalid, KeyPath, Problem, RulesetError, printable, quoted
from ..config.source import Source, pay_for_parsing, read_text
from ..config.validate import MAX_FAULTS, Table, Validated, instantiate, validate
from ..config.values import read_whole
from ..engine.rules.sized_cache import SizedCache
from ..language import tr
from . import catalog
from .marks import knowing, marks_declared_in
from .own_folder import is_inside
from .spec import FORMAT, MAX_OPTION_VALUES, MAX_OPTIONS, Header, Listing, OptionSpec, RulesetFile

MAX_FILES = 64
_REMEMBERED_CHARACTERS = 1_000_000
_ENTRY_CHARACTERS = 4000
_PROBLEM_COST = 100
_LOCATING_COST = 100
DEFAULT_GAME = "modern"
_LISTED_KEYS = (
    *("name", "description", "summary", "keywords", "translations", "kind", "needs"),
    *("difficulty", "shelf", "heading", "order", "options"),
)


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
    budget: Budget = field(default_factory=Budget)

    def in_doubt(self, *path: str) -> bool:
        """Whether a fault already reported touches this key."""
        spend(len(self.doubtful) // 4)
        return any(path[: len(other)] == other[: len(path)] for other in self.doubtful)

    def origin(self, *choices: KeyPath) -> tuple[Layer, KeyPath]:
        """The topmost layer that sets one of the keys, and that key."""
        spend(len(self.layers) * len(choices) // 2)
        found = ((layer, path) for layer in reversed(self.layers) for path in choices if layer.has(path))
        return next(found, (self.layers[-1], choices[0]))

    def error(self, path: KeyPath, message: str, *, layer: Layer | None = None) -> None:
        self._add((layer or self.origin(path)[0]).source.problem(path, message))

    def warn(self, name: str, path: KeyPath, message: str, *, layer: Layer | None = None) -> None:
        layer = layer or self.origin(path)[0]
        # A file may also allow what it causes in the files underneath, by combining them.
        if not any(name in above.header.allow for above in self.layers[self.layers.index(layer) :]):
            self._add(layer.source.problem(path, message, name))

    def refuse(self, error: OverBudget) -> None:
        """Report that the budget ran out. Nothing more can then be said about the stack."""
        keys = tuple(part for part in error.path if isinstance(part, str))
        self.problems.append(self.origin(keys)[0].source.problem(error.path, str(error)))
        self.doubtful.add(())

    def _add(self, problem: Problem) -> None:
        spend(_PROBLEM_COST)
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


def gather_text(name: str, text: str, earlier: Stack | None = None) -> Stack:
    """Read a self-contained ruleset, which cannot make the loader open any file.

    `earlier` is the ruleset before it in a replay. The two share the tables that did not change.
    """
    gatherer = _Gatherer({})
    if layer := gatherer.read(name, text, earlier=earlier.named[0] if earlier else None):
        gatherer.stack.layers.append(layer)
        gatherer.stack.named.append(layer)
        # Options count too: a player who keeps a room's rules can then choose among them.
        offers_files = any(option.layers or may_set_a_file(option) for option in layer.header.options.values())
        if layer.header.extends or layer.has(("theme", "tile")) or offers_files:
            gatherer.stack.error(("extends",), tr("a self-contained ruleset cannot refer to another file"))
    return gatherer.stack


def may_set_a_file(option: OptionSpec) -> bool:
    """Whether an option's key takes a file's name, or is so odd that it could hide such a key."""
    key = fold(option.key_ or "")
    return key in ("extends", "theme.tile") or not re.fullmatch(r"[\w.]*", key)


def read_alone(path: Path) -> Layer:
    """One file's sound keys, without opening any file that it names. Raises RulesetError."""
    source, validated = _parse_within(Budget(), str(path), read_text(path)[0], None)
    return Layer(source, instantiate(Header, validated.values), validated.values, path)


def check_outside_file(name: str, referrer: Path) -> None:
    """Raises Invalid if `referrer` names a file outside its own folder that is not a sound ruleset."""
    if catalog.is_path(name):
        _check_if_outside(catalog.find(name, referrer), referrer, Budget())


def _check_if_outside(path: Path, top: Path | None, budget: Budget) -> None:
    """The file may be private and no ruleset at all, so its problems, which quote its lines, are not passed on.

    `top` is the ruleset that was asked for. The player's own may extend any file, as the workshop's shortcuts do.
    """
    budget.spent += _LOCATING_COST
    own = paths.user_rulesets()
    folders = [paths.BUNDLED_RULESETS, own, *([top.parent] if top else [])]
    if any(is_inside(path, folder) for folder in folders) or (top and is_inside(top, own)) or not catalog.exists(path):
        return
    try:
        is_sound = not _parse_within(budget, str(path), read_text(path)[0], None)[1].faults
    except RulesetError:
        is_sound = False
    if not is_sound:
        message = tr(
            "{path} is outside this ruleset's folder, and is not a sound ruleset; check that file by itself to see why",
            path=printable(str(path)),
        )
        raise Invalid(message)


def read_header(path: Path) -> Listing | None:
    """A file's name, description and kind; None if it cannot be read at all."""
    budget = Budget()
    try:
        text = read_text(path)[0]
        pay_for_parsing(str(path), text, budget)
        about = {key: value for key, value in Source(str(path), text).data.items() if fold(key) in _LISTED_KEYS}
        with budget.in_force():
            return instantiate(Listing, validate(RulesetFile, about).values)
    except (RulesetError, OverBudget):
        return None


def parse(name: str, text: str, budget: Budget) -> Source:
    """Raises RulesetError."""
    pay_for_parsing(name, text, budget)
    return _parse(name, text)


class _Gatherer:
    def __init__(self, unsaved: Mapping[Path, str]) -> None:
        self.stack = Stack()
        self._unsaved = {catalog.identity(path): text for path, text in unsaved.items()}
        self._files_left = MAX_FILES
        self._is_over_budget = False

    def add_named(self, name: str) -> Layer | None:
        try:
            return self._add_file(catalog.find(name), [])
        except Invalid as error:
            self._give_up(Problem(name[:200], 0, 0, "", str(error)))
            return None

    def add_setting(self, setting: str) -> None:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or not name or re.search("[\ud800-\udfff]", setting):  # bytes that are no text
            message = lookalike_fault(name) or tr("write key=value in UTF-8, like board.width=12")
            self._give_up(Problem("--set", 1, 1, "", message, source_line=setting))
        elif layer := self.read("--set", f"{name} = {_as_toml(value)}", is_setting=True):
            self._add_with_parents(layer, [])

    def read(
        self, name: str, text: str, path: Path | None = None, *, is_setting: bool = False, earlier: Layer | None = None
    ) -> Layer | None:
        if self._is_over_budget:  # it has been reported
            return None
        try:
            source, validated = _parse_within(self.stack.budget, name, text, earlier)
        except RulesetError as error:
            self._is_over_budget = not self.stack.budget.left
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
            raise Invalid(tr("the files extend one another in a circle: {circle}; remove one link", circle=circle))
        self._files_left -= 1
        if self._files_left < 0:
            raise Invalid(tr("the stack has more files than the limit of {limit}", limit=MAX_FILES))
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
            if self._files_left < 0 or self._is_over_budget:
                break
            try:
                path = catalog.find(name, layer.path)
                if catalog.is_path(name):
                    _check_if_outside(path, children[0] if children else None, self.stack.budget)
                self._add_file(path, children)
            except Invalid as error:
                self._files_left -= 1  # looking for a file that is not there is work too
                place = ("extends", index) if len(layer.header.extends) > 1 else ("extends",)
                self._give_up(layer.source.problem(place, str(error)))
        if layer.path:
            self._check_options_files(layer, layer.path)
        self.stack.layers.append(layer)

    def _check_options_files(self, layer: Layer, path: Path) -> None:
        """A chosen file is loaded as if the player had named it, so this is the last place to know who did."""
        for name, option in islice(layer.header.options.items(), MAX_OPTIONS):
            for label, ruleset in islice(option.layers.items(), MAX_OPTION_VALUES):
                if catalog.is_path(ruleset):
                    try:
                        _check_if_outside(path.parent / ruleset, path, self.stack.budget)
                    except Invalid as error:
                        self._give_up(layer.source.problem(("options", name, "layers", label), str(error)))

    def _give_up(self, *problems: Problem) -> None:
        """Report that a layer is missing. Nothing can then be said about the stack as a whole."""
        self.stack.problems += [problem for problem in problems if problem not in self.stack.problems]
        self.stack.doubtful.add(())


def _parse_within(budget: Budget, name: str, text: str, earlier: Layer | None) -> tuple[Source, Validated]:
    """Parse and validate a file, and count the work whether or not the result is cached. Raises RulesetError."""
    source = parse(name, text, budget)
    if any(fold(key) == "kind" and fold(str(value)) == "campaign" for key, value in source.data.items()):
        raise RulesetError([source.problem(("kind",), tr("this is a campaign, and a ruleset is needed here"))])
    before = budget.spent
    try:
        with budget.in_force():
            if earlier:
                return source, _validate_changes(source, earlier)
            validated, cost = _validate(source, language.current())
            budget.spent = before
            spend(cost)
    except OverBudget as error:
        raise RulesetError([source.problem(error.path, str(error))]) from None
    return source, validated


def _validate_changes(source: Source, earlier: Layer) -> Validated:
    """Validate what differs from a sound file that was read before, and take the rest from that one."""
    # Data is compared as text, since to Python true equals 1.
    same = [key for key in earlier.values if repr(source.data.get(key)) == repr(earlier.source.data.get(key, ()))]
    with knowing(marks_declared_in(source.data)):
        validated = validate(RulesetFile, {key: value for key, value in source.data.items() if key not in same})
    validated.values |= {key: earlier.values[key] for key in same}
    return validated


def _source_of(name: str, text: str) -> Source:
    source = Source(name, text)
    for key, value in source.data.items():
        if fold(key) == "format" and _is_newer(value):
            # Its other keys may be right in that format, so they are not judged.
            message = tr(
                "format {value} is newer than this blockgame, which reads format {format}; upgrade it",
                value=value,
                format=FORMAT,
            )
            raise RulesetError([source.problem((key,), message)])
    return source


def _validated(source: Source, _language: str) -> tuple[Validated, int]:
    """A file's sound keys and faults, and the work that finding them took. The faults are cached by language."""
    before = spent()
    with knowing(marks_declared_in(source.data)):
        return validate(RulesetFile, source.data), spent() - before


# The menu and the workshop load the same files at every key press.
_parse = SizedCache(_source_of, _REMEMBERED_CHARACTERS, lambda source, *_: _ENTRY_CHARACTERS + len(source.text))
_validate = SizedCache(_validated, _REMEMBERED_CHARACTERS, lambda _, source, __: _ENTRY_CHARACTERS + len(source.text))


def _is_newer(version: object) -> bool:
    try:
        return read_whole(version, 0, 10**9) > FORMAT
    except Invalid:
        return False


def _as_toml(value: str) -> str:
    """A --set value as TOML. A bare word is put in quotes."""
    if value.startswith(("[", "{", '"', "'")):
        return value
    try:
        tomli.loads(f"key = {value}")
    except ValueError:
        return json.dumps(value, ensure_ascii=False)
    return value
