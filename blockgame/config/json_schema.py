"""The declared keys as a JSON Schema, for completion in editors."""

from typing import Any, get_args, get_origin

from ..engine.rules.declare import Key
from .schema import Json, item_key, key_pattern, keys_of, value_type


def json_schema(root: type) -> Json:
    return _table(root, root)


def either(*schemas: Json) -> Json:
    return {"anyOf": list(schemas)}


def list_of(schema: Json) -> Json:
    return {"type": "array", "items": schema}


def _table(root: type, table: type) -> Json:
    properties = {
        name: {"description": declared.key.doc} | _value(root, declared.type, declared.key)
        for name, declared in keys_of(table).items()
    }
    schema: Json = {"type": "object", "properties": properties, "additionalProperties": False}
    if pattern := key_pattern(table):
        schema["patternProperties"] = {pattern.regex: properties[pattern.like]}
    return schema


def _value(root: type, annotation: Any, key: Key) -> Json:
    if single := value_type(root, annotation):
        if key.low is None:
            return single.schema
        return single.schema | {"minimum": key.low, "maximum": key.high}
    if get_origin(annotation) is dict:
        return {"type": "object", "additionalProperties": _value(root, get_args(annotation)[1], key)}
    if get_origin(annotation) is tuple:
        item = _value(root, get_args(annotation)[0], item_key(key))
        return either(item, list_of(item))
    return _table(root, annotation)
