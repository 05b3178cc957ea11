"""Lessons, and the introductions of special games."""

import pytest

from blockgame import paths
from blockgame.authoring import library
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.authoring.ruleset_tests import passes
from blockgame.authoring.scenario import board_rows, play
from blockgame.play import daily
from blockgame.play.intro import MOST_SECONDS, frames_of, intro_in
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.storage.saved_games import saved_files
from tests.helpers import bundled, write

KEYS = {"←": "LEFT", "→": "RIGHT", "↓": "DOWN", "↑": "UP", "Space": "SPACE"}
SPECIAL = [
    entry.name for entry in library.bundled_entries() if entry.heading == "Special cells" or entry.shelf == "colours"
]


def start(app, *names):
    from blockgame.ui.views.play.starting import start_game

    app.home()
    start_game(app.window, LiveRules(names, (), inspect(names)))
    app.frame()


@pytest.mark.parametrize("lesson", ["move", "rotate", "tuck", "hold", "spin"])
def test_pressing_the_key_that_is_shown_passes_a_lesson(app, lesson):
    view = app.play(f"lesson-{lesson}")
    for _ in range(100):
        app.wait(0.4)
        if view.game.over:
            break
        assert view.field.instruction.gap
        key = KEYS.get(view.field.instruction.key, view.field.instruction.key)
        app.press(key)
        app.wait(0.3 if key == "DOWN" else 0)
        app.release(key)
    assert view.game.won
    app.wait(3)
    assert "Well done!" in app.texts()
    assert "PPS" not in app.texts()
    assert "finesse" not in app.texts().lower()


def test_a_miss_says_try_again_and_starts_the_lesson_again(app):
    view = app.play("lesson-move")
    app.tap("SPACE")
    app.wait(0.5)
    assert not view.game.over
    assert "Try again" in app.texts()
    assert view.field.instruction.gap
    app.wait(2)
    assert view.game.placed == 0
    assert "Try again" not in app.texts()


def test_a_passed_lesson_shows_the_rows_that_were_filled(app):
    view = app.play("lesson-move")
    for key in ("LEFT", "RIGHT"):
        app.tap(*[key] * 4, "SPACE")
        app.wait(0.4)
    assert view.game.won
    assert view.last_position().board.full_rows() == [0, 1]


def test_a_hint_for_the_other_piece_says_to_hold(app):
    order = "randomizer = { kind = 'sequence', order = ['S', 'I'] }"
    app.play(write("wells.toml", f"extends = 'modern'\nboard.start = '{'#########./' * 3}#########.'\n{order}"))
    app.tap("H")
    app.wait(0.5)
    assert "Press Hold first" in app.window.notice


def test_a_match_teaches_the_keys(app):
    rules = bundled("modern duel")
    app.open("match", Lineup((Person(), Bot(1)), rules, rules, 1), seed=1)
    app.wait(6)
    assert "Hard drop" in app.texts()


def test_an_abandoned_lesson_is_not_saved(app):
    app.play("lesson-lines")
    app.tap("SPACE", "SPACE")
    app.home()
    assert not list(saved_files(paths.saved_games()))


def test_a_failed_daily_offers_another_try_first(app):
    names = ["modern", "sprint"]
    app.window.change_settings("display", countdown=False)
    app.open("play", LiveRules(names, (), inspect(names)), seed=daily.seed_of(daily.today()), daily=True)
    while not app.view.game.over:
        app.tap("SPACE")
    app.wait(3)
    assert "Copy the result" not in app.texts()
    app.tap("ENTER")
    assert app.view.game.placed == 0


@pytest.mark.parametrize("name", SPECIAL)
def test_a_special_game_has_an_introduction_that_ends_as_its_test_does(name):
    loaded = inspect([name])
    intro = intro_in(loaded.stack.layers, loaded.rules)
    assert all(passes(test, loaded.rules) for test in intro.layer.header.tests if test.intro)
    frames = list(frames_of(intro, loaded.rules, lambda _: None))
    assert 3 < len(frames) / loaded.rules.timing.fps < MOST_SECONDS
    assert board_rows(frames[-1].board, loaded.rules.kinds) == play(loaded.rules, intro.tests[-1])["board"]


def test_an_introduction_waits_for_enter_and_comes_once(app):
    start(app, "blobs")
    assert "HOW IT WORKS" in app.texts()
    app.tap("ESCAPE")  # which does not count as having seen it
    start(app, "blobs")
    assert "Four of a colour that touch pop" in app.texts()
    app.wait(MOST_SECONDS + 1)
    assert app.showing == "IntroView"
    app.tap("ENTER")
    assert (app.showing, app.view.game.placed) == ("PlayView", 0)
    start(app, "blobs")
    assert app.showing != "IntroView"


def test_the_pause_menu_shows_the_introduction_again_and_keeps_the_game(app):
    view = app.play("blast")
    app.tap("SPACE")
    app.wait(1)
    app.tap("ESCAPE")
    frame = view.game.frame
    app.click_text("How it works")
    app.wait(3)
    assert "HOW IT WORKS" in app.texts()
    app.tap("ENTER")
    assert (app.showing, view.game.placed, view.game.frame) == ("PauseView", 1, frame)


def test_an_introduction_that_does_not_suit_the_pieces_is_left_out(app):
    start(app, "icefall", "pentomino")
    assert app.showing == "PlayView"


@pytest.mark.parametrize(
    ("goal", "said"),
    [("pieces = 1", "Goal reached!"), ("lines = 2", "2 lines cleared!"), ("seconds = 1", "Time is up!")],
)
def test_the_results_name_the_goal_that_was_reached(app, goal, said):
    pieces = "randomizer = { kind = 'sequence', order = ['O'] }"
    app.play(write("goal.toml", f"extends = 'modern'\nboard.start = '####..####/####..####'\n{pieces}\ngoal.{goal}"))
    app.tap("SPACE")
    app.wait(6)
    assert said in app.texts()
