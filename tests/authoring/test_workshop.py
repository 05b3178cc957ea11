import difflib
import errno
import os
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import blockgame
from blockgame import language
from blockgame.authoring.workshop import palette, world
from blockgame.authoring.workshop.document import Document, Refused
from blockgame.authoring.workshop.kick_lab import KickLab
from blockgame.authoring.workshop.pieces import PieceEditor
from blockgame.engine.rules.formula import Formula
from blockgame.loader import catalog
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import BUNDLED, DOT, bundled, write

ODD = """\
# A file in nobody's style
Extends = 'modern'   # kept
without = 'pieces.Z'
Pieces = { Q = { Shape = [[0, 1], [1, 1]] }, q.cells = [[0, 0], [1, 0]] }
tests = [{ piece = "Q", expect.piece = "Q" }]
Gravity.Frames-Per-Row = { 1 = 30, 05 = "40 - level" }
[Rotation]
Kicks = "mine"
[kicks.mine]
"0>R" = [[0, 0]]""".replace("\n", "\r\n")


def open_copy(name):
    shutil.copy(catalog.bundled_files()[name], "copy.toml")
    return PieceEditor(Document.open("copy.toml"))


def open_text(text):
    return PieceEditor(Document.open(str(write("mine.toml", text))))


def changed_lines(before, after):
    lines = [line[0] for line in difflib.ndiff(before.split("\n"), after.split("\n"))]
    return max(lines.count("-"), lines.count("+"))


@pytest.mark.parametrize("name", BUNDLED)
def test_saving_without_edits_changes_no_byte(name):
    open_copy(name).document.save()
    assert Path("copy.toml").read_bytes() == catalog.bundled_files()[name].read_bytes()


@pytest.mark.parametrize("name", ["srs", "textbook", "sega", "nintendo-left", "pentomino", "tiny", "shifters"])
def test_one_cell_is_one_line_in_bundled_files(name):
    editor = open_copy(name)
    before = editor.document.text
    for index in range(len(editor.document.rules.pieces)):
        editor.select(index)
        drawing = editor.drawing
        for cell in {(0, 0), (drawing.width - 1, drawing.height - 1)}:
            filled = cell not in drawing.states[0].cells
            if filled or drawing.states[0].count > 1:
                editor.paint(cell, filled)
                assert changed_lines(before, editor.document.text) == 1
                assert editor.piece.states[0].count == drawing.states[0].count + (1 if filled else -1)
                editor.document.undo()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('"""\n  .X.\n  XXX\n  """', '"""\n  .XX\n  XXX\n  """'),
        ('"""\n T\nTTT\n"""', '"""\n TT\nTTT\n"""'),
        ('[\n". # .",  # top.\n"# # #"]', '[\n". # #",  # top.\n"# # #"]'),
        ('"□■□/■■■"', '"□■■/■■■"'),
        ("[[0, 1, 0], [1, 1, 1]]", "[[0, 1, 1], [1, 1, 1]]"),
    ],
)
def test_a_picture_keeps_its_style(before, after):
    editor = open_text(f"[pieces.T]\nshape = {before}  # mine\n")
    editor.paint((2, 1), True)
    assert editor.document.text == f"[pieces.T]\nshape = {after}  # mine\n"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_saved_as_utf_8_with_its_line_ends_and_comments(codec):
    Path("odd.toml").write_bytes(ODD.encode(codec))
    editor = PieceEditor(Document.open("odd.toml"))
    editor.add()
    world.set_board(editor.document, "width", 12)
    editor.document.save()
    text = Path("odd.toml").read_bytes().decode()
    assert text.count("\n") == text.count("\r\n")
    assert text.startswith("# A file in nobody's style\r\nExtends = 'modern'   # kept\r\n")


def test_a_bundled_ruleset_becomes_a_file_of_overrides(home):
    editor = PieceEditor(Document.open("nes"))
    editor.set_weight(3)
    editor.select(1)
    editor.delete()
    editor.document.save()
    assert (home / "rulesets/my-nes.toml").read_text() == (
        'name = "My NES"\nkind = "game"\nextends = "nes"\nwithout = ["pieces.O"]\n\n[pieces.I]\nweight = 3\n'
    )
    assert Document.open(str(catalog.bundled_files()["nes"])).path.name == "my-nes-2.toml"


@pytest.mark.parametrize(
    ("code", "make", "names"),
    [
        ("en", Document.new_game, ["My game", "My game 2"]),
        ("zh", Document.new_game, ["我的游戏", "我的游戏 2"]),
        ("zh", Document.new, ["我的方块", "我的方块 2"]),
    ],
)
def test_a_new_file_is_named_in_the_players_language(code, make, names):
    language.choose(code)
    first = make()
    first.save()
    assert [document.loaded.stack.named[0].title for document in (first, make())] == names


def test_a_bundled_game_becomes_the_players_own_in_their_language():
    language.choose("zh")
    assert Document.open("modern").rules.name == "我的现代"


def test_a_renamed_piece_keeps_its_states_its_spins_and_its_tests():
    editor = open_copy("modern")
    editor.select(2)
    editor.rename("Тэ")
    rules = editor.document.rules
    assert editor.piece.states == bundled("srs").pieces[2].states
    assert rules.spins.corners == ("Тэ",)
    assert "T" not in rules.pieces_by_name
    assert editor.document.problems == []


def test_a_table_starts_from_the_matrix_and_one_key_removes_the_drift():
    editor = open_copy("srs")
    states = editor.piece.states
    editor.switch_method()
    assert editor.piece.method == "table"
    assert editor.piece.states == states
    assert editor.can_be_steadied is True
    editor.remove_drift()
    assert editor.piece.states == states[:2]
    assert editor.can_be_steadied is False


def test_a_mirrored_table_still_turns_clockwise():
    editor = open_copy("nintendo-right")
    editor.select(5)
    editor.redraw(editor.drawing.mirrored())
    assert editor.piece.states == bundled("nintendo-right").pieces_by_name["L"].states


def test_the_pivot_moves_by_half_cells():
    editor = open_text('pieces.A.shape = "###"')
    editor.redraw(editor.drawing.pivot_moved(1, 0))
    assert "pivot = [1.5, 0.5]" in editor.document.text
    editor.redraw(editor.drawing.pivot_moved(-1, 0))
    assert "pivot" not in editor.document.text


def test_an_edit_that_would_break_the_file_is_refused():
    editor = open_copy("big")
    world.set_board(editor.document, "width", 4)
    with pytest.raises(Refused, match="4 wide and the board 3"):
        world.set_board(editor.document, "width", 3)
    assert editor.document.rules.board.width == 4


def test_a_point_in_a_formula_changes_only_its_level():
    document = Document.open("modern")
    before = [document.rules.rows_per_frame(level) for level in range(1, 16)]
    world.set_speed(document, 5, 1 / 6)
    after = [document.rules.rows_per_frame(level) for level in range(1, 16)]
    assert after[:4] == before[:4]
    assert after[4] * 6 == 1
    assert after[5:] == before[5:]
    world.remove_point(document, 5)
    assert document.rules.gravity == bundled("modern").gravity


def test_a_drawn_curve_is_a_short_table_that_follows_the_stroke():
    document = open_text('extends = "modern"\nlevels.max = 99\ngravity.frames_per_row = "100 - level"\n').document
    speeds = {level: 1.05**level / 60 for level in range(20, 100)}
    world.draw_curve(document, speeds)
    assert len(document.rules.gravity_curve[1].entries) <= 16
    assert max(map(len, document.text.splitlines())) < 40
    assert document.text.count("100 - level") == 1
    assert document.rules.rows_per_frame(19) * 81 == 1
    assert all(0.6 < document.rules.rows_per_frame(level) / speed < 1.1 for level, speed in speeds.items())


@pytest.mark.parametrize(("turn", "wall"), [("cw", -1), ("ccw", 1)])
def test_a_kick_off_either_wall_is_still_tested_on_another_width(turn, wall):
    editor = PieceEditor(Document.open("modern"))
    editor.select(2)
    lab = KickLab(editor)
    lab.try_turn(turn)
    for _ in range(9):
        lab.move(wall, 0)
    lab.try_turn("ccw" if turn == "cw" else "cw")
    lab.save_test()
    assert f"kicks by [{-wall}, 0]" in editor.document.text
    for width in (13, 6):
        world.set_board(editor.document, "width", width)
        assert editor.document.problems == []
    editor.document.undo()
    assert (editor.document.rules.board.width, editor.document.problems) == (13, [])


def test_reversed_kicks_are_those_of_srs():
    editor = PieceEditor(Document.open("modern"))
    editor.select(2)
    before = editor.piece.transitions[1]["ccw"].kicks
    lab = turned(KickLab(editor))
    lab.copy_reversed()
    assert '"1>0"' in editor.document.text
    assert editor.piece.transitions[1]["ccw"].kicks == before


def test_the_palette_adds_and_removes_pieces_under_their_usual_names():
    editor = PieceEditor(Document.new())
    for shape in palette.shapes_in("4"):
        palette.toggle(editor, "4", shape)
    assert sorted(editor.document.rules.pieces_by_name) == list("IJLOSTZ")
    assert editor.document.problems == []
    palette.toggle(editor, "4", shape)
    assert len(editor.document.rules.pieces) == 6
    assert [len(palette.shapes_in(group)) for group in palette.GROUPS] == [4, 7, 18, 60]


def test_a_point_in_a_table_is_one_line_in_its_place():
    document = open_copy("nes").document
    before = document.text
    world.set_point(document, 11, Formula(9))
    assert document.text == before.replace("10 = 5\n", "10 = 5\n11 = 9\n")


def test_the_kick_lab_shows_the_engines_own_attempts_and_saves_them_as_a_test():
    editor = PieceEditor(Document.open("modern"))
    editor.select(2)
    lab = KickLab(editor)
    lab.put((4, 0))
    lab.try_turn("cw")
    tried = [attempt for attempt in lab.attempts() if attempt.tried]
    assert [attempt.offset for attempt in tried] == [(0, 0), (-1, 0), (-1, 1)]
    assert [attempt.blocked_by for attempt in tried] == [[(4, -1)], [(3, -1)], []]
    assert [attempt.won for attempt in tried] == [False, False, True]
    lab.save_test()
    assert editor.document.problems == []
    lab.remove_offset(2)
    assert lab.after.orientation == 0
    assert len(editor.document.problems) == 1
    assert editor.document.rules.pieces_by_name["J"].kicks.name == "srs"


def test_a_failed_write_keeps_the_edits_and_the_old_file(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    editor = open_text(DOT)
    editor.add()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refused, match="No space left"):
        editor.document.save()
    assert editor.document.is_modified is True
    assert [path.name for path in Path().iterdir()] == ["mine.toml"]
    assert Path("mine.toml").read_text() == DOT[1:]


def test_a_change_on_disk_is_taken_up_or_asked_about():
    editor = open_text(DOT)
    document = editor.document
    write("mine.toml", f"board.width = 7{DOT}")
    assert document.check_disk() is False
    assert document.rules.board.width == 7
    editor.add()
    write("mine.toml", f"board.width = 8{DOT}")
    assert document.check_disk() is True
    assert document.rules.board.width == 7
    document.take_disk()
    assert len(document.rules.pieces) == 1
    assert document.undo() is True
    assert len(document.rules.pieces) == 2


def turned(lab):
    lab.try_turn("cw")
    return lab


EDITS = [
    lambda editor, a, b: editor.select(a),
    lambda editor, a, b: editor.select_state(a),
    lambda editor, a, b: editor.paint((a - 1, b - 1), True),
    lambda editor, a, b: editor.paint((a % 3, b % 3), False),
    lambda editor, a, b: editor.add(),
    lambda editor, a, b: editor.duplicate(),
    lambda editor, a, b: editor.delete(),
    lambda editor, a, b: editor.rename(["T", "t", "a.b", '"角"', "", "Z"][a]),
    lambda editor, a, b: editor.set_color(["red", "#123456", "nope"][a % 3]),
    lambda editor, a, b: editor.set_weight(a),
    lambda editor, a, b: editor.switch_method(),
    lambda editor, a, b: editor.add_state(),
    lambda editor, a, b: editor.remove_state(),
    lambda editor, a, b: editor.remove_drift(),
    lambda editor, a, b: editor.redraw(editor.drawing.mirrored()),
    lambda editor, a, b: editor.redraw(editor.drawing.resized(a % 3 - 1, b % 3 - 1)),
    lambda editor, a, b: editor.redraw(editor.drawing.pivot_moved(a % 2 * 2 - 1, 0)),
    lambda editor, a, b: editor.redraw(editor.drawing.moved(editor.state, a % 3 - 1, b % 3 - 1)),
    lambda editor, a, b: world.set_board(editor.document, "width", a + b),
    lambda editor, a, b: world.set_speed(editor.document, a + 1, 1 / (b + 1)),
    lambda editor, a, b: world.remove_point(editor.document, a),
    lambda editor, a, b: turned(KickLab(editor)).add_offset(a),
    lambda editor, a, b: turned(KickLab(editor)).move_offset(a, b),
    lambda editor, a, b: turned(KickLab(editor)).save_test(),
    lambda editor, a, b: editor.document.undo(),
    lambda editor, a, b: editor.document.redo(),
]
small = st.integers(0, 5)


@given(
    st.sampled_from([None, "modern", "srs", "ars", "nes", "tiny", "mixed", "textbook", "shifters", "master", "birs"]),
    st.lists(st.tuples(st.integers(0, len(EDITS) - 1), small, small), min_size=4, max_size=14),
)
def test_after_any_edits_the_file_loads_to_the_rules_on_screen_and_undo_restores_it(name, edits):
    editor = open_copy(name) if name else open_text(ODD)
    document = editor.document
    original = document.path.read_bytes()
    for number, a, b in edits:
        try:
            EDITS[number](editor, a, b)
        except Refused as refusal:
            assert "cannot change" not in str(refusal)
            assert "TOML" not in str(refusal)
    document.save()
    assert blockgame.load(document.path) == document.rules
    while document.undo():
        pass
    document.save()
    assert document.path.read_bytes() == original


def test_drift_is_the_same_by_matrix_and_by_table():
    editor = open_text('pieces.A.shape = "#../##./..."')
    editor.switch_method()
    assert editor.can_be_steadied
    editor.remove_drift()
    assert editor.can_be_steadied is False
    assert editor.piece.method == "table"
    assert editor.piece.span == 2


def test_tests_that_no_longer_hold_can_be_removed():
    editor = open_copy("modern")
    for left in (1, 0):
        editor.select(left * 2)
        editor.delete()
        editor.document.remove_failing_test()
        assert len(editor.document.own.get("tests", ())) == left
    assert [problem for problem in editor.document.problems if problem.warning != "no-effect"] == []


@pytest.mark.parametrize(("name", "cause"), [(" ", "needs a name"), ("O", "already")])
def test_a_name_that_cannot_be_had(name, cause):
    with pytest.raises(Refused, match=cause):
        open_copy("modern").rename(name)


COMMENTED = """\
rotation.kicks = "mine"
[gravity.rows_per_frame]
# slow
3 = 0.1   # always
[kicks.mine]
"0>1" = [
    [0, 0],   # in place
    [1, 0],   # off the wall
]
[pieces.A]
states = [
    "##/..",   # flat
    "#./#.",   # upright
]
"""


@pytest.mark.parametrize(
    "edit",
    [
        lambda editor: world.set_speed(editor.document, 1, 0.2),
        lambda editor: world.set_speed(editor.document, 9, 0.2),
        lambda editor: turned(KickLab(editor)).add_offset(1),
        lambda editor: turned(KickLab(editor)).nudge_offset(1, 0, 1),
        lambda editor: editor.redraw(editor.drawing.moved(0, 0, -1)),
        lambda editor: editor.add_state(),
    ],
)
def test_comments_inside_lists_and_curves_are_kept(edit):
    editor = open_text(COMMENTED)
    before = editor.document.rules
    edit(editor)
    assert editor.document.rules != before
    assert re.findall("# .*", editor.document.text) == re.findall("# .*", COMMENTED)


def test_a_change_on_disk_that_cannot_be_read_is_asked_about():
    document = open_text(DOT).document
    Path("mine.toml").write_bytes(b"# caf\xe9")
    assert document.check_disk()
    document.keep_mine()
    assert document.check_disk() is False
    assert document.is_modified is True
    write("mine.toml", DOT)
    assert not document.check_disk()
    Path("mine.toml").write_bytes(b"# th\xe9")
    assert document.check_disk()


def test_a_deleted_file_counts_as_unsaved():
    document = open_text(DOT).document
    Path("mine.toml").unlink()
    assert document.check_disk() is False
    assert document.is_modified is True


def test_redo_does_not_revert_a_change_from_disk():
    editor = open_text(DOT)
    editor.add()
    editor.document.undo()
    write("mine.toml", f"# new{DOT}")
    assert editor.document.check_disk() is False
    assert editor.document.redo() is False


@pytest.mark.parametrize(
    ("cells", "side"),
    [([(1, 2)], 2), ([(1, 2), (2, 1)], 2), ([(0, 1), (0, 0)], 2), ([(0, 1), (2, 1), (3, 1)], 4), ([(0, 1), (2, 1)], 3)],
)
def test_a_new_piece_gets_a_box_that_fits(cells, side):
    editor = PieceEditor(Document.new())
    for cell in cells:
        editor.paint(cell, True)
    assert set(editor.easel.drawing.states[0].cells) == {(1, 1), *cells}
    assert max(editor.drawing.width, editor.drawing.height) == side
    assert editor.document.problems == []
    assert editor.drifts is False


def test_drift_is_what_the_problems_list():
    assert open_text('pieces.A.shape = "#../##./..."').drifts is True
    assert open_text('allow = "drift"\npieces.A.shape = "#../##./..."').drifts is False


@pytest.mark.parametrize("name", ["modern", "nes", "master", "pentomino"])
def test_a_renamed_inherited_piece_keeps_its_place_and_the_records(name):
    editor = PieceEditor(Document.open(name))
    before = fingerprint(editor.document.rules, 1)
    editor.select(2)
    for new in ("Mine", editor.piece.name, "Again"):
        editor.rename(new)
        assert editor.index == 2
        assert fingerprint(editor.document.rules, 1) == before


def test_deleting_a_renamed_piece_does_not_bring_the_old_one_back():
    editor = PieceEditor(Document.open("modern"))
    editor.rename("Bar")
    editor.delete()
    assert len(editor.document.rules.pieces) == 6


def test_a_nudged_offset_steps_over_the_others():
    lab = turned(KickLab(open_text(COMMENTED)))
    lab.nudge_offset(0, 1, 0)
    assert lab.transition.kicks == ((2, 0), (1, 0))


def test_a_file_outside_the_rulesets_folder_is_told_the_way_to_the_menu(home):
    assert str(home / "rulesets") in Document.open("five.toml").menu_advice
    assert Document.open("five").menu_advice is None
