from datetime import date

import pytest

from blockgame.play.results.medals import daily_challenge
from tests.helpers import DOT, write

BAR = '\n[pieces.Bar]\nshape = "##"\n'


def home_screen(app):
    app.window.change_settings("display", countdown=False)
    app.window.go.menu()
    app.frame()


def type_in(app, text):
    for letter in text:
        app.send("on_text", letter)
    app.frame()


def test_a_sprint_is_two_presses_away(app):
    home_screen(app)
    app.tap("ENTER", "ENTER")
    assert app.view.game.rules.goal.lines == 40


def test_a_match_is_two_presses_away(app):
    home_screen(app)
    app.window.change_settings("versus", opponent=0)
    type_in(app, "2")
    app.tap("ENTER")
    assert app.showing == "VersusView"
    app.tap("ESCAPE", "UP", "ENTER")


def test_a_puzzle_is_two_presses_away(app):
    home_screen(app)
    type_in(app, "5")
    app.tap("ENTER")
    assert app.view.game.rules.randomizer.kind == "sequence"


def test_one_of_fifty_is_found_by_typing(app, home):
    for number in range(50):
        write(home / f"rulesets/mine-{number}.toml", f'name = "Quilt {number}"{DOT}')
    home_screen(app)
    type_in(app, "quilt 37")
    app.tap("ENTER")
    assert app.view.game.rules.name == "Quilt 37"


def test_a_broken_file_has_a_card_that_says_so(app, home):
    write(home / "rulesets/zigzag.toml", "board.width = 0")
    home_screen(app)
    type_in(app, "zigzag")
    app.wait(0.1)
    assert "has problems" in app.texts()
    app.tap("ENTER")
    assert "board.width" in app.window.notice


def test_a_solved_puzzle_is_marked_and_offers_the_next(app, home):
    for name in ("quilt-a", "quilt-b"):
        keys = 'board.width = 2\ngoal.lines = 1\nrandomizer = { kind = "sequence", order = ["Bar"], repeat = false }'
        write(
            home / f"rulesets/{name}.toml",
            f'name = "{name}"\nboard.height = {len(name) + ord(name[-1]) % 2}\n{keys}{BAR}',
        )
    home_screen(app)
    type_in(app, "quilt")
    app.tap("ENTER", "SPACE")
    app.wait(2)
    assert "Solved" in app.texts()
    app.tap("ENTER")
    assert app.view.game.rules.name == "quilt-b"
    app.tap("ESCAPE", "UP", "ENTER")
    app.frame()
    app.frame()
    assert app.texts().count("Solved") == 1


def test_the_daily_game_is_the_same_all_day_and_is_marked(app):
    home_screen(app)
    type_in(app, "8")
    assert app.view.game.seed == int(f"{date.today():%Y%m%d}")
    assert app.view.session.flags == {"daily"}


@pytest.mark.parametrize("names", [["a", "b", "c"], ["c", "a", "b"]])
def test_the_daily_challenge_changes_with_the_date_alone(names):
    days = [daily_challenge(names, date(2027, 1, day)) for day in (1, 2, 3)]
    assert sorted(name for name, _ in days) == ["a", "b", "c"]
    assert days[0] == daily_challenge(["a", "b", "c"], date(2027, 1, 1))


def test_a_title_that_begins_with_what_is_typed_comes_first(app):
    home_screen(app)
    type_in(app, "nes")
    app.tap("ENTER")
    assert app.view.game.rules.name == "NES"
