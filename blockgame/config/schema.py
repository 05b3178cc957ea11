"""Pydantic models made from the declared keys."""

import dataclasses
import re
from collections.abc import Callable, Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import pydantic

from ..engine.keys import Key, Offset, declaration
from ..loader.forms import MAX_STATES
from ..loader.spec import BoardCell, KickSpec
from ..loader.value_types import value_type
from .locate import fold
from .problems import Invalid
from .values import describe

TRANSITION_PATTERN = "^([0-9]{1,2}|[RLrl]) *-?> *([0-9]{1,2}|[RLrl])$"


@dataclasses.dataclass(frozen=True)
class DeclaredKey:
    name: str
    type: Any
    """Without the `| None` of a key that may be left out."""
    default: Any
    key: Key


@dataclasses.dataclass(frozen=True)
class Rejected:
    """Stands in for a value that failed, so that the rest of its table is still read."""

    error: pydantic.ValidationError


def _declared_keys(table: type) -> dict[str, DeclaredKey]:
    declared = {}
    for field in dataclasses.fields(table):
        if key := declaration(field):
            optional = get_origin(field.type) in (Union, UnionType) and NoneType in get_args(field.type)
            annotation = get_args(field.type)[0] if optional else field.type
            declared[field.name] = DeclaredKey(field.name, annotation, field.default, key)
    return declared


# Not as a decorator: mypy does not believe that a class can be hashed.
keys_of: Callable[[type], dict[str, DeclaredKey]] = cache(_declared_keys)


def inner_table(annotation: Any) -> type | None:
    """The kind of table that a key holds: one, a list of them, or several by name."""
    if value_type(annotation):
        return None
    candidates = (annotation, *get_args(annotation))
    return next((c for c in candidates if isinstance(c, type) and dataclasses.is_dataclass(c)), None)


def walk_keys(table: type, prefix: str = "") -> Iterator[tuple[str, DeclaredKey]]:
    """Every key under a table, with its dotted name."""
    for name, declared in keys_of(table).items():
        yield prefix + name, declared
        if inner := inner_table(declared.type):
            named = ".NAME" if get_origin(declared.type) is dict else ""
            yield from walk_keys(inner, f"{prefix}{name}{named}.")


def transition_name(written: str) -> str | None:
    """A kick table's key such as "0>R", as "0>1". None if it is not one."""
    match = re.match(TRANSITION_PATTERN, written.strip())
    states = [{"r": 1, "l": 3}.get(state.lower()) or int(state) for state in match.groups()] if match else []
    return f"{states[0]}>{states[1]}" if states and max(states) < MAX_STATES else None


@cache
def model_for(table: type) -> type[pydantic.BaseModel]:
    declared = keys_of(table)

    def respell(value: object) -> object:
        if not isinstance(value, dict):
            raise Invalid(f"expected a table with keys such as {next(iter(declared))}, not {describe(value)}")
        respelt: dict[str, object] = {}
        for name, item in value.items():
            # A second spelling of one key stays as it is, and is reported with the unknown keys.
            known = fold(name) in declared and fold(name) not in value and fold(name) not in respelt
            respelt[fold(name) if known else name] = item
        return respelt

    def close_schema(schema: dict[str, Any]) -> None:
        schema["additionalProperties"] = False
        if table is KickSpec:
            schema["patternProperties"] = {TRANSITION_PATTERN: schema["properties"]["any"]}

    fields: dict[str, Any] = {
        name: (
            Annotated[_pydantic_type(key.type, key.key), pydantic.WrapValidator(_keep_going)],
            pydantic.Field(default_factory=NoneType, description=key.key.doc),
        )
        for name, key in declared.items()
    }
    validators: dict[str, Any] = {"respell": pydantic.model_validator(mode="before")(staticmethod(respell))}
    config = pydantic.ConfigDict(extra="allow", json_schema_extra=close_schema, defer_build=True)
    model: type[pydantic.BaseModel] = pydantic.create_model(
        table.__name__, __config__=config, __validators__=validators, **fields
    )
    return model


def _keep_going(value: object, validate: pydantic.ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except pydantic.ValidationError as error:
        return Rejected(error)


def _pydantic_type(annotation: Any, key: Key) -> Any:
    if leaf := value_type(annotation):
        limits = {"minimum": key.low, "maximum": key.high} if key.low is not None else {}
        reader = pydantic.PlainValidator(lambda value: leaf.read(value, key))
        return Annotated[Any, reader, pydantic.WithJsonSchema(leaf.schema | limits)]
    if get_origin(annotation) is dict:
        entry: Any = Annotated[_pydantic_type(get_args(annotation)[1], key), pydantic.WrapValidator(_keep_going)]
        return Annotated[dict[str, entry], pydantic.BeforeValidator(_named_tables)]
    if get_origin(annotation) is tuple:
        item: Any = _pydantic_type(get_args(annotation)[0], Key(key.doc))
        of_pairs = get_args(annotation)[0] in (Offset, BoardCell)
        listing = pydantic.BeforeValidator(
            lambda value: _as_list(value, key, of_pairs), json_schema_input_type=item | list[item]
        )
        return Annotated[list[item], listing]
    return model_for(annotation)


def _named_tables(value: object) -> object:
    if not isinstance(value, dict):
        raise Invalid(f"expected tables by name, like [pieces.T] or [kicks.mine], not {describe(value)}")
    return value


def _as_list(value: object, key: Key, of_pairs: bool) -> object:
    items = value if isinstance(value, list) else [value]
    if of_pairs and items and not any(isinstance(item, list) for item in items):
        items = [value]
    if key.low is not None and key.high is not None and not key.low <= len(items) <= key.high:
        raise Invalid(f"there are {len(items)} entries; list from {key.low} to the limit of {key.high}")
    return items
