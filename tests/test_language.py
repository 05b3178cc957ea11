import runpy
from string import Formatter

import polib
import pytest
from fontTools.ttLib import TTFont

from blockgame import language, load, paths
from blockgame.authoring import library
from blockgame.authoring.lint import inspect
from blockgame.cli import main
from blockgame.play.wording import description_of, name_of, text_of
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import ROOT, write

ADVICE = "run: uv run python assets/catalogues.py, and translate what it lists"
COINS = """
name = "Coins"
description = "Get rich. Be quick."
kind = "mode"
counters.coins.show = "Purse"
"""
IN_CHINESE = """
[translations.zh]
Coins = "金币"
"Get rich. Be quick." = "快快致富。"
Purse = "钱包"
"""


@pytest.fixture(scope="module")
def texts():
    return set(runpy.run_path(str(ROOT / "assets/catalogues.py"))["texts"]())


@pytest.fixture(scope="module", params=language.available()[1:])
def catalogue(request):
    return polib.pofile(str(language.FOLDER / f"{request.param}.po"))


def names_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_every_text_is_translated(texts, catalogue):
    translated = {(entry.msgctxt, entry.msgid) for entry in catalogue.translated_entries()}
    assert texts - translated == set(), ADVICE


def test_no_entry_is_stale(texts, catalogue):
    assert {(entry.msgctxt, entry.msgid) for entry in catalogue} - texts == set(), ADVICE


def test_a_translation_has_the_names_of_its_text(catalogue):
    entries = catalogue.translated_entries()
    assert [entry.msgid for entry in entries if names_in(entry.msgid) != names_in(entry.msgstr)] == []


@pytest.mark.parametrize("file", ["chinese-regular.otf", "chinese-bold.otf"])
def test_the_bundled_font_has_every_character(file):
    used = set((language.FOLDER / "zh_CN.po").read_text(encoding="utf-8")) - {"\n"}
    in_font = set(map(chr, TTFont(paths.ASSETS / "fonts" / file).getBestCmap()))
    assert used - in_font == set()


@pytest.mark.parametrize("code", ["zh", "zh_CN.UTF-8", "zh-Hans-CN", "zh_SG"])
def test_each_systems_code_finds_the_catalogue(code):
    language.choose(code)
    assert language.tr("Level {level}", level=3) == "等级 3"


@pytest.mark.parametrize("code", ["", "C", "xx_YY", "../zh_CN"])
def test_an_unknown_language_is_english(code):
    language.choose(code)
    assert language.tr("Settings") == "Settings"


def test_a_stack_is_translated_file_by_file():
    language.choose("zh")
    rules = load("zen", write("coins.toml", COINS + IN_CHINESE))
    assert name_of(rules) == "禅 · 金币"
    assert description_of(rules) == "没有重力，也没有目标。 快快致富。"
    assert text_of(rules, "Purse") == "钱包"


@pytest.mark.parametrize(("text", "title"), [(COINS + IN_CHINESE, "金币"), ('name = "Marathon"', "Marathon")])
def test_a_players_file_is_listed_by_its_own_words(text, title):
    language.choose("zh")
    paths.user_rulesets().mkdir(parents=True)
    write(paths.user_rulesets() / "mine.toml", text)
    assert library.entries()[0].shown_title == title


def test_translations_do_not_start_a_new_table_of_records():
    plain = load(write("plain.toml", COINS))
    translated = load(write("coins.toml", COINS + IN_CHINESE))
    assert fingerprint(translated, 1) == fingerprint(plain, 1)


@pytest.mark.parametrize("flags", [[], ["--layer"]])
def test_an_export_keeps_translations(flags, capsys):
    path = write("coins.toml", COINS + IN_CHINESE)
    main(["export", str(path), *flags])
    exported = write("exported.toml", capsys.readouterr().out)
    assert load(exported).translations == load(path).translations


def test_a_translation_must_be_text():
    path = write("coins.toml", COINS + "[translations.zh]\nCoins = [1]")
    assert [problem.line for problem in inspect([str(path)]).errors] == [6]


@pytest.mark.parametrize("text", ["board.widht = 3", "lock.delay = '1/0'", "name = ", "randomizer.rolls = 6"])
def test_a_problem_is_told_in_the_language_of_the_moment(text):
    name = str(write("mine.toml", f'extends = "modern"\n{text}'))
    assert inspect([name]).problems[0].message.isascii()
    language.choose("zh")
    assert not inspect([name]).problems[0].message.isascii()
