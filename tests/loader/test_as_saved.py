"""Files as people save and type them."""

from pathlib import Path

import pytest

import blockgame
from tests.helpers import problems_in, rules_from

CLEAN = '''\
name = "Уголок 角"
[board]
width = 12
[rotation]
turns = ["cw"]
[gravity]
frames_per_row = 4
[queue]
hold = false
[pieces."角"]
color = "#ff6347"
shape = """
.#.
###
"""
'''


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_encodings_and_line_ends(codec, newline):
    Path("mine.toml").write_bytes(CLEAN.replace("\n", newline).encode(codec))
    rules = blockgame.load("mine.toml")
    assert rules == rules_from(CLEAN)
    assert rules.name == "Уголок 角"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[board]\nwidth", "[BOARD]\n\tWidth"),
        ("frames_per_row", "Frames-Per-Row"),
        ("12", '" 12 "'),
        ("12", "12.0"),
        ("= 4", '= "4.0"'),
        ("= 4", "= { 1 = 4 }"),
        ('["cw"]', '"CW"'),
        ("false", '"False"'),
        ("#ff6347", "Tomato"),
    ],
)
def test_spellings(clean, typed):
    assert rules_from(CLEAN.replace(clean, typed)) == rules_from(CLEAN)


@pytest.mark.parametrize(
    "picture",
    [
        '".#./###"',
        '".#./###/"',
        '".#. / ###"',
        '[".#", "###"]',
        '[" T", "TTT"]',
        '[". # .", "# # #"]',
        '["·■·", "■■■"]',
        '["\u00a0#", "###"]',
        "[[0, 1, 0], [1, 1, 1]]",
        '[["_", "x"], ["x", "x", "x"]]',
        '"""\n\t.#.  \n\t###\n\t"""',
        "'''\n\n   X\n  XXX\n\n'''",
    ],
)
def test_pictures(picture):
    assert rules_from(f"pieces.T.shape = {picture}") == rules_from('pieces.T.shape = [".#.", "###"]')


def test_spaces_are_cells_where_no_other_mark_is():
    assert rules_from('pieces.A.shape = "# #"') == rules_from('pieces.A.shape = "#.#"')


@pytest.mark.parametrize(
    ("clean", "typed", "cause"),
    [
        ("= 4", '= "4,5"', "ambiguous"),
        ("12", '"1,2"', "ambiguous"),
        ("= 4", "= 4,5", "decimal point"),
        (".#.", "\t#", "tab"),
        ('"#ff6347"', "“#ff6347”", "straight quotes"),
        ('"#ff6347"', "#ff6347", "in quotes"),
        ('"角"]', "角]", "in quotes"),
        ("false", "False", "lower case"),
        ("width = 12", "width = 12\nWidth = 13", "twice"),
    ],
)
def test_what_is_ambiguous_gets_a_message(clean, typed, cause):
    (problem,) = problems_in(CLEAN.replace(clean, typed))
    assert cause in problem.message


def test_a_legacy_encoding_is_named_with_its_place():
    Path("mine.toml").write_bytes('\nname = "Café"'.encode("cp1252"))
    with pytest.raises(blockgame.RulesetError, match=r"mine.toml:2:12: error: .* save the file with the UTF-8"):
        blockgame.load("mine.toml")
