"""The workshop, worked with the mouse alone."""

import blockgame
from blockgame.authoring.workshop.document import Document
from blockgame.ui.drawing.geometry import Box
from tests.helpers import DOT, write


def click(app, *texts):
    for text in texts:
        app.click_text(text)


def test_a_stroke_goes_on_round_the_ring_and_past_it(app):
    view = app.edit(write("mine.toml", 'pieces.A.shape = "##/##"'))
    box = view.pieces.grid.box
    app.click(box(-1, 0), drag_to=[box(-1, -1), box(2, -1), box(2, -2)])
    assert view.editor.drawing.picture(0).rows == (".##.", "###.", "####", "...#")
    app.tap("CTRL+Z")
    assert not view.document.is_modified


def test_a_drag_draws_gravity_as_one_edit(app):
    view = app.edit("modern")
    click(app, "Board and gravity")
    plot = view.world.plot.box
    app.click(Box(plot.x, plot.y, 0, 0), drag_to=[Box(plot.right, plot.bottom, 0, 0)])
    rules = view.document.rules
    assert rules.rows_per_frame(1) > 15 > rules.rows_per_frame(8) > rules.rows_per_frame(15)
    assert "level" not in view.document.text
    app.tap("CTRL+Z")
    assert not view.document.is_modified


def test_the_kick_lab_has_buttons(app):
    view = app.edit("modern")
    click(app, "Kick lab", "Other piece", "Other piece", "Rotate right", "Remove", "↑", "Mirror to 0>3")
    turns = view.editor.piece.transitions[0]
    assert turns["cw"].kicks == ((-1, 2), (-1, 1), (0, -2), (-1, -2))
    assert turns["ccw"].kicks == ((1, 2), (1, 1), (0, -2), (1, -2))


def test_i_meant_it_allows_the_warning(app):
    view = app.edit(write("mine.toml", '[pieces.A]\nshape = "#.#"\n'))
    click(app, "I meant it")
    assert view.document.text.startswith('allow = ["disconnected"]\n')
    assert view.document.problems == []


def test_a_set_with_a_trigger_is_made_tried_and_saved(app, home):
    view = app.open("workshop", Document.new())
    app.frame()
    click(app, "Pick from a palette", "Add 5 at random", "Triggers", "+  New trigger", "lines are cleared")
    click(app, "Add points", "add 100 to score", "*", "lines")
    assert "With lines = 1, 2, 3, 4; score = 0 it gives 100, 200, 300, 400." in app.texts()
    click(app, "Done  (Enter)", "Try it")
    assert app.view.trace.is_shown
    click(app, "Back", "Save", "Done  (Enter)", "Not now")
    rules = blockgame.load(home / "rulesets/my-pieces.toml")
    assert [piece.states[0].count for piece in rules.pieces] == [5] * 5
    assert rules.triggers["score_on_clear"].set["score"].text == "score + 100 * lines"
    assert view.document.problems == []


def test_a_weight_can_be_made_to_follow_the_level(app):
    view = app.edit(write("mine.toml", DOT))
    click(app, "Weight", "+", "level", "Done  (Enter)")
    assert 'weight = "1 + level"' in view.document.text


def test_typing_narrows_the_names_and_shows_the_error(app):
    view = app.edit(write("mine.toml", f'triggers.t = {{ on = "spawn", if = "1", say = "x" }}{DOT}'))
    click(app, "Triggers", "1")
    for letter in "total_l":
        app.send("on_text", letter)
    app.frame()
    assert "cannot use" in app.texts()
    assert "placed" not in app.texts()
    app.tap("TAB", "ENTER")
    assert view.document.rules.triggers["t"].if_.text == "total_lines"
