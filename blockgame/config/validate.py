"""Checking one file's data against the declared keys. Invalid values are reported and dropped, and the rest kept."""

from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args, get_origin

from ..engine.rules.declare import Key, Named
from ..language import tr
from .budget import OverLoadBudget
from .locate import fold
from .notation import lookalike_error
from .problems import Invalid, KeyPath, closest, quoted, suggestion
from .schema import DeclaredKey, inner_table, item_key, key_pattern, keys_of, value_type, walk_keys
from .values import describe

Table = dict[str, Any]
T = TypeVar("T")
MAX_ERRORS = 100
_MAX_ERRORS_IN_LIST = 3
# How like a key a word must be, from 0 to 1, to be taken for a typo.
_VERY_ALIKE = 0.75
_SOMEWHAT_ALIKE = 0.5
_INVALID = object()
"""Stands for a value whose error has been reported. None cannot be used, since an empty picture reads as None."""


@dataclass
class Validated:
    values: Table = field(default_factory=dict)
    """The valid keys, in their proper spelling, with their values converted."""
    errors: list[tuple[KeyPath, str]] = field(default_factory=list)
    doubtful: list[KeyPath] = field(default_factory=list)
    """Keys whose intended value is unknown because of an error. Checks that depend on them are skipped."""


def validate(table: type, data: Table) -> Validated:
    """Check `data` against the keys that `table` declares. Raises OverLoadBudget if the current budget runs out."""
    reader = _Reader(table, data)
    reader.result.values = reader.read_table(table, data, ())
    return reader.result


def instantiate(table: type[T], values: Table) -> T:
    """Make the declared dataclass from validated values. Keys that the dataclass lacks are ignored."""
    arguments = {
        declared.attribute: _instance(declared.type, values[name])
        for name, declared in keys_of(table).items()
        if name in values
    }
    return table(**arguments)


def _instance(annotation: Any, value: Any) -> Any:
    if get_origin(annotation) is dict:
        return Named({name: _instance(get_args(annotation)[1], entry) for name, entry in value.items()})
    inner = inner_table(annotation)
    if inner is None:
        return value
    if get_origin(annotation) is tuple:
        return tuple(instantiate(inner, item) for item in value)
    return instantiate(inner, value)


def _is_given(top: Table, name: str) -> bool:
    """Whether the file already sets this key. If so, the author should not be advised to move another key there."""
    return any(fold(written) == name and not isinstance(value, dict) for written, value in top.items())


class _Reader:
    """Walks the data beside its declaration. An invalid value is reported and left out, and the walk goes on."""

    def __init__(self, root: type, top: Table | None) -> None:
        """`top` is all of the file's data. If it is None, unknown keys are not looked for in other tables."""
        self._root = root
        self._top = top
        self.result = Validated()

    def read_table(self, table: type, data: object, path: KeyPath) -> Table:
        declared = keys_of(table)
        if not isinstance(data, dict):
            raise Invalid(
                tr(
                    "expected a table with keys such as {declared}, not {data}",
                    declared=next(iter(declared)),
                    data=describe(data),
                )
            )
        spellings = self._spellings(table, data, path)
        values: Table = {}
        for name, entry in declared.items():
            if name in spellings:
                self._keep(values, name, entry.type, entry.key, data[spellings[name]], (*path, name))
        if pattern := key_pattern(table):
            like = declared[pattern.like]
            for name, written in spellings.items():
                if name not in declared:
                    self._keep(values, name, like.type, like.key, data[written], (*path, written))
        return values

    def _spellings(self, table: type, data: Table, path: KeyPath) -> dict[str, str]:
        """For each known key in `data`, how it is written there. The others are reported."""
        declared = keys_of(table)
        pattern = key_pattern(table)
        spellings: dict[str, str] = {}
        for written in data:
            name: str | None = fold(written)
            if name not in declared:
                name = pattern.spell(written) if pattern else None
            if name is None:
                self._unknown(table, path, written, data[written])
            elif name in spellings or (name != written and name in data):
                self._report((*path, written), tr("this key is given twice, in different spellings; keep one"))
            else:
                spellings[name] = written
        return spellings

    def _keep(self, values: Table, name: str, annotation: Any, key: Key, data: object, path: KeyPath) -> None:
        value = self._read(annotation, key, data, path)
        if value is not _INVALID:
            values[name] = value

    def _read(self, annotation: Any, key: Key, data: object, path: KeyPath) -> object:
        if len(self.result.errors) >= MAX_ERRORS:
            return _INVALID
        try:
            if single := value_type(self._root, annotation):
                return single.read(data, key)
            if get_origin(annotation) is dict:
                return self._read_named(get_args(annotation)[1], key, data, path)
            if get_origin(annotation) is tuple:
                return self._read_list(get_args(annotation)[0], key, data, path)
            return self.read_table(annotation, data, path)
        except Invalid as error:
            self._report((*path, *error.inner), str(error))
            return _INVALID
        except OverLoadBudget as error:
            error.path = error.path or path
            raise

    def _read_named(self, entry_type: Any, key: Key, data: object, path: KeyPath) -> Table:
        if not isinstance(data, dict):
            what = tr("tables by name") if inner_table(entry_type) else tr("values by name")
            raise Invalid(
                tr("expected {what}, like {path}.NAME, not {data}", what=what, path=path[-1], data=describe(data))
            )
        values: Table = {}
        for name, entry in data.items():
            self._keep(values, name, entry_type, key, entry, (*path, name))
        return values

    def _read_list(self, item_type: Any, key: Key, data: object, path: KeyPath) -> object:
        """Read a list. Dropping an item would shift the others, so one invalid item makes the whole list invalid."""
        items = data if isinstance(data, list) and not self._is_lone_item(item_type, data) else [data]
        if key.low is not None and key.high is not None and not key.low <= len(items) <= key.high:
            raise Invalid(
                tr(
                    "there are {count} entries; list from {low} to the limit of {high}",
                    count=len(items),
                    low=key.low,
                    high=key.high,
                )
            )
        key = item_key(key)
        values = []
        invalid = 0
        for index, item in enumerate(items):
            values.append(self._read(item_type, key, item, (*path, index)))
            if values[-1] is _INVALID:
                invalid += 1
            if invalid == _MAX_ERRORS_IN_LIST:
                break
        return _INVALID if invalid else tuple(values)

    def _is_lone_item(self, item_type: Any, data: list[object]) -> bool:
        """Whether a list is one item of a list of lists, as [1, 0] stands for [[1, 0]]."""
        single = value_type(self._root, item_type)
        if single is None or "items" not in single.schema:
            return False
        return bool(data) and not any(isinstance(item, list | dict) for item in data)

    def _unknown(self, table: type, path: KeyPath, written: str, value: object) -> None:
        if len(self.result.errors) >= MAX_ERRORS:  # finding advice is slow
            return
        name = fold(written)
        siblings = list(keys_of(table))
        meant = self._key_elsewhere(name, value, siblings, path)
        misplaced = getattr(self._root, "misplaced", None)
        if misplaced and (error := misplaced((*path, name), meant)):
            self._report((*path, written), error)
            return
        if meant:
            self.result.doubtful.append(tuple(meant.partition(".NAME")[0].split(".")))
            if "." in meant:
                advice = tr("did you mean {match}?", match=quoted(meant))
            else:
                advice = tr("{meant} belongs at the top of the file, before any [table]", meant=meant)
        else:
            self.result.doubtful.append((*path, closest(name, siblings) or written))
            if pattern := key_pattern(table):
                siblings.append(pattern.example)
            advice = self._advice_nearby(table, name, value, siblings)
        self._report((*path, written), tr("unknown key; {advice}", advice=lookalike_error(written) or advice))

    def _advice_nearby(self, table: type, name: str, value: object, siblings: list[str]) -> str:
        """Suggest a key of the same table. A key that is only somewhat similar must also accept the value."""
        declared = keys_of(table).get(closest(name, siblings) or "")
        is_guess = self._top is not None and not closest(name, siblings, _VERY_ALIKE)
        if declared and is_guess and not self._would_take(declared, value):
            return suggestion("", siblings)  # which lists them
        return suggestion(name, siblings)

    def _key_elsewhere(self, name: str, value: object, siblings: list[str], path: KeyPath) -> str | None:
        """The dotted name of a similar key in another table that would accept the value, or None."""
        if self._top is None or closest(name, siblings, _VERY_ALIKE):
            return None
        by_word: dict[str, list[tuple[str, DeclaredKey]]] = {}
        for dotted, declared in sorted(walk_keys(self._root), key=lambda pair: pair[0].count(".")):
            if self._is_within_reach(dotted, path):
                by_word.setdefault(dotted.rpartition(".")[2], []).append((dotted, declared))
        word = closest(name, by_word, _VERY_ALIKE if path else _SOMEWHAT_ALIKE)
        if word is None or word in siblings:
            return None
        for dotted, declared in by_word[word]:
            if self._would_take(declared, value) and not _is_given(self._top, dotted):
                return dotted
        return None

    def _is_within_reach(self, dotted: str, path: KeyPath) -> bool:
        """Whether the key `dotted` is worth suggesting at `path`. A test's key, say, is only suggested in a test."""
        top, _, inner = dotted.partition(".")
        is_in_list = bool(inner) and get_origin(keys_of(self._root)[top].type) is tuple
        if inner.count(".") > 1:  # a key that deep, such as a paint's, is not meant outside its own table either
            return path[:1] == (top,)
        return not is_in_list or path[:1] in ((), (top,))

    def _would_take(self, declared: DeclaredKey, value: object) -> bool:
        trial = _Reader(self._root, None)
        read = trial._read(declared.type, declared.key, value, ("trial",))
        is_text = isinstance(read, str) or (isinstance(read, tuple) and any(isinstance(item, str) for item in read))
        if is_text and not isinstance(value, (str, list)):  # any number can be read as a name, but was hardly meant so
            return False
        has_valid_keys = isinstance(read, dict) and any(entry != {} for entry in read.values())
        return has_valid_keys or not trial.result.errors

    def _report(self, path: KeyPath, message: str) -> None:
        self.result.errors.append((path, message))
        # At the limit the rest of the file is not read, so all of it is in doubt.
        self.result.doubtful.append(path if len(self.result.errors) < MAX_ERRORS else ())
