"""Editors' checkers read TOML 1.0, as `tomllib` does. The game itself also reads 1.1."""

import tomllib

import tomli

from tests.helpers import ROOT


def test_every_bundled_file_is_toml_1_0():
    files = [*ROOT.glob("rulesets/**/*.toml"), *ROOT.glob("assets/music/*.toml")]
    assert ROOT / "rulesets/games/novice.toml" in files
    for path in files:
        text = path.read_text(encoding="utf-8")
        assert tomllib.loads(text) == tomli.loads(text), path
