import re

import pytest

from blockgame import Handling
from blockgame.config.schema import keys_of, walk_keys
from blockgame.loader.spec import RulesetFile
from tests.helpers import ROOT

GLOSSARY = (ROOT / "docs/glossary.md").read_text(encoding="utf-8")
FIRST_CELLS = re.findall(r"(?m)^\| ([^|]+) \|", GLOSSARY)
WORDS = {word.lower() for cell in FIRST_CELLS for word in cell.split(", ")}


def test_each_key_that_it_names_exists():
    known = {*dict(walk_keys(RulesetFile)), *keys_of(Handling)}
    assert set(re.findall("`(.+?)`", GLOSSARY)) - known == set()


@pytest.mark.parametrize("word", ["das", "arr", "sdf", "are", "irs", "srs", "t-spin", "b2b", "7-bag", "20g", "pps"])
def test_a_players_word_has_a_row(word):
    assert word in WORDS
