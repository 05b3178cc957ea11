from blockgame.authoring.scenario import board_rows
from tests.helpers import DOT, bundled, play_to_the_end, write


def practise(app, stack="modern"):
    app.open("practice", bundled(stack))
    app.frame()
    return app.view


def test_a_stroke_paints_and_one_undo_takes_it_back(app):
    view = practise(app)
    grid = view.field.layout.grid
    app.click(grid.box(0, 0), drag_to=[grid.box(3, 0)])
    assert board_rows(view.game.board) == ["####......"]
    app.tap("U")
    assert board_rows(view.game.board) == []


def test_a_bad_paste_is_told_and_changes_nothing(app, monkeypatch):
    view = practise(app)
    app.tap("SPACE")
    monkeypatch.setattr(app.window, "get_clipboard_text", lambda: "v115@9gF8DeF8")
    app.tap("V")
    assert "cut short" in view.words
    assert len(view.game.board.rows) > 0


def answer(app, text):
    app.send("on_text", text)
    app.tap("ENTER")


def test_the_wrong_character_of_a_pattern_is_selected_for_typing_over(app):
    view = practise(app)
    app.tap("Q")
    answer(app, "O,[SX]p2")
    assert "Character 5" in app.texts()
    answer(app, "z")
    assert app.view is view
    assert {piece.name for piece in view.game.previews[:2]} == {"S", "Z"}


def test_a_paste_past_the_limit_is_refused(app):
    practise(app)
    app.window.set_clipboard_text("TIO" * 9000)
    app.tap("Q", "CTRL+V", "ENTER")
    assert "at most 500 characters" in app.texts()


def test_garbage_comes_at_the_typed_rate(app):
    view = practise(app)
    app.tap("I")
    answer(app, "300")
    app.wait(2)
    assert "300 rows a minute" in app.texts()
    assert view.game.state.garbage_queue.pending > 0


def test_a_replay_is_taken_over_at_a_piece(app):
    app.open("replay", play_to_the_end("modern").replay())
    app.tap("N", "N", "N", "B", "T", "SPACE")
    assert app.showing == "PracticeView"
    assert app.view.game.placed == 3


def test_a_dropped_file_overwrites_only_when_told(app, home):
    mine = write(home / "rulesets/dot.toml", "# mine")
    app.menu()
    app.send("on_file_drop", 0, 0, [str(write("dot.toml", DOT))])
    app.frame()
    assert mine.read_text() == "# mine"
    app.click_text("Replace it")
    assert "Dot" in mine.read_text()
