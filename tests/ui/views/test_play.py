import itertools
import random

import pytest
from PIL import Image

from blockgame.cli import main
from blockgame.play.versus.lineup import Bot
from blockgame.ui.drawing import style
from tests.helpers import DOT, bundled, left_edge, write
from tests.ui.driver import is_shade_of

RED = (255, 0, 0)
LIT_RED = (255, 51, 51)
"""The piece in play is brighter."""
WELL = bundled("modern").theme.well
SQUARES = 'board = { width = 4, height = 6, hidden = 0 }\n[pieces.O]\nshape = "##/##"\ncolor = "red"'


def cell(app, x, y):
    return app.color_at(app.view.field.layout.grid.box(x, y))


def test_from_the_menu_through_a_line_clear_to_game_over(app, home):
    write(home / "rulesets/squares.toml", SQUARES)
    app.menu()
    app.tap("DOWN", "LEFT", "UP", "ENTER")
    assert app.view.game.rules.name == "squares"
    app.wait(1.6)
    assert is_shade_of(cell(app, 1, 5), LIT_RED)
    assert cell(app, 0, 5) == WELL
    assert WELL[0] < cell(app, 1, 0)[0] < 100  # the ghost
    app.tap("LEFT", "SPACE")
    app.wait(0.3)
    assert [is_shade_of(cell(app, x, 0), RED) for x in range(4)] == [True, True, False, False]
    app.tap("RIGHT", "SPACE")
    app.frame()  # words follow a frame after the lock
    assert "Double" in app.texts()
    app.wait(1.7)  # for the perfect clear's light to fade
    assert app.view.game.lines == 2
    assert cell(app, 0, 0) == WELL
    assert cell(app, 3, 1) == WELL
    app.tap("SPACE", "SPACE", "SPACE")
    assert app.view.game.over
    assert "Game over" in app.texts()
    app.wait(1.3)
    assert app.showing == "ResultsView"
    assert "Your first record" in app.texts()


def test_a_press_shows_in_the_next_frame_drawn(app):
    app.play(write("s.toml", SQUARES))
    app.press("LEFT")
    app.send("on_draw")
    assert is_shade_of(cell(app, 0, 5), LIT_RED)


def test_hold_and_previews_are_drawn(app):
    layout = app.play(write("dot.toml", DOT + 'color = "red"')).field.layout
    assert not is_shade_of(app.color_at(layout.hold), RED)
    assert [is_shade_of(app.color_at(box), RED) for box in layout.previews] == [True] * 5
    app.tap("C", "SPACE")
    assert is_shade_of(app.color_at(layout.hold), RED)


@pytest.mark.parametrize("name", ["DOWN", "LEFT", "RIGHT"])
def test_losing_focus_pauses_and_lets_go_of_the_keys(app, name):
    game = app.play("modern", "zen").game
    app.press(name)
    app.window.pressed_keys = {1}
    app.send("on_deactivate")
    place = game.active.cells
    frame = game.frame
    app.wait(1)
    assert app.showing == "PauseView"
    assert game.frame == frame
    assert app.window.pressed_keys == set()
    app.tap("ESCAPE")
    app.wait(1)
    assert game.frame > frame
    assert game.active.cells == place
    app.tap(name)
    assert game.active.cells != place


@pytest.mark.parametrize("stack", ["modern-plus dig", "nes", "master"])
def test_a_game_at_uneven_frame_rates_verifies(app, home, stack):
    game = app.play(*stack.split(), settings=["board.height=8"]).game
    roll = random.Random(1)
    while not game.over:
        act = roll.choice([app.press, app.release])
        act(roll.choice(["LEFT", "RIGHT", "DOWN", "DOWN", "SPACE", "UP", "X", "Z", "C"]))
        app.frame(roll.choice([0.002, 1 / 144, 1 / 60, 1 / 30, 0.21, 0.9]), draw=roll.random() < 0.1)
        if roll.random() < 0.02 and not game.over:
            app.tap("ESCAPE", "ESCAPE")
    (path,) = (home / "replays").iterdir()
    assert main(["replay", str(path), "--verify"]) == 0


def test_saving_the_ruleset_reloads_it(app):
    view = app.play(write("s.toml", SQUARES))
    app.tap("RIGHT", "SPACE")
    write("s.toml", SQUARES.replace("width = 4", "width = 6").replace("red", "blue"))
    app.wait(0.4)
    assert view.game.rules.board.width == 6
    assert is_shade_of(cell(app, 3, 0), (0, 0, 255))
    write("s.toml", SQUARES.replace("width", "widht"))
    app.wait(0.4)
    assert app.showing == "PauseView"
    assert 'did you mean "width"' in app.texts()
    assert view.game.rules.board.width == 6
    write("s.toml", SQUARES.replace("width = 4", "width = 3"))
    app.wait(0.4)
    assert "did you mean" not in app.texts()
    assert view.game.rules.board.width == 3
    assert view.game.placed == 0


def test_cells_fade_and_come_back_at_the_end(app):
    app.play(write("s.toml", SQUARES), "fading", "zen")
    app.tap("LEFT", "SPACE")
    app.wait(4.5)
    assert 60 < cell(app, 0, 0)[0] < 160
    app.wait(0.6)
    assert cell(app, 0, 0) == WELL
    app.tap("SPACE", "SPACE")
    assert is_shade_of(cell(app, 0, 0), RED)


def test_cleared_rows_stay_open_during_the_clear_delay(app):
    app.window.change_settings("display", motion=False)
    app.play(write("s.toml", SQUARES), settings=['board.start="#..#"', "timing.clear_delay=30"])
    app.tap("SPACE")
    assert cell(app, 1, 0) == WELL
    assert is_shade_of(cell(app, 1, 1), RED)
    app.wait(0.6)
    assert is_shade_of(cell(app, 1, 0), RED)


@pytest.mark.parametrize(("patterns", "looks"), [(False, 1), (True, 40)])
def test_patterns_tell_pieces_apart_without_colour(app, patterns, looks):
    app.window.change_settings("display", patterns=patterns, motion=False)
    pieces = "".join(f'pieces.P{number} = {{ shape = "#", color = "white" }}\n' for number in range(40))
    view = app.play(write("dots.toml", f"board = {{ width = 11, height = 20 }}\n{pieces}"))
    for column in range(40):
        for action in ["left"] * 10 + ["right"] * (column % 10) + ["place"]:
            view.game.do(action)
    app.frame()
    whole = app.picture(view.field.layout.grid.box(0, 0, 10, 4)).convert("L")
    size = round(view.field.layout.grid.size * app.window.metrics.scale)
    places = itertools.product(range(0, 10 * size, size), range(0, 4 * size, size))
    assert len({whole.crop((x + 2, y + 2, x + size - 3, y + size - 3)).tobytes() for x, y in places}) == looks


@pytest.mark.parametrize("image_is_sound", [True, False])
def test_a_theme_sets_colours_and_a_tile(app, image_is_sound):
    if image_is_sound:
        Image.new("RGB", (8, 8), (100, 100, 100)).save("tile.png")
    else:
        write("tile.png", "no image")
    app.play(write("s.toml", f'theme = {{ well = "navy", tile = "tile.png" }}\n{SQUARES}'))
    assert cell(app, 0, 3) == (0, 0, 128)
    if image_is_sound:
        assert cell(app, 1, 5) == (100, 0, 0)
    else:
        assert is_shade_of(cell(app, 1, 5), LIT_RED)


def test_the_hint_shows_a_placement(app):
    view = app.play("nes")
    app.tap("H")
    assert "hint" in view.session.flags
    assert {cell(app, *place) == WELL for place in view.hint.placement.cells} == {False}


def test_a_setting_makes_the_hint_attack(app):
    slot = 'board.start = "...#....../###...####/####.#####"\nrandomizer = { kind = "sequence", order = ["T"] }'
    app.window.change_settings("display", attacking_hint=True)
    view = app.play(str(write("slot.toml", f'extends = "modern"\n{slot}')))
    app.tap("H")
    assert view.hint.spin == "full"


def test_a_gamepad_plugged_in_mid_game_plays_and_pauses_when_unplugged(app):
    from pyglet.event import EventDispatcher

    class Controller(EventDispatcher):
        event_types = ("on_button_press", "on_dpad_motion")

        def open(self):
            self.opened = True

    game = app.play("modern", "zen").game
    controller = Controller()
    x = left_edge(game)
    app.window.gamepads.on_connect(controller)
    controller.dispatch_event("on_button_press", controller, "start")
    assert controller.opened
    assert app.showing == "PauseView"
    controller.dispatch_event("on_button_press", controller, "a")
    controller.dispatch_event("on_dpad_motion", controller, (-1, 0))
    app.window.gamepads.on_disconnect(controller)
    assert app.showing == "PauseView"
    app.tap("ENTER")
    app.wait(3)
    assert app.showing == "PlayView"
    assert left_edge(game) == x - 1


def test_events_have_sounds_and_no_device_is_no_fault(app, monkeypatch):
    from blockgame import paths

    played = []
    play = app.window.sounds.play

    def note_and_play(name, pitch=1, own=None):
        played.append(name)
        play(name, pitch)

    monkeypatch.setattr(app.window.sounds, "play", note_and_play)
    app.window.change_settings("sound", volume=1)
    app.play(write("s.toml", SQUARES), settings=["levels.lines=1"])
    app.tap("C", "X", "LEFT", "SPACE", "RIGHT", "SPACE", "SPACE", "SPACE", "SPACE")
    assert list(dict.fromkeys(played)) == ["hold", "turn", "move", "lock", "huge-clear", "level", "over"]
    assert all((paths.ASSETS / "sounds" / f"{name}.wav").is_file() for name in played)


def test_the_replay_viewer(app):
    game = app.play(write("s.toml", SQUARES)).game
    app.wait(8)
    app.tap("SPACE", "SPACE", "SPACE")
    app.wait(1.3)
    app.click_text("Watch the replay")
    playback = app.view.playback
    app.tap("SPACE", "LEFT", "PERIOD", "PERIOD", "COMMA", "RIGHT")
    assert playback.game.frame == 301
    app.tap("UP", "UP", "UP", "SPACE")
    app.wait(0.5)
    assert playback.game.over
    assert playback.game.score == game.score
    assert "10×" in app.texts()
    app.tap("ESCAPE")
    app.click_text("Records")
    app.tap("ENTER", "ENTER")
    assert app.view.playback.replay.result.frames == game.frame


def test_watching_the_bot(app):
    app.watch_bot(bundled("modern"), 0, 12, Bot(0))
    app.wait_for(lambda: app.view.game.placed == 12)
    app.wait(1)
    assert app.view.game.placed == 12
    assert app.view.game.lines > 0


def test_the_countdown_goes_when_it_is_skipped_and_comes_back_after_a_pause(app):
    app.menu()
    app.tap("ENTER")
    assert "3" in app.texts().split()
    app.tap("X")
    assert "3" not in app.texts().split()
    assert app.view.game.active.orientation == 1
    app.tap("ESCAPE", "ESCAPE")
    frame = app.view.game.frame
    app.wait(0.7)
    assert app.view.game.frame == frame
    assert "2" in app.texts().split()


def test_a_flicker_of_the_focus_as_the_window_opens_does_not_pause(app):
    app.play("modern")
    app.send("on_deactivate")
    app.send("on_activate")
    app.frame()
    assert app.showing == "PlayView"


def test_the_footer_stops_teaching_the_keys_after_ten_pieces(app):
    app.play("modern", settings=["board.height=40"])
    app.tap(*["SPACE"] * 9)
    app.frame()
    assert "Rotate" in app.texts()
    app.tap("SPACE")
    app.frame()
    assert "Rotate" not in app.texts()


def test_the_frame_turns_red_when_a_lock_brings_danger(app):
    view = app.play("modern", settings=["board.height=10", 'randomizer.kind="sequence"', 'randomizer.order=["O", "I"]'])
    app.window.change_settings("display", spring=0)
    wall = view.field.layout.casing._replace(x=view.field.layout.casing.x - 2, width=2)
    app.tap(*["SPACE"] * 4)
    app.frame()
    assert app.color_at(wall) != style.DANGER
    app.tap("SPACE")
    app.frame()
    assert app.color_at(wall) == style.DANGER
