"""The screens in Chinese."""

import re

import pytest

from blockgame import language
from blockgame.cli import main
from tests.helpers import write
from tests.ui.tours import TOURS

# What Chinese players write in Latin letters too: key caps, terms of the game, and names in files.
KEPT = {"enter", "esc", "tab", "del", "delete", "shift", "ctrl", "cmd", "pgup", "pgdn", "back", "start"}
KEPT |= {
    "das",
    "sdf",
    "pps",
    "kpp",
    "arr",
    "dcd",
    "irs",
    "ihs",
    "spin",
    "fumen",
    "nes",
    "game",
    "boy",
    "iii",
    "tki",
    "srs",
    "ars",
}
KEPT |= {"apm", "language", "toml", "modern", "birs", "asc", "drs", "trs", "cool", "regret"}


@pytest.fixture
def chinese(app):
    app.window.change_settings("display", language="zh_CN")
    return app


def english_on(app):
    app.frame()
    without_formulas = re.sub(r"ws://\S+|#[0-9a-f]{6}|\w+ = .*|\S+\.toml", "", app.texts().lower())
    return set(re.findall("[a-z]{3,}", without_formulas)) - KEPT


@pytest.mark.parametrize("tour", TOURS)
def test_no_english_is_left_on_a_screen(chinese, tour):
    left = [(chinese.showing, words) for _ in tour(chinese) if (words := english_on(chinese))]
    assert left == []


def test_the_setting_applies_at_once(app):
    app.open("settings")
    app.frame()
    app.click_text("Sound and display")
    app.scroll_to("Language")
    app.click_text("Language")
    app.click_text("Language")
    assert "声音与显示" in app.texts()


def test_the_pause_menu_follows_a_change_of_language(app):
    app.play("modern")
    app.tap("ESCAPE")
    pause = app.view
    app.window.change_settings("display", language="zh_CN")
    pause.show()
    assert english_on(app) == set()


def test_it_follows_the_system(app, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN:en")
    app.window.read_home()
    assert language.tr("Settings") == "设置"


@pytest.mark.parametrize("typed", ["马拉松", "marathon"])
def test_a_search_finds_either_name(chinese, typed):
    chinese.home()
    for letter in typed:
        chinese.send("on_text", letter)
    chinese.frame()
    assert "消除 150 行。" in chinese.texts()


def test_a_record_is_stored_in_english(chinese):
    chinese.play("modern", "quota", settings=["top_out.seconds=1", 'goal.rank=["score"]'])
    chinese.wait(3)
    (record,) = chinese.window.records.latest_of_each()
    assert record.title == "Modern · Quota"
    assert record.standings[0].caption == "Score"


def test_a_reload_brings_a_rulesets_new_translation(chinese):
    text = 'name = "Mine"\nkind = "mode"\n[translations.zh]\nMine = "%s"\n'
    path = write("mine.toml", text % "我的")
    chinese.play(path)
    write("mine.toml", text % "我的新游戏")
    chinese.wait(1)
    assert "我的新游戏" in chinese.texts()


def test_chinese_is_drawn_in_the_bundled_font(chinese):
    from blockgame.ui.drawing.text.labels import face_for, font_of

    assert font_of(face_for("按 Z 键", 14, False)).name == "Blockgame Chinese Text"


def lines(text, width):
    from blockgame.ui.drawing.text.labels import face_for, wrapped

    return list(wrapped(face_for(text, 20, False), text, width))


def test_a_line_never_begins_with_closing_punctuation(app):
    assert lines("一二三四，五六", 85) == ["一二三", "四，五六"]


def test_a_line_is_filled_past_an_early_space(app):
    assert lines("按 Z 键可以旋转方块", 130)[0] == "按 Z 键可以旋"


def test_the_edit_command_suggests_a_name_in_the_players_language(app, monkeypatch):
    def open_window():
        app.window.change_settings("display", language="zh_CN")
        return app.window

    monkeypatch.setattr("blockgame.ui.open_window", open_window)
    monkeypatch.setattr(app.window, "play_until_closed", lambda: None)
    assert main(["edit", "modern"]) == 0
    assert app.view.document.rules.name == "我的现代"
