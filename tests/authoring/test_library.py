"""The player's own rulesets folder."""

import os
import sys
from pathlib import Path

import pytest

import blockgame
from blockgame.authoring import library
from blockgame.storage.settings import SettingsFile
from tests.helpers import DOT, write


def own_entries():
    return [entry for entry in library.entries() if entry.is_own]


@pytest.mark.parametrize("ending", [".txt", ".TXT", ".rtf", ".toml", ".txt.txt"])
@pytest.mark.parametrize("folder", ["home/rulesets", "."])
@pytest.mark.parametrize("name", ["mine", "mine.toml"])
def test_an_extra_ending_is_named(ending, folder, name):
    write(f"{folder}/mine.toml{ending}", DOT)
    with pytest.raises(blockgame.RulesetError, match=f'extra ending "{ending}".*rename it to "mine.toml"'):
        blockgame.load(name)


@pytest.mark.parametrize("ending", [".txt", ".toml"])
def test_a_misnamed_file_is_listed_as_broken(home, ending):
    write(home / f"rulesets/mine.toml{ending}", DOT)
    (entry,) = own_entries()
    assert entry.is_broken
    assert "extra ending" in entry.errors[0].message


def test_a_backup_beside_its_file_is_not_listed(home):
    write(home / "rulesets/mine.toml", DOT)
    write(home / "rulesets/mine.toml.bak", DOT)
    assert [entry.name for entry in own_entries()] == ["mine"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
@pytest.mark.parametrize("stem", [b"\xb7\xbd\xbf\xe9", b"caf\xe9"])
def test_a_file_name_that_is_not_utf_8_can_be_chosen_and_remembered(home, stem):
    write(home / "rulesets" / os.fsdecode(stem + b".toml"), DOT)
    (entry,) = own_entries()
    write(home / "settings.toml", "")
    SettingsFile(home / "settings.toml", []).change("menu", game=entry.name)
    remembered = SettingsFile(home / "settings.toml", []).current.menu.game
    assert blockgame.load(remembered) == blockgame.load(os.fsdecode(stem))


def test_bytes_that_are_no_text_do_not_spoil_the_settings(home):
    path = write(home / "settings.toml", "")
    SettingsFile(path, []).change("menu", game="caf\udce9")
    assert SettingsFile(path, []).problems == []


def test_look_ups_do_not_list_the_folder_again(home, monkeypatch):
    for number in range(20):
        write(home / f"rulesets/own{number}.toml", 'extends = "modern"')
    entries = own_entries()
    assert not entries[0].is_broken
    monkeypatch.setattr(Path, "iterdir", pytest.fail)
    assert not any(entry.is_broken for entry in entries)


def test_a_new_file_is_found_even_if_the_folder_seems_unchanged(home):
    folder = write(home / "rulesets/old.toml", DOT).parent
    before = folder.stat()
    blockgame.load("old")
    write(folder / "new.toml", DOT)
    os.utime(folder, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert blockgame.load("new").name == "new"


def test_numbers_in_titles_are_sorted_by_value():
    names = [entry.name for entry in library.entries() if entry.name.startswith("sprint-") and entry.name[-1] == "0"]
    assert names == ["sprint-20", "sprint-100", "sprint-1000"]
