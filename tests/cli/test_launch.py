"""Starting with no terminal: dropped files, failures that must be seen, and the log."""

import subprocess
import sys

import pytest

from blockgame import desktop, language, paths, ui
from blockgame.cli import log, main
from blockgame.cli.launch import launch
from tests.helpers import ROOT, write

NO_OPENGL = "OpenGL 3.3 is not available; install or update your graphics driver"


@pytest.fixture
def dialogs(monkeypatch):
    shown = []
    monkeypatch.setattr(desktop, "show_error", shown.append)
    monkeypatch.setattr(log, "stand_in_for_terminal", lambda: None)
    return shown


@pytest.fixture
def start(monkeypatch, dialogs, capsys):
    def start(*arguments):
        monkeypatch.setattr(sys, "argv", ["blockgame", *map(str, arguments)])
        return launch()

    return start


def fail_with(monkeypatch, screen, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(ui, screen, fail)


def logged():
    return paths.log().read_text(encoding="utf-8")


def test_a_dropped_ruleset_is_played(monkeypatch, tmp_path):
    played = []
    monkeypatch.setattr(ui, "play", lambda live, *_: played.append(live.names))
    file = str(write(tmp_path / "我的 game.toml", 'extends = "nes"'))
    assert main([file]) == 0
    assert [list(names) for names in played] == [[file]]


def test_a_dropped_replay_is_watched(monkeypatch):
    watched = []
    monkeypatch.setattr(ui, "replay", watched.append)
    assert main([str(min((ROOT / "tests/frozen").rglob("*.replay")))]) == 0
    assert len(watched) == 1


def test_another_dropped_file_is_refused_in_a_dialog(start, dialogs, tmp_path):
    assert start(write(tmp_path / "photo.png", "not a replay")) == 1
    (message,) = dialogs
    assert "photo.png" in message


def test_a_dropped_rulesets_problems_are_in_a_dialog(start, dialogs, tmp_path):
    assert start(write(tmp_path / "mine.toml", 'extends = "nes"\n[board]\nwidht = 3')) == 1
    (message,) = dialogs
    assert 'did you mean "width"?' in message


def test_a_crash_names_its_log_in_a_dialog(start, dialogs, monkeypatch):
    fail_with(monkeypatch, "menu", ZeroDivisionError("by nought"))
    assert start() == 1
    (message,) = dialogs
    assert str(paths.log()) in message
    assert "ZeroDivisionError: by nought" in logged()
    assert f"Python: {sys.version.split()[0]}" in logged()


def test_the_log_keeps_an_earlier_crash(start, monkeypatch):
    for text in ("the first", "the second"):
        fail_with(monkeypatch, "menu", ValueError(text))
        start()
    assert logged().index("the first") < logged().index("the second")


def test_a_crash_is_shown_though_no_log_can_be_written(start, dialogs, monkeypatch, home):
    write(home, "a file, where the folder should be")
    fail_with(monkeypatch, "menu", ValueError())
    assert start() == 1
    assert "No log could be written" in dialogs[0]


def test_a_script_is_never_kept_waiting_by_a_dialog(start, dialogs, monkeypatch, capsys):
    fail_with(monkeypatch, "play", ValueError("in play"))
    assert start("play", "nes") == 1
    assert start("play", "no-such-game") == 1
    assert dialogs == []
    assert str(paths.log()) in capsys.readouterr().err


def test_a_terminal_gets_no_dialog(start, dialogs, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    fail_with(monkeypatch, "menu", ui.NoWindowError(NO_OPENGL))
    assert start() == 1
    assert dialogs == []


def test_missing_opengl_is_explained_in_the_players_language(start, dialogs, monkeypatch):
    language.choose("zh_CN")
    fail_with(monkeypatch, "menu", ui.NoWindowError(NO_OPENGL))
    assert start() == 1
    assert "显卡驱动" in dialogs[0]
    assert NO_OPENGL in logged()


def test_with_no_console_a_command_prints_to_the_log():
    code = "import sys; sys.stdout = sys.stderr = None; import blockgame.__main__"
    assert subprocess.run([sys.executable, "-c", code, "export", "nes"]).returncode == 0
    assert "[board]" in logged()


def test_the_doctor_says_where_the_files_are_though_nothing_can_be_drawn(monkeypatch, capsys, home):
    monkeypatch.setattr(ui, "find_devices", lambda: ui.Devices(NO_OPENGL, "none", "none", can_draw=False))
    assert main(["doctor"]) == 1
    printed = capsys.readouterr().out
    assert str(home) in printed
    assert NO_OPENGL in printed
