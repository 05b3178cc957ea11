import io
import json
import sys

import pytest
from PIL import Image

import blockgame
from blockgame.authoring import fumen, library
from blockgame.authoring.export_layer import export_layer
from blockgame.authoring.lint import inspect
from blockgame.authoring.tile_image import read_tile
from blockgame.cli import main
from blockgame.config.problems import Invalid
from tests.helpers import DOT, MODES, PIECE_SETS, ROOT, bundled, write

RED = (255, 0, 0, 255)
REPLAY = str(ROOT / "tests/frozen/release-1/replays/master-pentomino-sprint.replay")


def with_art(folder):
    path = write(f"{folder}/art.toml", f'theme.tile = "tile.png"{DOT}')
    Image.new("RGBA", (64, 64), RED).save(path.with_name("tile.png"))
    return path


def tile_color(name):
    return read_tile(blockgame.load(name).theme.tile).getpixel((0, 0))


def test_an_installed_file_brings_its_art():
    assert main(["install", str(with_art("gift"))]) == 0
    assert tile_color("art") == RED


def test_an_installed_folder_is_a_pack():
    main(["install", str(with_art("2-from-ann").parent)])
    (entry,) = [entry for entry in library.entries() if entry.is_own]
    assert entry.pack == "From ann"
    assert tile_color(entry.name) == RED


def test_install_overwrites_only_when_told(home):
    mine = write(home / "rulesets/dot.toml", "# mine")
    write("dot.toml", DOT)
    assert main(["install", "dot.toml"]) == 1
    assert mine.read_text() == "# mine"
    assert main(["install", "dot.toml", "--force"]) == 0


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.toml", "[board", "error"), ("a.png", "", "ends in .toml"), ("in/a.toml", 'extends = "../b.toml"', "outside")],
)
def test_a_refused_file_changes_nothing(home, capsys, name, text, cause):
    write("b.toml", DOT)
    assert main(["install", str(write(name, text))]) == 1
    assert cause in capsys.readouterr().err
    assert not home.exists()


def test_an_export_holds_its_art(capsys):
    main(["export", str(with_art("gift"))])
    assert tile_color(write("one.toml", capsys.readouterr().out)) == RED


def test_export_says_that_it_added_a_game(capsys):
    main(["export", "pentomino"])
    assert "--layer" in capsys.readouterr().err


@pytest.mark.parametrize("name", [*PIECE_SETS, *MODES])
def test_an_exported_layer_stacks_as_its_source_does(name):
    path = write("layer.toml", export_layer(inspect([name])).text)
    assert blockgame.load("modern-plus", path) == bundled(f"modern-plus {name}")


@pytest.mark.parametrize("flags", [[], ["--layer"]])
def test_a_replay_is_exported(capsys, flags):
    main(["export", REPLAY, *flags])
    assert len(blockgame.load(write("out.toml", capsys.readouterr().out)).pieces) == 18


def test_pages_go_into_a_fumen_and_come_back(capsys, monkeypatch):
    pages = [{"board": ["TTT.......", "XTXXXX..II"], "comment": "消す 😀 100%"}, {"board": [], "comment": ""}]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps({"pages": pages}).encode())))
    main(["fumen", "--encode"])
    main(["fumen", f"https://example.org/?{capsys.readouterr().out}", "--json"])
    assert json.loads(capsys.readouterr().out) == {"pages": pages}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("v115@", "cut"),
        ("v115@9gF8DeF8", "cut"),
        ("hello", "not a fumen"),
        ("v095@a", "version"),
        ("v" * 10**6, "limit"),
    ],
    ids=range(5),
)
def test_a_bad_fumen_gets_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        fumen.decode(text)


def test_a_fumens_garbage_row_rises():
    assert fumen.decode("v115@RhywGeD8AeF8AeH8AYJvhAAAA")[1].board == ["TTT.......", "XXXX.XXXXX", "X.XXXXXXXX"]


def test_a_board_that_fumen_cannot_hold_says_why():
    with pytest.raises(Invalid, match="12 wide"):
        fumen.page_of(blockgame.Game(bundled("modern board.width=12")))
