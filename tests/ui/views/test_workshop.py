import pytest

import blockgame
from tests.helpers import DOT, write
from tests.ui.driver import is_shade_of


def test_a_piece_is_drawn_with_the_mouse_saved_and_played(app, home):
    app.menu()
    app.click_text("Workshop")
    app.click_text("A new piece set")
    box = app.view.pieces.grid.box
    app.click(box(1, 1), drag_to=[box(0, 1), box(0, 2)])
    app.click(box(2, 1))
    app.tap("CTRL+S")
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
    app.tap("PAGEDOWN", "PAGEDOWN", "TAB")
    app.click(view.kicks.grid.box(4, 1))
    app.tap("X")
    assert "Offset 2 is the first that fits" in app.texts()
    app.tap("L", "T", "TAB")
    app.click(view.world.plot.box)
    assert view.editor.piece.transitions[0]["cw"].kicks[:3] == ((0, 0), (-1, 1), (-1, 0))
    assert [level for level, _ in view.document.rules.gravity_curve[1].entries] == [1, 8, 9]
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
    for _ in range(6):
        app.tap(*"XSEL", "DELETE", "SPACE", "UP", "SHIFT+LEFT", *"TAFMDGWHPC", "PAGEDOWN", "N", "TAB")
        app.click(app.window.metrics.box)
        if app.showing == "Prompt":  # the click was on a key of the rules
            app.tap("ESCAPE")
    assert app.showing == "WorkshopView"


def test_a_colour_games_piece_is_painted_with_the_chosen_letter(app):
    view = app.edit(write("mine.toml", 'match.size = 4\npieces.A.shape = "a./ab"'))
    app.tap("C", "C")
    app.click(view.pieces.grid.box(1, 1))
    assert view.editor.drawing.picture(0).rows == ("ac", "ab")
