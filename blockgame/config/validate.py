"""Checking one file's data against the declared keys, and keeping all of it that is sound."""

from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args, get_origin

import pydantic

from ..loader.spec import KickSpec
from .locate import fold
from .problems import KeyPath, closest, quoted, suggestion
from .schema import Rejected, inner_table, keys_of, model_for, transition_name, walk_keys

Table = dict[str, Any]
T = TypeVar("T")
MAX_FAULTS = 100


@dataclass
class Validated:
    values: Table = field(default_factory=dict)
    """The sound keys, in their proper spelling."""
    faults: list[tuple[KeyPath, str]] = field(default_factory=list)
    doubtful: list[KeyPath] = field(default_factory=list)
    """Keys whose intended value is not known. Checks that depend on them would only report the fault again."""


def validate(table: type, data: Table) -> Validated:
    result = Validated()
    result.values = _Collector(table, result).table(table, model_for(table).model_validate(data), ())
    return result


def instantiate(table: type[T], values: Table) -> T:
    """Make the declared dataclass from validated values. Keys that it lacks are left out."""
    arguments = {}
    for name, declared in keys_of(table).items():
        if name in values:
            value, inner = values[name], inner_table(declared.type)
            if inner and get_origin(declared.type) is tuple:
                value = tuple(instantiate(inner, item) for item in value)
            elif inner:
                value = instantiate(inner, value)
            arguments[name] = value
    return table(**arguments)


class _Collector:
    def __init__(self, root: type, result: Validated) -> None:
        self._root = root
        self._result = result

    def table(self, table: type, model: pydantic.BaseModel, path: KeyPath) -> Table:
        values: Table = {}
        for name, declared in keys_of(table).items():
            if name in model.model_fields_set:
                self._keep(values, name, declared.type, getattr(model, name), (*path, name))
        for name, value in (model.model_extra or {}).items():
            transition = transition_name(name) if table is KickSpec else None
            if transition and transition not in values:
                offsets = model_for(KickSpec).model_validate({"any": value}).__dict__["any"]
                self._keep(values, transition, keys_of(KickSpec)["any"].type, offsets, (*path, name))
            elif transition or fold(name) in keys_of(table):
                self._fault((*path, name), "this key is given twice, in different spellings; keep one")
            elif len(self._result.faults) < MAX_FAULTS:
                self._unknown(table, path, name)
        return values

    def _keep(self, values: Table, name: str, annotation: Any, value: Any, path: KeyPath) -> None:
        if isinstance(value, Rejected):
            for detail in value.error.errors(include_input=False)[:3]:
                cause = detail.get("ctx", {}).get("error", "this cannot be read")
                self._fault((*path, *detail["loc"], *getattr(cause, "inner", ())), str(cause))
        elif isinstance(value, pydantic.BaseModel):
            values[name] = self.table(annotation, value, path)
        elif isinstance(value, dict):
            values[name] = {}
            for entry, item in value.items():
                self._keep(values[name], entry, get_args(annotation)[1], item, (*path, entry))
        elif isinstance(value, list) and (inner := inner_table(annotation)):
            values[name] = tuple(self.table(inner, item, (*path, index)) for index, item in enumerate(value))
        else:
            values[name] = tuple(value) if isinstance(value, list) else value

    def _unknown(self, table: type, path: KeyPath, name: str) -> None:
        siblings = keys_of(table)
        # The shortest dotted name for each word, for a key that stands in the wrong table.
        dotted_names = sorted((dotted for dotted, _ in walk_keys(self._root)), key=lambda d: -d.count("."))
        everywhere = {dotted.rpartition(".")[2]: dotted for dotted in dotted_names}
        near = closest(fold(name), siblings, 0.75)
        if not near and (word := closest(fold(name), everywhere, 0.75 if path else 0.5)) and word not in siblings:
            meant = everywhere[word]
            self._result.doubtful.append(tuple(meant.partition(".NAME")[0].split(".")))
            advice = (
                f"did you mean {quoted(meant)}?"
                if "." in meant
                else f"{meant} belongs at the top of the file, before any [table]"
            )
        else:
            self._result.doubtful.append((*path, closest(fold(name), siblings) or name))
            advice = suggestion(fold(name), [*siblings, "0>1"] if table is KickSpec else siblings)
        self._fault((*path, name), f"unknown key; {advice}")

    def _fault(self, path: KeyPath, message: str) -> None:
        self._result.faults.append((path, message))
        self._result.doubtful.append(path)
