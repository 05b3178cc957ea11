from benchmarks.planting import bot_game
from blockgame.storage.replay import Replay
from blockgame.storage.replay_file import load_replay
from tests.helpers import ROOT, bundled
from tests.ui.driver import is_shade_of


def finish_review(app):
    while not app.view.review.is_done:
        app.frame()
    app.frame(1)
    app.frame()


def test_the_marks_fill_in_and_lead_to_the_better_placement_and_to_practice(app):
    replay, planted = bot_game(bundled("modern sprint"), 3, 1, pieces=24, mistakes=2)
    app.open("replay", replay)
    app.tap("R")
    view = app.view
    assert "Reviewing…" in app.texts()
    finish_review(app)
    assert "Reviewing…" not in app.texts()
    assert f"{view.review.accuracy:.1f}%" in app.texts()
    assert view.mistake.turn.number == planted[0]

    app.tap("DOWN")
    mistake = view.mistake
    assert mistake.turn.number == planted[1]
    from blockgame.ui.drawing import style

    corner = view.field.layout.grid.box(*min(mistake.better.placement.cells))
    assert is_shade_of(app.color_at(corner._replace(width=2)), style.GOOD)

    app.tap("T")
    assert app.showing == "PracticeView"
    assert app.view.game.board.masks == mistake.turn.game.board.masks
    assert app.view.game.previews == mistake.turn.game.previews
    app.tap("ESCAPE")
    app.click_text(f"#{planted[0]}")
    assert view.mistake.turn.number == planted[0]
    app.tap("SPACE")
    app.wait(1)
    assert view.mistake is None
    assert view.game.placed > planted[0]


def test_the_results_offer_a_review(app):
    app.play("modern")
    while not app.view.game.over:
        app.tap("SPACE")
        app.wait(0.2)
    app.wait(2)
    app.click_text("Review")
    finish_review(app)
    assert app.view.review.mistakes
    app.tap("ESCAPE")
    assert app.showing == "ResultsView"


def test_each_seat_of_a_match_has_its_own_review(app):
    app.open("review", load_replay(next((ROOT / "tests/frozen").rglob("two-rates.replay"))), seat=1)
    finish_review(app)
    second = app.view.review
    assert "Judged for attack" in app.texts()
    app.tap("TAB", "SPACE")
    app.wait(3)
    assert (app.view.review.seat, app.view.game) == (0, app.view.seats.games[0])
    app.tap("TAB")
    assert app.view.review is second


def test_a_damaged_replay_says_so(app):
    replay, _ = bot_game(bundled("modern"), 0, 1, pieces=12)
    app.open("review", Replay.alone(replay.seats[0], 2, replay.rounds[0].seats[0]))
    finish_review(app)
    assert "damaged" in app.texts()
    assert "%" not in app.texts()
