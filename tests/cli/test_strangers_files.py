"""A ruleset from a stranger cannot get at the player's other files, or at another mod's."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

import blockgame
from blockgame import language
from blockgame.authoring import library
from blockgame.authoring.export import embedded_tile
from blockgame.authoring.install import InstallError, free_path, unpack
from blockgame.authoring.tile_image import read_tile
from blockgame.cli import main
from blockgame.config.problems import Invalid, RulesetError
from blockgame.net import online_rules
from tests.helpers import DOT, write

RED = (255, 0, 0, 255)
BLUE = (0, 0, 255, 255)
CAMPAIGN = 'kind = "campaign"\n'
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege on Windows")

NAMING_A_RULESET = [
    'extends = "{}"',
    'EXTENDS = ["modern", "{}"]',
    'extends = "modern"\noptions.size.layers = {{ A = "modern", B = "{}" }}',
    CAMPAIGN + 'steps.a.play = "{}"',
    CAMPAIGN + 'games = ["{}"]\nsteps.a.play = "sprint"',
]


def image(name, color):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", (8, 8), color).save(name)


def mod(folder, name, color):
    image(f"{folder}/tile.png", color)
    return str(write(f"{folder}/{name}.toml", f'theme.tile = "tile.png"{DOT}'))


def tile_color(name):
    return read_tile(blockgame.load(name).theme.tile).getpixel((0, 0))


def installed(home):
    folder = home / "rulesets"
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def own_entries():
    return {entry.name: entry.shelf for entry in library.entries() if entry.is_own}


@pytest.fixture(params=["relative", "absolute", pytest.param("link", marks=needs_links)])
def way_out(request):
    """Gives the path by which a ruleset in `gift` reaches a file in `private`."""
    write("private/keys.toml", 'hunter2 = "hunter2"')
    image("private/photo.png", BLUE)
    Path("gift").mkdir()
    if request.param == "link":
        for name in ("keys.toml", "photo.png"):
            Path("gift", name).symlink_to(f"../private/{name}")
    return {"relative": "../private/", "absolute": f"{Path.cwd().as_posix()}/private/", "link": ""}[request.param]


@pytest.fixture
def opened(monkeypatch):
    """The real names of the files that have been opened for reading."""
    names = []
    real_open = Path.open

    def spy(path, mode="r", *arguments, **keywords):
        if "r" in mode:
            names.append(path.resolve().name)
        return real_open(path, mode, *arguments, **keywords)

    monkeypatch.setattr(Path, "open", spy)
    return names


@pytest.mark.parametrize("source", ["gift", "gift/a.toml"])
@pytest.mark.parametrize("text", NAMING_A_RULESET)
def test_install_does_not_read_a_ruleset_outside_the_folder(home, capsys, way_out, opened, text, source):
    write("gift/a.toml", text.format(way_out + "keys.toml"))
    assert main(["install", source]) == 1
    assert "keys.toml" in capsys.readouterr().err
    assert "keys.toml" not in opened
    assert not home.exists()


def test_a_path_in_a_second_file_is_refused_too(way_out, opened):
    """A drop on the window calls `unpack`, as the command does."""
    write("gift/a.toml", 'extends = "b.toml"')
    write("gift/b.toml", f'extends = "{way_out}keys.toml"')
    with pytest.raises(InstallError, match="not followed"):
        unpack(Path("gift/a.toml"))
    assert "keys.toml" not in opened


@pytest.mark.parametrize("command", ["check", "show", "export"])
@pytest.mark.parametrize("text", NAMING_A_RULESET)
def test_no_command_quotes_a_file_outside_the_folder(capsys, way_out, text, command):
    write("gift/a.toml", text.format(way_out + "keys.toml"))
    assert main([command, "gift/a.toml"]) == 1
    printed = "".join(capsys.readouterr())
    assert "outside this ruleset's folder" in printed
    assert "hunter2" not in printed


def test_an_option_that_sets_extends_is_not_installed_and_quotes_nothing(capsys):
    write("private/keys.toml", 'hunter2 = "hunter2"')
    write("gift/a.toml", 'extends = "modern"\noptions.x = { key = "extends", values = ["private/keys.toml"] }')
    assert main(["install", "gift/a.toml"]) == 1
    assert main(["show", "gift/a.toml", "--option", "x=private/keys.toml"]) == 1
    assert "hunter2" not in "".join(capsys.readouterr())


def test_the_players_own_ruleset_shows_the_problems_of_any_file_that_it_extends(home):
    elsewhere = write("work/draft.toml", "bord.width = 3")
    write(home / "rulesets/draft.toml", f'extends = "{elsewhere.absolute().as_posix()}"')
    with pytest.raises(RulesetError, match="bord"):
        blockgame.load("draft")


@pytest.mark.parametrize("source", ["gift", "gift/a.toml"])
def test_install_refuses_an_image_outside_the_folder(home, way_out, source):
    write("gift/a.toml", f'theme.tile = "{way_out}photo.png"{DOT}')
    assert main(["install", source]) == 1
    assert not home.exists()


def test_install_refuses_a_path_that_would_lead_to_a_file_only_once_installed(home):
    write("gift/a.toml", f'theme.tile = "../../not-there-yet.png"{DOT}')
    assert main(["install", "gift/a.toml"]) == 1


@pytest.mark.parametrize("tile", ["a/" * 50_000, "a\\u0000"], ids=["deep", "nul"])
def test_a_path_that_no_file_can_have_is_not_followed(capsys, tile):
    write("a.toml", f'theme.tile = "{tile}"{DOT}')
    assert main(["install", "a.toml"]) == 1
    assert "cannot be the name of a file" in capsys.readouterr().err
    assert main(["export", "a.toml"]) == 1
    assert len(capsys.readouterr().err) < 2000


def test_install_copies_no_tile_that_is_not_an_image(home):
    write("gift/taxes.pdf", "%PDF-1.4")
    write("gift/a.toml", f'theme.tile = "taxes.pdf"{DOT}')
    assert main(["install", "gift/a.toml"]) == 0
    assert installed(home) == ["a.toml"]


@pytest.mark.parametrize("arguments", [["a.toml"], ["a.toml", "--layer"], ["steps.toml"]])
def test_export_refuses_an_image_outside_the_folder_and_names_it(capsys, way_out, arguments):
    write("gift/a.toml", f'kind = "mode"\ntheme.tile = "{way_out}photo.png"')
    write("gift/steps.toml", CAMPAIGN + 'steps.a.play = "a.toml"')
    assert main(["export", f"gift/{arguments[0]}", *arguments[1:], "--output", "sent"]) == 1
    assert "photo.png is not passed on" in capsys.readouterr().err
    assert not os.path.lexists("sent")


def test_export_refuses_an_image_that_an_option_names(capsys):
    image("photo.png", BLUE)
    write("gift/a.toml", f'options.look = {{ key = "theme.tile", values = ["photo.png"] }}{DOT}')
    assert main(["export", "gift/a.toml", "--option", "look=photo.png"]) == 1
    assert not capsys.readouterr().out


def test_an_image_outside_the_folder_is_drawn_but_stays_out_of_a_kept_puzzle(way_out):
    path = write("gift/a.toml", f'theme.tile = "{way_out}photo.png"{DOT}')
    assert tile_color(path) == BLUE
    assert embedded_tile(blockgame.load(path))[0] is None


@pytest.mark.parametrize(
    "line",
    [
        'extends = "keys.toml"',
        'theme.tile = "photo.png"',
        'options.x.layers = { A = "keys.toml" }',
        'options.x = { key = "theme.tile", values = ["photo.png"] }',
        'options.x = { key = "theme . \\"tile\\"", values = ["photo.png"] }',
    ],
)
def test_a_rooms_rules_can_name_no_file(line):
    with pytest.raises(Invalid, match="cannot refer to another file"):
        online_rules.rules_from(line + DOT)


def test_two_mods_each_keep_their_own_tile_and_their_own_base(home):
    for name, color, width in (("red", RED, 6), ("blue", BLUE, 7)):
        mod(name, "base", color)
        write(f"{name}/{name}.toml", f'extends = "base.toml"\nboard.width = {width}')
        assert main(["install", f"{name}/{name}.toml"]) == 0
        shutil.rmtree(name)
    assert [tile_color("red"), tile_color("blue")] == [RED, BLUE]
    assert own_entries() == {"blue": "play", "red": "play"}
    assert free_path("red").name == "red-2.toml"


def test_a_mod_that_an_earlier_release_installed_keeps_its_tile(home):
    mod(home / "rulesets", "old", RED)
    assert main(["install", mod("gift", "new", BLUE)]) == 0
    assert [tile_color("old"), tile_color("new")] == [RED, BLUE]


def test_installing_such_a_mod_again_moves_it_into_a_folder(home):
    mod(home / "rulesets", "art", RED)
    assert main(["install", mod("gift", "art", BLUE)]) == 0
    assert installed(home) == ["art.mod/art.toml", "art.mod/tile.png", "tile.png"]
    assert tile_color("art") == BLUE


def test_a_file_that_another_extends_by_its_path_stays_where_it_is(home):
    mod(home / "rulesets", "art", RED)
    write(home / "rulesets/wide.toml", 'extends = "art.toml"')
    newer = mod("gift", "art", BLUE)
    assert main(["install", newer]) == 1
    assert {name: tile_color(name) for name in own_entries()} == {"art": RED, "wide": RED}
    assert main(["install", newer, "--force"]) == 0
    assert {name: tile_color(name) for name in own_entries()} == {"art": BLUE, "wide": BLUE}


def test_a_different_ruleset_of_the_same_name_is_replaced_only_when_told(home):
    write(home / "rulesets/art.toml", DOT)
    with_tile = mod("gift", "art", BLUE)
    assert main(["install", with_tile]) == 1
    assert main(["install", with_tile, "--force"]) == 0
    assert tile_color("art") == BLUE
    plain = str(write("plain/art.toml", DOT))
    assert main(["install", plain]) == 1
    assert main(["install", plain, "--force"]) == 0
    assert list(own_entries()) == ["art"]
    assert blockgame.load("art").theme.tile is None


def test_a_wrong_colour_letter_is_explained_in_the_players_language():
    language.choose("zh_CN")
    with pytest.raises(RulesetError, match="不是颜色"):
        blockgame.load("blobs", settings=['randomizer.colors=["RQ"]'])
