from blockgame import load
from blockgame.play.versus.lineup import Lineup, Person


def open_ready(app):
    app.open("versus", Lineup((Person(), Person()), load("modern"), load("nes"), 1), seed=1)
    app.frame()


def lose_on_the_left(app):
    app.wait(4)
    while app.showing == "VersusView":
        app.tap("W")
        app.wait(0.2)


def test_each_side_lists_the_keys_that_its_rules_have(app):
    open_ready(app)
    assert app.texts().count("Rotate clockwise") == 2
    assert app.texts().count("Hold") == 1


def test_the_match_starts_when_both_are_ready_and_has_their_names(app):
    open_ready(app)
    app.tap("KEY_2")
    app.send("on_text", " Right hand ")
    app.tap("ENTER", "W")
    assert app.showing == "ReadyView"
    app.tap("UP")
    assert app.view.names == ["Player 1", "Right hand"]


def test_the_tally_lasts_through_rematches_and_can_be_cleared(app):
    open_ready(app)
    app.tap("ENTER")
    lose_on_the_left(app)
    app.tap("ENTER")
    lose_on_the_left(app)
    assert "this sitting: 0 – 2" in app.texts()
    open_ready(app)
    assert "this sitting: 0 – 2" in app.texts()
    app.tap("DELETE")
    assert "this sitting" not in app.texts()
