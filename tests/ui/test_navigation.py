import subprocess
import sys

from tests.ui.driver import view_named


def names(app):
    return [type(view).__name__ for view in app.window.views]


def test_leaving_a_view_closes_those_over_it_and_shows_the_one_under_it(app):
    game = app.play("modern")
    app.tap("ESCAPE")
    app.click_text("Settings")
    assert names(app) == ["HomeView", "CustomView", "PlayView", "PauseView", "SettingsView"]
    app.tap("ESCAPE")
    assert app.showing == "PauseView"
    game.leave()
    assert (names(app), app.showing) == (["HomeView", "CustomView"], "CustomView")


def test_playing_again_and_again_does_not_grow_the_stack(app):
    game = app.play("big")
    for _ in range(2):
        while not game.game.over:
            app.tap("SPACE")
        app.wait(2)
        app.click_text("Play again")
    assert names(app) == ["HomeView", "CustomView", "PlayView"]


def test_a_prompt_has_a_caret_and_a_selection(app):
    from arcade import key

    app.home()
    taken = []
    app.window.push(view_named("prompt")("Name?", "old words", taken.append))
    app.frame()
    app.send("on_text", "one three")
    app.send("on_text_motion", key.MOTION_PREVIOUS_WORD)
    app.send("on_text", "two ")
    app.send("on_text_motion", key.MOTION_BEGINNING_OF_LINE)
    app.send("on_text_motion", key.MOTION_DELETE)
    app.send("on_text_motion_select", key.MOTION_NEXT_WORD)
    app.send("on_text", "一")
    app.send("on_text_motion", key.MOTION_END_OF_LINE)
    app.send("on_text_motion", key.MOTION_BACKSPACE)
    app.tap("ENTER")
    assert (taken, app.showing) == (["一two thre"], "HomeView")


def test_the_menu_starts_without_the_libraries_of_the_workshop_and_of_rooms(window):
    code = "import sys, blockgame.ui as ui; ui.open_window().top.show(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"tomlrt", "websockets", "zeroconf"}.isdisjoint(done.stdout.split())
