from blockgame import paths
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.play.verify import rerun
from blockgame.storage.saved_games import load_saved
from tests.ui.driver import view_named

TWO_SQUARES = [
    'randomizer={kind="sequence", order=["O"]}',
    'board.guide="....OO..../....OO..../....OO..../....OO...."',
    "board.trainer=true",
]


def test_a_wrong_piece_is_taken_back_and_a_built_guide_is_counted(app):
    view = app.play("modern", settings=TWO_SQUARES)
    app.tap("SPACE", "LEFT", "SPACE")
    assert view.game.placed == 1
    assert "does not go there" in app.texts()
    app.tap("SPACE")
    assert (view.trainer.built, view.trainer.flawless) == (1, 0)
    app.wait(1)
    assert view.game.placed == 0
    app.tap("SPACE", "SPACE")
    assert (view.trainer.built, view.trainer.flawless) == (2, 1)
    assert app.window.records.totals().games == 0


def test_a_lost_puzzle_waits_for_undo_and_is_then_solved(app):
    view = app.play("first-turn")
    assert "Spins 1 of 8" in app.texts()
    assert "SCORE" not in app.texts()
    app.tap("SPACE")
    app.wait(3)
    assert app.view is view
    assert view.game.over
    app.tap("U", "LEFT", "LEFT", "X")
    app.press("DOWN")
    app.wait(0.5)
    app.release("DOWN")
    app.tap("X", "SPACE")
    app.wait(2)
    assert app.showing == "ResultsView"
    assert "Score" not in app.texts()
    outcome = app.view.outcome
    assert outcome.record.won
    assert "undo" in outcome.record.flags
    assert rerun(outcome.replay) == outcome.replay.result


def test_undo_takes_back_one_piece_at_a_time_with_its_hold(app):
    view = app.play("modern", settings=['randomizer={kind="sequence", order=["O","T","I","L","J"], repeat=false}'])
    app.tap("LEFT", "SPACE", "C", "SPACE", "U")
    assert (view.game.placed, view.game.active.piece.name, view.game.held) == (1, "T", None)
    app.tap("BACKSPACE", "U")
    assert (view.game.placed, view.game.active.piece.name) == (0, "O")


def test_a_retry_has_no_countdown(app):
    view = app.play("first-turn")
    app.window.change_settings("display", countdown=True)
    app.tap("SPACE", "R")
    assert not view.session.countdown.is_running
    assert view.game.placed == 0


def test_an_opener_that_an_earlier_release_saved_is_continued(app):
    from blockgame.ui.views.play.starting import continue_game
    from blockgame.ui.views.play.view import PlayView
    from blockgame.ui.views.results.onward import nowhere

    live = LiveRules(["opener-tki"], (), inspect(["opener-tki"]))
    app.window.change_settings("display", countdown=False)
    app.window.push(PlayView(live))
    app.tap("SPACE")
    app.menu()
    [path] = paths.saved_games().iterdir()
    continue_game(app.window, load_saved(path), nowhere)
    app.frame()
    assert app.view.game.placed == 1


def test_a_mistake_after_a_pause_starts_no_countdown(app):
    view = app.play("modern", settings=TWO_SQUARES)
    app.window.change_settings("display", countdown=True)
    app.tap("ESCAPE", "ESCAPE")
    assert view.run.countdown.is_running
    app.tap("SPACE", "LEFT", "SPACE")
    assert "does not go there" in app.texts()
    assert not view.run.countdown.is_running


def test_a_question_over_a_game_keeps_its_music_and_backdrop(app):
    game = app.play("nes")
    app.window.push(view_named("question")("Really?", {}))
    assert (app.view.cue, app.view.scenery) == (game.cue, game.scenery)
