import dataclasses
import json
import tomllib
from pathlib import Path

import jsonschema
import pytest
import tomli
from hypothesis import given

from blockgame.authoring.export import export_game
from blockgame.authoring.lint import inspect
from blockgame.authoring.reference import schema_text
from blockgame.authoring.warnings.drift import drifts
from blockgame.config.schema import keys_of
from blockgame.engine.rules.piece import Piece
from blockgame.loader import catalog
from blockgame.loader.spec import PieceSpec
from tests.helpers import BUNDLED, problems_in, rules_from, write
from tests.strategies import ruleset_texts

SCHEMA = jsonschema.Draft202012Validator(json.loads(schema_text()))


@pytest.mark.parametrize("stack", [*BUNDLED, "master pentomino dig", "nes ars ultra"])
def test_an_export_is_plain_toml_with_equal_rules_and_no_problems(stack):
    loaded = inspect(stack.split())
    text = export_game(loaded).text
    assert "extends" not in tomllib.loads(text)
    assert rules_from(text) == loaded.rules
    assert rules_from(text).name == loaded.rules.name
    assert problems_in(text) == []
    SCHEMA.validate(tomllib.loads(text))


@given(ruleset_texts())
def test_any_ruleset_survives_export(text):
    loaded = inspect(["a.toml"], unsaved={Path("a.toml"): text})
    assert rules_from(export_game(loaded).text) == loaded.rules


def test_each_field_of_a_piece_has_a_key_to_be_written_under():
    fields = {field.name for field in dataclasses.fields(Piece)}
    dealt = {"colors", "numbers"}
    assert fields - keys_of(PieceSpec).keys() == {"name", "half_pivot", *dealt}


@pytest.mark.parametrize("tables", [False, True])
def test_awkward_names_and_far_pivots_survive_export(tables):
    path = write(
        "odd.toml",
        r"""
        name = "a \"b\" \u007f 角"
        timing.fps = "100/3"
        kicks."k.1" = {}
        pieces."\u001b[2J" = { shape = "##", pivot = [-30, 40], kicks = "k.1" }
        """,
    )
    before = inspect([str(path)])
    after = rules_from(export_game(before, tables=tables).text)
    assert after.timing == before.rules.timing
    for exported, piece in zip(after.pieces, before.rules.pieces, strict=True):
        assert exported.name == piece.name
        assert exported.states == piece.states
        assert exported.kicks == piece.kicks


@pytest.mark.parametrize("name", ["modern", "textbook"])
def test_steady_removes_the_drift(name):
    text = export_game(inspect([name]), steady=True).text
    pieces = rules_from(text).pieces
    assert {p.name: len(p.states) for p in pieces} == {"I": 2, "S": 2, "Z": 2, "O": 1, "T": 4, "J": 4, "L": 4}
    assert not any(map(drifts, pieces))
    assert {piece.span for piece in pieces if piece.name in "TJL"} == {3}


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_rulesets_fit_the_schema(name):
    SCHEMA.validate(tomli.loads(catalog.bundled_files()[name].read_text(encoding="utf-8")))


@pytest.mark.parametrize("text", ["board.widht = 1", "board.width = 101", "spawn.at = 'x'", "kicks.k.'0<1' = []"])
def test_the_schema_rejects_mistakes(text):
    assert not SCHEMA.is_valid(tomli.loads(text))
