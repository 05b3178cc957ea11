import pytest

import blockgame
from tests.helpers import DOT, bundled, rules_from, write


def names(rules):
    return "".join(sorted(piece.name for piece in rules.pieces))


def test_one_piece_is_a_whole_game():
    rules = blockgame.load(write("corner.toml", DOT))
    assert rules.name == "corner"
    assert rules.board.width == 10
    assert rules.rows_per_frame(1) * 60 == 1


def test_tables_merge_and_lists_and_curves_replace():
    rules = rules_from('extends = "nes"\nboard.width = 12\nrotation.turns = "half"\ngravity.frames_per_row = { 5 = 9 }')
    assert rules.board.width == 12
    assert rules.board.hidden == 2
    assert rules.rotation.turns == ("half",)
    assert {rules.speed(level).frames for level in (0, 5, 29)} == {9}


def test_one_gravity_key_replaces_another():
    assert bundled("nes gravity.rows_per_frame=2").gravity.frames_per_row is None


def test_a_new_drawing_drops_the_inherited_pivot_and_method_but_keeps_the_rest():
    write("base.toml", '[pieces.A]\nstates = ["##"]\nmethod = "table"\npivot = [0, 0]\nweight = 3')
    piece = rules_from('extends = "base.toml"\npieces.A.shape = "##"').pieces[0]
    assert piece.method == "matrix"
    assert piece.half_pivot is True
    assert piece.weight == 3


def test_without_removes_what_lies_underneath():
    write("base.toml", 'extends = "modern"\npieces."a.b".shape = "#"')
    rules = rules_from("""extends = "base.toml"\nwithout = ["pieces.S", 'pieces."a.b"', "Spawn.AT"]""")
    assert names(rules) == "IJLOTZ"
    assert rules.spawn.at == "top"


def test_a_piece_set_starts_afresh_unless_it_lies_on_another():
    assert [len(bundled(stack).pieces) for stack in ("modern pentomino", "modern srs pentomino")] == [18, 25]
    assert {piece.kicks.name for piece in bundled("nes pentomino").pieces} == {"auto"}


def test_a_stack_without_a_game_lies_on_modern():
    assert bundled("tiny sprint") == bundled("modern tiny sprint")


def test_the_method_reaches_pieces_underneath_but_not_later_ones():
    assert {len(piece.states) for piece in bundled("nes rotation.method=matrix").pieces} == {4}
    assert rules_from(f'extends = "nes"{DOT}').pieces[-1].method == "matrix"


def test_kicks_override_pieces_underneath_and_are_the_default_for_later_ones():
    write("base.toml", 'extends = "modern"\nrotation.kicks = "none"')
    assert {piece.kicks.name for piece in rules_from(f'extends = "base.toml"{DOT}').pieces} == {"none"}
    assert rules_from(f'extends = "modern"{DOT}').pieces[-1].kicks.name == "auto"


def test_a_list_loses_the_pieces_that_a_later_layer_removed():
    assert rules_from('extends = "master"\nwithout = ["pieces.I"]').randomizer.first == ("J", "L", "T")


def test_a_users_file_hides_a_bundled_one_and_may_extend_it(home):
    write(home / "rulesets/modern.toml", 'extends = "modern"\nboard.width = 13')
    assert blockgame.load("modern").board.width == 13
    assert blockgame.load("modern-plus").board.width == 10


def test_a_path_in_extends_is_relative_to_its_file():
    write("模组 一/base.toml", DOT)
    assert names(blockgame.load(write("模组 一/deep/top.TOML", 'extends = "../base.toml"'))) == "Dot"


@pytest.mark.parametrize("setting", ["spawn.round=right", 'spawn.round="right"', " Spawn.Round = RIGHT "])
def test_a_setting_is_toml_or_a_bare_word(setting):
    assert blockgame.load("modern", settings=[setting]).spawn.round == "right"


def test_colours_that_are_left_out_are_distinct():
    rules = rules_from("".join(f'pieces.P{number}.shape = "#"\n' for number in range(500)))
    assert len({piece.color for piece in rules.pieces[:100]}) == 100


def test_without_takes_back_what_reached_the_pieces():
    write("base.toml", 'extends = "master"\nrotation.method = "matrix"')
    piece = rules_from('extends = "base.toml"\nwithout = ["rotation.kicks", "rotation.method"]').pieces_by_name["S"]
    assert piece.kicks.name == "auto"
    assert len(piece.states) == 2
