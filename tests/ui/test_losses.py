"""What cannot be saved is said, however quickly the player moves on."""

import shutil

import pytest

from tests.helpers import write

ONE_PIECE_FITS = 'board = { width = 2, height = 4, hidden = 0 }\npieces.I.shape = "#/#/#/#"'


@pytest.fixture(params=["home", "replays", "records"])
def lost_game(request, app, home):
    """A game that has ended within this frame, and the path that cannot be written."""
    view = app.play(write("short.toml", ONE_PIECE_FITS))
    # Permissions would not stop root, so something else stands in the way.
    if request.param == "home":
        shutil.rmtree(home)
        home.touch()
    elif request.param == "replays":
        (home / "replays").touch()
    else:
        (home / "records.sqlite").mkdir()
    app.press("SPACE")
    assert view.game.over
    return request.param


@pytest.mark.parametrize("keys", [["R"], ["ESCAPE"], ["ESCAPE", "ESCAPE"], ["X", "R"]])
def test_the_message_shows_on_whatever_screen_comes_next(app, lost_game, keys):
    app.tap(*keys)
    assert lost_game in app.window.notice


def test_the_terminal_is_told_when_the_window_closes(app, lost_game, capsys):
    app.close_views()
    assert lost_game in capsys.readouterr().err


def test_the_terminal_is_told_once_of_settings_that_were_not_saved(app, home, capsys):
    shutil.rmtree(home)
    home.touch()
    app.window.change_settings("sound", volume=1)
    app.window.change_settings("sound", volume=2)
    assert capsys.readouterr().err.lower().count("not saved") == 1
