"""Where the window meets the desktop: the doctor, the player's folder, and a crash in a real window."""

import subprocess
import sys

import pytest

from blockgame import desktop, paths

CRASH_IN_A_FRAME = """
import pyglet
from blockgame import desktop
from blockgame.ui.views.home.view import HomeView

HomeView.on_draw = lambda view: 1 / 0
desktop.show_error = lambda message: print("window open:", bool(pyglet.app.windows), message)
import blockgame.__main__
"""


def run_python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300)


def open_your_files(app):
    app.open("settings")
    app.frame()
    app.click_text("Sound and display")
    app.scroll_to("Your files")
    app.click_text("Your files")


def test_the_doctor_names_the_graphics(window):
    done = run_python("-m", "blockgame", "doctor")
    assert done.returncode == 0
    assert window.ctx.info.RENDERER in done.stdout


def test_a_crash_closes_the_window_before_its_dialog(window):
    done = run_python("-c", CRASH_IN_A_FRAME)
    assert done.returncode == 1
    assert done.stdout.startswith("window open: False")
    assert window.ctx.info.RENDERER in paths.log().read_text(encoding="utf-8")


def test_the_settings_open_the_players_folder(app, home, monkeypatch):
    shown = []
    monkeypatch.setattr(desktop, "show_folder", shown.append)
    open_your_files(app)
    assert shown == [home]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows always has a file manager")
def test_with_no_file_manager_the_folder_is_named(app, home, monkeypatch):
    monkeypatch.setenv("PATH", "")
    open_your_files(app)
    assert str(home) in app.window.notice
