"""The Text size setting, and where notices go."""

import pytest


@pytest.fixture
def canvas(app):
    from blockgame.ui.drawing.canvas import Canvas
    from blockgame.ui.drawing.geometry import Metrics

    with Canvas().painting(Metrics.of(800, 600, text_scale=1.3)) as painting:
        yield painting


def test_small_text_grows_at_once_and_headings_stay(app):
    app.open("settings")
    app.frame()
    before = {label.text: label.face.pixels for label in app.view.canvas.texts}
    app.window.change_settings("display", text_size=130)
    app.frame()
    after = {label.text: label.face.pixels for label in app.view.canvas.texts}
    assert after["Preset"] / before["Preset"] == pytest.approx(1.3, abs=0.05)
    assert after["Settings"] == before["Settings"]


def test_a_line_grows_only_as_far_as_it_has_room(canvas):
    canvas.text("Hard drop", 0, 0, 14)
    canvas.text("Hard drop", 0, 0, 14, width=canvas.width_of("Hard drop", 14) - 1)
    canvas.text("Hard drop", 0, 0, 14, width=40)
    assert [(label.face.pixels, label.text[-1]) for label in canvas.texts] == [(18, "p"), (17, "p"), (14, "…")]


def test_a_notice_lies_at_the_foot_and_ends_with_its_screen(app):
    app.home()
    app.window.notify("Copied.")
    app.frame()
    (label,) = app.window._notice_canvas.texts
    assert label.position[1] < app.window.metrics.pixel_height / 20
    app.click_text("Settings")
    assert app.window.notice == ""


def test_a_notice_that_comes_with_a_change_of_screen_belongs_to_the_new_one(app):
    app.home()
    app.frame()
    app.window.notify("Installed.")
    app.open("settings")
    app.frame()
    app.frame()
    assert app.window.notice == "Installed."
