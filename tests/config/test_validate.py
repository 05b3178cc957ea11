"""The walk over declared keys, on a format that is not the rulesets'."""

from dataclasses import dataclass, fields

import jsonschema
import pytest

from blockgame.config.json_schema import json_schema
from blockgame.config.source import read_file
from blockgame.config.validate import instantiate, validate
from blockgame.engine.rules.declare import key
from tests.helpers import problems_in


@dataclass(frozen=True)
class Shelf:
    books: int = key(0, "Books on it.", 0, 9)


@dataclass(frozen=True)
class Room:
    shelves: dict[str, Shelf] | None = key(None, "By name.")
    counts: dict[str, int] | None = key(None, "By name.", 0, 9)
    sizes: tuple[int, ...] = key((), "At most two.", 0, 2)


SOUND = {"shelves": {"Top": {"books": 3}}, "counts": {"a": 1}, "sizes": 50}


def test_sound_data_becomes_the_declared_tables():
    room = instantiate(Room, validate(Room, SOUND).values)
    assert room == Room({"Top": Shelf(3)}, {"a": 1}, (50,))


def test_a_fault_spoils_a_list_but_only_its_own_entry_of_a_table():
    validated = validate(Room, {"counts": {"a": 1, "b": 10}, "sizes": [1, "x"]})
    assert validated.values == {"counts": {"a": 1}}
    assert [path for path, _ in validated.errors] == [("counts", "b"), ("sizes", 1)]


def test_the_json_schema_comes_from_the_same_keys():
    schema = jsonschema.Draft202012Validator(json_schema(Room))
    assert list(schema.schema["properties"]) == [field.name for field in fields(Room)]
    assert schema.is_valid(SOUND)
    assert not schema.is_valid({"shelves": {"Top": {"books": 10}}})


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_is_read_in_any_unicode_encoding(codec, mark, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(f"{mark}#角".encode(codec))
    assert read_file(path) == "#角"


@pytest.mark.parametrize(
    ("seconds", "is_sound"), [("0.001", True), ("86400", True), ("0.0009", False), ("86400.5", False)]
)
def test_both_limits_of_a_number_are_allowed(seconds, is_sound):
    assert (problems_in(f'extends = "modern"\ngoal.seconds = {seconds}') == []) == is_sound
