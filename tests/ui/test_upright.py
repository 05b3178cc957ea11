"""Screens in a window that is taller than it is wide."""

import pytest

from tests.helpers import write

UPRIGHT = (620, 960)


@pytest.fixture
def upright(app, monkeypatch):
    monkeypatch.setattr(app.window, "get_framebuffer_size", lambda: UPRIGHT)
    return app


def test_the_buttons_of_a_row_share_one_font(upright):
    upright.home()
    upright.frame()
    faces = {label.text: label.face for label in upright.view.canvas.texts}
    assert faces["Host"] == faces["Settings"]


def test_a_long_name_takes_the_room_that_a_short_task_leaves(upright):
    name = "A name that needs over half of the line"
    upright.play(write("long.toml", f'name = "{name}"\nextends = "modern"\ngoal.text = "Go."'))
    assert name in upright.texts()
