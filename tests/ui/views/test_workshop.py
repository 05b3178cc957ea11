import zipfile
from pathlib import Path

import pytest

import blockgame
from blockgame.authoring.workshop.document import Document
from tests.helpers import DOT, write
from tests.ui.driver import is_shade_of


def test_a_piece_is_drawn_with_the_mouse_saved_and_played(app, home):
    app.menu()
    app.click_text("Workshop")
    app.click_text("A new piece set")
    box = app.view.pieces.grid.box
    app.click(box(1, 1), drag_to=[box(0, 1), box(0, 2)])
    app.click(box(2, 1))
    app.tap("CTRL+S", "ENTER", "ESCAPE")
    (piece,) = blockgame.load(home / "rulesets/my-pieces.toml").pieces
    assert piece.states[0].masks == (0b111, 0b001)
    app.tap("ENTER", "SPACE")
    app.wait(0.3)
    grid = app.view.field.layout.grid
    assert [is_shade_of(app.color_at(grid.box(x, 1)), piece.color) for x in (3, 4)] == [True, False]
    app.tap("ESCAPE")
    assert app.showing == "WorkshopView"
    app.tap("CTRL+Z", "CTRL+Z")
    assert app.view.editor.piece.states[0].count == 1


@pytest.mark.parametrize("key", ["Z", "Y", "S", "N", "X"])
def test_a_control_key_fires_only_its_own_command(app, key):
    app.window.change_settings("keys", hard_drop=(key,), restart=(key,))
    view = app.edit(write("mine.toml", DOT))
    app.tap("N", "TAB", f"CTRL+{key}")
    assert len(view.document.rules.pieces) == (1 if key == "Z" else 2)
    assert view.kicks.lab.turn is None


def test_renaming_does_not_type_the_key_that_opened_the_prompt(app):
    view = app.edit(write("mine.toml", DOT))
    app.press("R")
    app.send("on_text", "r")
    app.frame()
    for letter in "角 1":
        app.send("on_text", letter)
    app.tap("ENTER")
    assert view.editor.piece.name == "角 1"


@pytest.mark.parametrize(
    ("answer", "pieces", "showing"),
    [("Save", 2, "CustomView"), ("Discard the edits", 1, "CustomView"), ("Go on editing", 1, "WorkshopView")],
)
def test_leaving_with_unsaved_edits_asks(app, answer, pieces, showing):
    app.edit(write("mine.toml", DOT))
    app.tap("N", "ESCAPE")
    app.click_text(answer)
    assert len(blockgame.load("mine.toml").pieces) == pieces
    assert app.showing == showing


def test_closing_the_window_asks_even_while_trying_the_rules(app):
    app.edit(write("mine.toml", DOT))
    app.tap("N", "ENTER")
    app.send("on_close")
    assert not app.window.closed
    assert app.showing == "Question"


def test_a_change_on_disk_is_asked_about_before_it_is_overwritten(app):
    app.edit(write("mine.toml", DOT))
    app.tap("N")
    write("mine.toml", f"board.width = 7{DOT}")
    app.tap("CTRL+S")
    assert app.showing == "Question"
    assert blockgame.load("mine.toml").board.width == 7
    app.click_text("Keep my edits")
    assert len(blockgame.load("mine.toml").pieces) == 2


def test_the_kick_lab_and_the_gravity_plot(app):
    view = app.edit("modern")
    app.tap("TAB", "PAGEDOWN", "PAGEDOWN", "TAB")
    app.click(view.kicks.grid.box(4, 1))
    app.tap("X")
    assert "Offset 2 is the first that fits" in app.texts()
    app.tap("L", "T", "TAB")
    app.click(view.world.plot.box)
    assert view.editor.piece.transitions[0]["cw"].kicks[:3] == ((0, 0), (-1, 1), (-1, 0))
    assert [level for level, _ in view.document.rules.gravity_curve[1].entries] == [1, 8]
    assert view.document.problems == []


def test_the_kick_lab_says_why_an_offset_was_passed_over(app):
    app.edit("ars-ti")
    app.tap("TAB", "X", "S")
    assert "Offset 2 needs" in app.texts()
    app.tap("Z", "DOWN", "DOWN", "U", "X", "S")
    assert "Offset 2 was passed over" in app.texts()


@pytest.mark.parametrize(
    "text", ["[pieces", "", 'pieces.A.shape = "."', f"board.width = 'x'{DOT}", 'pieces.A.shape = "############"']
)
def test_no_key_crashes_the_workshop_on_a_broken_file(app, text):
    view = app.edit(write("mine.toml", text))
    assert view.document.loaded.errors
    for _ in range(9):
        app.tap(*"XSEL", "DELETE", "SPACE", "UP", "SHIFT+LEFT", *"TAFMDGWHPC", "PAGEDOWN", "N")
        app.click(app.window.metrics.box)
        if app.showing in ("Prompt", "FormulaPrompt", "Question"):
            app.tap("ESCAPE")
        app.tap("TAB")
    assert app.showing == "WorkshopView"


def test_a_colour_games_piece_is_painted_with_the_chosen_letter(app):
    view = app.edit(write("mine.toml", 'match.size = 4\npieces.A.shape = "a./ab"'))
    app.tap("C", "C")
    app.click(view.pieces.grid.box(1, 1))
    assert view.editor.drawing.picture(0).rows == ("ac", "ab")


def answer(app, text):
    app.frame()
    for letter in text:
        app.send("on_text", letter)
    app.tap("ENTER")


def new_game(app):
    app.open("workshop", Document.new_game())
    app.frame()
    return app.view


def test_a_newcomer_makes_a_game_on_the_first_page_names_it_and_shares_it(app, home, monkeypatch):
    monkeypatch.setattr("blockgame.ui.views.workshop.view.show_file", lambda *_: None)
    new_game(app)
    assert "extends" not in app.texts()
    app.tap("DOWN", "LEFT", "DOWN", "DOWN", "LEFT", "DOWN", "RIGHT", "DOWN", "LEFT", "DOWN", "RIGHT", "DOWN", "RIGHT")
    app.tap("CTRL+S")
    answer(app, "Thin ice")
    app.click_text("Share it as one file")
    with zipfile.ZipFile(home / "shared/thin-ice.zip") as archive:
        archive.extractall("sent")
    for folder in (home / "rulesets", Path("sent/thin-ice")):
        rules = blockgame.load(folder / "thin-ice.toml")
        assert rules.name == "Thin ice"
        assert [piece.name for piece in rules.pieces] == [piece.name for piece in blockgame.load("tiny").pieces]
        assert (rules.board.width, rules.board.height) == (9, 21)
        assert rules.rows_per_frame(1) == 20
        assert rules.goal.lines == 40


@pytest.mark.parametrize(("row", "choices"), [(1, 4), (5, 6), (6, 4)])
def test_each_list_on_the_first_page_comes_round_to_the_same_game(app, row, choices):
    view = new_game(app)
    before = view.document.rules
    app.tap(*["DOWN"] * row)
    for _ in range(choices - 1):
        app.tap("RIGHT")
        assert view.document.rules != before
    app.tap("RIGHT")
    assert view.document.rules == before


def test_a_name_that_is_taken_overwrites_nothing(app, home):
    write(home / "rulesets/mine.toml", DOT)
    new_game(app)
    app.tap("DOWN", "RIGHT", "ESCAPE")
    app.click_text("Save")
    answer(app, "Mine")
    app.click_text("Not now")
    assert app.showing == "CustomView"
    assert (home / "rulesets/mine.toml").read_text(encoding="utf-8") == DOT.lstrip()
    assert blockgame.load("mine-2").name == "Mine"


@pytest.mark.parametrize("name", [" ", "con"])
def test_a_name_that_will_not_do_is_asked_for_again(app, home, name):
    new_game(app)
    app.tap("CTRL+S")
    answer(app, name)
    assert app.showing == "Prompt"
    assert not (home / "rulesets").exists()


def test_every_key_of_a_card_can_be_walked_through(app):
    text = """
        extends = "modern"
        summary = "Short"
        keywords = ["one", "two"]
        heading = "Mine"
        cover = { board = "#..#/####", badge = "4", color = "red" }
        options.size = { key = "board.width", values = [8, 10] }
        options.base.layers = { Old = "nes", New = "modern" }
    """
    view = app.edit(write("mine.toml", text))
    before = view.document.loaded.stack.named[0].header
    app.click_text("Rules")
    for _ in range(30):
        app.tap("V", "ENTER")
        if app.showing == "Prompt":  # an empty value
            app.tap("ESCAPE")
        app.tap("DOWN")
    assert view.document.loaded.stack.named[0].header == before


def test_the_footer_has_three_keys_and_one_for_the_rest(app):
    app.edit(write("mine.toml", DOT))
    assert "Slide" not in app.texts()
    app.tap("F2")
    assert "Slide" in [label.text for label in app.view.key_sheet.canvas.texts]
    app.tap("ESCAPE")
    assert app.showing == "WorkshopView"
