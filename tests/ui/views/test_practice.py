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
