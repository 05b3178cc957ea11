"""A mod's own pictures, sounds and font: what is said of a bad file, and where the files are left out."""

import shutil
from pathlib import Path

import pytest

import blockgame
from blockgame import paths
from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from blockgame.cli import main
from blockgame.config.problems import Invalid
from blockgame.loader.art import art_in
from blockgame.loader.write import write_rules
from blockgame.net import online_rules
from blockgame.storage.fingerprint import is_same_game
from tests.helpers import DOT, bundled, problems_in, write, write_picture, write_sound

PICTURE_KEYS = ["theme.scene", "theme.tiles.T", "cover.picture"]
SOUND_KEYS = ["theme.music", "theme.sounds.lock", "triggers.t.sound"]
KEYS = [*PICTURE_KEYS, *SOUND_KEYS, "theme.font"]


def warning_for(key, name):
    """The one problem of a game that names this file. It is a warning at that line, so the game plays."""
    (problem,) = problems_in(f"extends = 'modern'\n{key} = '{name}'\ntriggers.t.on = 'lock'\ntriggers.t.say = 'Hi'")
    assert (problem.line, problem.key, problem.warning) == (2, key, "art")
    return problem.message


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("content", [b"", b"not art" * 99, b"RIFF\0\0\0\0WAVE", b"OggS\0\0", b"fLaC\0"])
def test_a_file_of_the_wrong_content_is_a_located_warning(key, content):
    Path("art.bin").write_bytes(content)
    assert '"art.bin" cannot be read as' in warning_for(key, "art.bin")


@pytest.mark.parametrize("key", KEYS)
def test_a_misnamed_file_is_pointed_out(key):
    write("sky.png.jpg", "")
    assert 'there is no file "sky.png"; did you mean "sky.png.jpg"?' in warning_for(key, "sky.png")


@pytest.mark.parametrize("key", KEYS)
def test_a_file_outside_the_folder_is_not_read(key, monkeypatch):
    write_picture("photo.png")
    Path("gift").mkdir()
    monkeypatch.chdir("gift")
    assert "is not read" in warning_for(key, "../photo.png")
    assert [file.path for _, file in art_in(inspect(["mine.toml"]).merged) if file.path] == []


@pytest.mark.parametrize("name", ["cut.png", "cut.jpg"])
def test_a_picture_that_is_cut_short_is_found_by_the_check(name):
    write_picture(name, size=(900, 900))
    Path(name).write_bytes(Path(name).read_bytes()[:1000])
    assert "cannot be read" in warning_for("theme.scene", name)


def test_each_limit_is_stated():
    write_picture("wide.png", size=(4097, 1))
    write_sound("long.wav", seconds=11)
    Path("heavy.png").write_bytes(bytes(2**21 + 1))
    assert "4097×1, past the limit of 4096×4096" in warning_for("theme.scene", "wide.png")
    assert "past the limit of 512×512" in warning_for("theme.tiles.T", "wide.png")
    assert "past the limit of 2 MiB" in warning_for("theme.tiles.T", "heavy.png")
    assert "lasts 11.0 s, past the limit of 10 s" in warning_for("theme.sounds.lock", "long.wav")
    assert problems_in("extends = 'modern'\ntheme.music = 'long.wav'") == []


def test_a_wrong_name_gets_advice():
    write_picture("a.png")
    write_sound("a.wav")
    assert 'did you mean "clear"?' in warning_for("theme.sounds.claer", "a.wav")
    assert 'did you mean "T"?' in warning_for("theme.tiles.t", "a.png")
    assert 'did you mean "medal"?' in warning_for("triggers.t.sound", "medl")
    assert problems_in("kind = 'skin'\ntheme.tiles.bomb = 'a.png'") == []
    assert problems_in("extends = 'blobs'\ntheme.tiles.R = 'a.png'") == []


def test_backslashes_and_a_wrong_ending_do_no_harm():
    write_picture("art/sky.png")
    shutil.copy(paths.ASSETS / "music/menu.ogg", "tune.mp3")
    assert problems_in("extends = 'modern'\ntheme.scene = 'art\\sky.png'\ntheme.music = 'tune.mp3'") == []


def test_a_guest_gets_the_same_game_without_a_file():
    rules = bundled("lanterns")
    guests = online_rules.rules_from(online_rules.text_of(rules))
    assert guests == rules
    assert is_same_game(guests, rules)
    assert not any(ending in write_rules(rules) for ending in (".png", ".jpg", ".ogg", ".wav"))
    assert guests.triggers["ring"].sound.written == "level"


def test_a_trigger_that_only_sounds_keeps_the_records():
    write("a.toml", "extends = 'modern'\ntriggers.t = { on = 'clear', sound = 'medal' }")
    assert inspect(["a.toml"]).problems == []
    assert is_same_game(blockgame.load("a.toml"), bundled("modern"))


@pytest.mark.parametrize("key", KEYS)
def test_a_rooms_rules_can_name_no_art(key):
    with pytest.raises(Invalid, match="cannot refer to another file"):
        online_rules.rules_from(f"{key} = 'photo.png'\ntriggers.t.on = 'lock'{DOT}")


@pytest.mark.parametrize("how", [[], ["--layer"]])
def test_an_export_leaves_the_art_out_and_says_so(capsys, how):
    write_picture("gift/a.png")
    write_sound("gift/a.wav")
    text = "theme.scene = 'a.png'\ncover.picture = 'a.png'\ntriggers.t = { on = 'lock', sound = 'a.wav' }"
    write("gift/a.toml", f"kind = 'mode'\nversion = '3'\n{text}")
    assert main(["export", "gift/a.toml", *how, "--output", "sent.toml"]) == 0
    assert "left out 2 files of art and sound" in capsys.readouterr().err
    sent = inspect(["sent.toml"])
    assert (sent.problems, sent.stack.named[0].header.version) == ([], "3")


@pytest.mark.parametrize(
    ("above", "gone"),
    [
        ("theme.background=black", {"scene"}),
        ("theme.tune=menu", {"music"}),
        ("pieces.T.color=white", {"T"}),
        ("pentomino", set("IJLOSTZ")),
        ("sprint", set()),
        ("paper", {"scene", "music", *"IJLOSTZ", "moon", "lock", "clear"}),
    ],
)
def test_a_layer_removes_the_art_that_would_hide_what_it_says(above, gone):
    def art(*names, settings=()):
        return {key_path[-1] for key_path, _ in art_in(inspect(names, settings).merged)}

    left = art("lanterns", settings=[above]) if "=" in above else art("lanterns", above)
    assert art("lanterns") - left == gone


def test_a_picture_that_arrives_or_changes_is_reloaded():
    names = [str(write("a.toml", "extends = 'modern'\ntheme.scene = 'a.png'"))]
    live = LiveRules(names, (), inspect(names))
    scenes = {live.rules.theme.scene}
    for side in (8, 300):
        write_picture("a.png", size=(side, side))
        assert [live.poll(1), live.poll(1)] == [False, True]
        scenes.add(live.rules.theme.scene)
    assert (len(scenes), live.problems) == (3, [])
