import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from blockgame.storage import StorageError
from blockgame.storage.settings import KEY_TABLES, Settings, SettingsFile, Sound
from tests.helpers import ROOT, write


def reopen():
    bound = {name for table in KEY_TABLES for names in vars(getattr(Settings(), table)).values() for name in names}
    return SettingsFile(Path("settings.toml"), {*"HJKLQY", *bound})


def test_a_change_is_on_disk_at_once():
    assert reopen().current == Settings()
    reopen().change("handling", das_ms=80)
    assert reopen().current.handling.das_ms == 80
    assert reopen().problems == []


def test_a_hand_edited_file_keeps_its_comments_and_spelling():
    path = write("settings.toml", '# mine\r\n[Handling]\r\nDAS-ms = "90"  # quick\r\n[keys]\r\nhold = "w"\r\n')
    assert reopen().current.handling.das_ms == 90
    assert reopen().current.keys.hold == ("W",)
    reopen().change("handling", das_ms=70)
    assert path.read_bytes() == b'# mine\r\n[Handling]\r\nDAS-ms = 70  # quick\r\n[keys]\r\nhold = "w"\r\n'


def test_two_games_do_not_undo_each_others_changes():
    one = reopen()
    other = reopen()
    one.change("sound", volume=10)
    other.change("handling", arr_ms=0)
    assert reopen().current.sound.volume == 10
    assert reopen().current.handling.arr_ms == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[handling", "not valid TOML"),
        ("handling.das_ms = -1", "0 to 1000"),
        ("handling.dass_ms = 1", "das_ms"),
        ('keys.hold = "SPCE"', '"SPACE"'),
        ("format = 2", "format"),
    ],
)
def test_a_bad_file_is_reported_and_left_untouched(text, cause):
    path = write("settings.toml", text)
    file = reopen()
    assert file.current == Settings(online=file.current.online)  # a fault may close the rooms
    assert [cause in problem.summary for problem in file.problems] == [True]
    with pytest.raises(StorageError, match=r"settings\.toml:1:"):
        file.change("sound", volume=5)
    assert file.current.sound.volume == 5
    assert path.read_text() == text


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace"), (Path, "mkdir")])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_write_that_fails_leaves_the_old_file_whole(monkeypatch, owner, step, code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    reopen().change("sound", volume=10)
    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(StorageError, match=os.strerror(code)):
        reopen().change("sound", volume=20)
    assert reopen().current.sound.volume == 10
    assert [path.name for path in Path().iterdir() if path.suffix != ".lock"] == ["settings.toml"]


@pytest.mark.parametrize("raw", [b"[sound]\r\r\nvolume=1\r\r\n", b"[sound]\r\nvolume=1\r\n\x1a", b"[sound]\rvolume=1"])
def test_whatever_can_be_read_can_be_changed(raw):
    Path("settings.toml").write_bytes(raw)
    reopen().change("handling", das_ms=50)
    assert reopen().current.sound.volume == 1
    assert reopen().current.handling.das_ms == 50


@pytest.mark.parametrize("kind", ["game", "pieces", "mode"])
def test_a_name_that_is_not_unicode_applies_and_the_rest_is_saved(kind):
    name = b"\xb7\xbd\xbf\xe9".decode(errors="surrogateescape")
    file = reopen()
    file.change("menu", level=3, **{kind: name})
    assert getattr(file.current.menu, kind) == name
    assert reopen().problems == []
    assert reopen().current.menu.level == 3


CHANGER = """
import sys
from pathlib import Path
from blockgame.storage.settings import SettingsFile
from tests.frozen.test_release_1_files import EveryName

def reopen():
    return SettingsFile(Path(sys.argv[1]), EveryName())

file = reopen()
for value in range(1, 41):
    file.change("sound", **{sys.argv[2]: value})
    assert getattr(reopen().current.sound, sys.argv[2]) == value
"""


def test_two_games_that_change_different_settings_at_once_lose_neither():
    path = Path("settings.toml").absolute()
    games = [subprocess.Popen([sys.executable, "-c", CHANGER, path, name], cwd=ROOT) for name in ("volume", "music")]
    assert [game.wait() for game in games] == [0, 0]
    assert reopen().current.sound == Sound(volume=40, music=40)
