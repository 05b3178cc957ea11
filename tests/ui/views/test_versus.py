import pytest
from pyglet.event import EventDispatcher

from blockgame.cli import main
from tests.helpers import bundled, left_edge


class Controller(EventDispatcher):
    name = "Pad"

    def open(self):
        pass


for event in ("on_button_press", "on_button_release"):
    Controller.register_event_type(event)


def begin(app, stack="modern"):
    app.window.go.versus((bundled(stack), bundled(stack)), 1, None, None, app.window.go.menu, seed=1)
    app.wait(1.7)
    return app.view.match.round.games


def test_each_half_of_the_keyboard_plays_its_own_side(app):
    left, right = begin(app)
    x = left_edge(left)
    app.tap("A", "RIGHT", "RIGHT")
    assert left_edge(left) == x - 1
    assert left_edge(right) == x + 2


@pytest.mark.parametrize("stack", ["modern", "pentomino"])
def test_a_match_ends_in_results_and_a_replay_and_r_plays_again(app, home, stack):
    begin(app, stack)
    app.tap(*["UP"] * 25)
    app.wait(3)
    assert "Winner: Left player" in app.texts()
    assert "Attack a minute" in app.texts()
    (path,) = (home / "replays").iterdir()
    assert main(["replay", str(path), "--verify"]) == 0
    app.click_text("Watch the replay")
    app.wait(2)
    assert app.view.match.wins == (1, 0)
    app.tap("ESCAPE", "R")
    assert app.view.match.wins == (0, 0)


def test_two_gamepads_have_a_side_each_and_unplugging_one_pauses(app):
    pads = [Controller(), Controller()]
    for pad in pads:
        app.window.gamepads.on_connect(pad)
    left, right = begin(app)
    pads[1].dispatch_event("on_button_press", pads[1], "leftshoulder")
    assert left.held is None
    assert right.held
    pads[0].dispatch_event("on_button_press", pads[0], "leftshoulder")
    assert left.held
    for pad in pads:
        app.window.gamepads.on_disconnect(pad)
    assert app.showing == "MatchPauseView"


def test_the_right_player_has_a_handling_of_their_own(app):
    app.window.change_settings("right_handling", das_ms=0, arr_ms=0)
    left, right = begin(app)
    assert left.handling.das_ms == 167
    assert right.handling.das_ms == 0
