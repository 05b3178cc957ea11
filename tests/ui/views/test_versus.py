import pytest
from pyglet.event import EventDispatcher

from blockgame.cli import main
from blockgame.play.versus.lineup import Bot, Lineup, Person
from tests.bot.protocol.mocks import all_have_ended, mock
from tests.helpers import bundled, left_edge


class Controller(EventDispatcher):
    name = "Pad"

    def open(self):
        pass


for event in ("on_button_press", "on_button_release"):
    Controller.register_event_type(event)


def begin(app, stack="modern"):
    app.open("match", Lineup((Person(), Person()), bundled(stack), bundled(stack), 1), seed=1)
    app.wait(3.4)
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
    assert "Winner: Player 1" in app.texts()
    assert "APM" in app.texts()
    (path,) = (home / "replays").iterdir()
    assert main(["replay", str(path), "--verify"]) == 0
    app.click_text("Watch the replay")
    app.wait(2)
    assert app.view.wins == (1, 0)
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
    assert app.showing == "PauseView"


def test_the_right_player_has_a_handling_of_their_own(app):
    app.window.change_settings("right_handling", das_ms=0, arr_ms=0)
    left, right = begin(app)
    assert left.handling.das_ms == 167
    assert right.handling.das_ms == 0


def crowd(app, stack, bots):
    rules = bundled(stack)
    app.open("versus", Lineup((Person(), *[Bot(1)] * bots), rules, rules, 1), seed=1)
    app.wait_for(lambda: app.view.round.frame > 0)
    return app.view


@pytest.mark.parametrize("bots", [3, 20])
def test_a_key_steps_through_the_ways_to_aim_and_a_click_aims_at_a_board(app, bots):
    view = crowd(app, "modern royale", bots)
    app.tap("TAB")
    assert "Target: Attackers" in app.texts()
    app.click(view.well_of(2))
    app.wait(0.1)
    assert view.round.targets.of[0] == (2,)
    assert "Target: Acorn" in app.texts()
    app.close_views()


def test_a_player_who_is_out_sees_their_place_and_can_watch_others(app, home):
    view = crowd(app, "modern royale", 9)
    app.tap(*["SPACE"] * 20)
    assert "#10 of 10" in app.texts()
    assert "9 of 10 left" in app.texts()
    app.wait(1.1)
    app.tap("RIGHT")
    assert view.focus == 1
    app.tap("ESCAPE")
    app.click_text("Leave")
    (path,) = (home / "replays").iterdir()
    assert main(["replay", str(path), "--verify"]) == 0


def test_a_small_board_shows_its_stack(app):
    view = crowd(app, "modern royale", 9)
    view.round.games[4].do("hard_drop")
    app.wait(0.1)
    well = view.well_of(4)
    bottom_middle = well._replace(x=well.x + well.width * 0.4, width=well.width / 10).bottom_strip(well.height / 20)
    assert app.color_at(bottom_middle) in [piece.color for piece in bundled("modern").pieces]
    app.close_views()


def test_the_lobby_offers_each_mode_with_its_own_seats_and_labels_the_bots(app):
    app.open("lobby")
    app.frame()
    assert "0.9 PPS" in app.texts()
    app.tap("DOWN", "RIGHT")
    assert "Royale" in app.texts()
    assert app.window.settings.versus.seats == 99
    assert "A mix of bots" in app.texts()


def test_the_lobby_offers_the_outside_bot_that_the_settings_name(app):
    app.window.change_settings("versus", engine=mock("dying"), opponent=0)
    app.open("lobby")
    app.tap("DOWN", "DOWN", "DOWN", "LEFT")
    assert "Outside bot" in app.texts()
    app.click_text("Start")
    app.wait_for(lambda: "loses its seat" in app.window.notice)
    assert app.view.round.games[1].ending == "forfeit"
    app.close_views()
    assert all_have_ended()


def test_each_player_has_keys_for_the_rules_own_buttons(app):
    left, right = begin(app, "modern zigzag")
    assert "Mirror" in app.texts()
    app.tap("E", "K")
    assert (left.counters["is_mirrored"], left.counters["has_guide"]) == (1, 1)
    assert (right.counters["is_mirrored"], right.counters["has_guide"]) == (0, 0)


def test_a_paused_match_keeps_its_queues_hidden_when_it_is_laid_out_again(app):
    begin(app)
    match = app.view
    app.tap("ESCAPE")
    match._arrange()
    assert [field.hides_queue for field in match.fields.values()] == [True, True]
