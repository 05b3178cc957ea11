"""Modes of other games that are not bundled. Each small file shows that the format can say its defining rule."""

from pathlib import Path

import pytest

from blockgame.authoring.lint import inspect
from blockgame.authoring.ruleset_tests import run_tests

FILES = sorted(Path(__file__).with_name("others").glob("*.toml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_its_defining_rule_is_at_work(path):
    loaded = inspect([str(path)])
    layer = loaded.stack.named[0]
    assert loaded.problems == []
    assert layer.header.tests
    assert list(run_tests(layer, loaded.rules)) == []
