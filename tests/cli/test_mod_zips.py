"""Packing a mod, installing its zip, upgrading it and uninstalling it."""

import errno
import shutil
import stat
import tracemalloc
import unicodedata
import zipfile
from pathlib import Path

import pytest

import blockgame
from blockgame import atomic, paths
from blockgame.authoring import library
from blockgame.authoring.lint import inspect
from blockgame.authoring.workshop.document import Document, Refused
from blockgame.authoring.workshop.sharing import write_for_sharing
from blockgame.cli import main
from blockgame.storage.fingerprint import is_same_game
from tests.helpers import bundled, write, write_picture

PLAIN = b'extends = "modern"'


def packed(version, scene="sky.png", color="red", more=""):
    shutil.rmtree("work", ignore_errors=True)
    write_picture(f"work/{scene}", color)
    write("work/neon.toml", f"# Mine\nname = 'Neon'\nversion = '{version}'\nextends = 'base.toml'\n{more}")
    write("work/base.toml", f"extends = 'modern'\ntheme.scene = '{scene}'")
    assert main(["pack", "work/neon.toml", "--output", f"neon-{version}.zip"]) == 0
    return f"neon-{version}.zip"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zip_of(files, name="gift.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, content in files.items():
            archive.writestr(entry, content)
    return name


class Unmarked(zipfile.ZipInfo):
    """An entry whose name is in some encoding that the zip does not state."""

    encoding = "utf-8"

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.encoding), 0


def test_the_example_arrives_whole_with_its_comments_and_tests(home):
    assert main(["pack", "lanterns"]) == 0
    assert main(["lanterns.zip"]) == 0
    assert contents(home / "rulesets/lanterns.mod") == contents(paths.BUNDLED_RULESETS / "mods/lanterns")
    assert Path(blockgame.load("lanterns").theme.scene.path).is_relative_to(home)
    assert main(["check", "lanterns"]) == 0


def test_a_zip_holds_what_the_mod_needs_and_its_licences_and_no_more():
    packed(1)
    for name in ("diary.txt", "LICENSE", "font-OFL.txt", "other.toml"):
        write(f"work/{name}", "")
    assert main(["pack", "work/neon.toml"]) == 0
    names = {name.removeprefix("neon/") for name in zipfile.ZipFile("neon.zip").namelist()}
    assert names == {"neon.toml", "base.toml", "sky.png", "LICENSE", "font-OFL.txt"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("extends = 'private'", "which only you have"),
        ("extends = 'modern'\ntheme.music = '../secret.ogg'", "outside its folder"),
        ("extends = 'modern'\nbord.width = 3", "bord"),
    ],
)
def test_a_mod_that_would_not_play_elsewhere_is_not_packed(home, capsys, text, cause):
    write(home / "rulesets/private.toml", "extends = 'modern'")
    assert main(["pack", str(write("work/a.toml", text))]) == 1
    assert cause in capsys.readouterr().err
    assert not Path("a.zip").exists()


@pytest.mark.parametrize(
    ("encoding", "folder", "clutter"),
    [
        ("gbk", "", "Thumbs.db"),
        ("gbk", "新建文件夹\\灯笼\\", "说明.txt"),
        ("utf-8", "灯笼/", "__MACOSX/灯笼/._灯笼.toml"),
        ("utf-8", "./lantern-main/", ".DS_Store"),
    ],
)
def test_a_zip_as_people_make_them_installs(home, monkeypatch, encoding, folder, clutter):
    monkeypatch.setattr(Unmarked, "encoding", encoding)
    write_picture("a.png")
    picture = "图/café.png"
    stored = unicodedata.normalize("NFD", picture) if encoding == "utf-8" else picture
    files = {
        f"{folder}灯笼.toml": f"extends = 'modern'\ntheme.scene = '{picture}'".encode(),
        f"{folder}{stored}": Path("a.png").read_bytes(),
        clutter: b"\0",
    }
    assert main(["install", zip_of({Unmarked(name): content for name, content in files.items()}, "下载 (1).ZIP")]) == 0
    assert set(contents(home / "rulesets")) == {"灯笼.mod/灯笼.toml", f"灯笼.mod/{picture}"}
    assert inspect(["灯笼"]).problems == []


def test_a_folder_that_the_browser_has_unzipped_is_the_same_mod(home):
    zipfile.ZipFile(packed(1)).extractall("downloads")
    assert main(["install", "downloads/neon"]) == 0
    assert [(entry.name, entry.shelf) for entry in library.entries() if entry.is_own] == [("neon", "play")]


def test_a_folder_of_rulesets_is_packed_and_installed_as_a_pack(home):
    for name in "ab":
        write(f"set/{name}.toml", "extends = 'modern'")
    assert main(["pack", "set"]) == main(["install", "set.zip"]) == 0
    assert set(contents(home / "rulesets")) == {"set/a.toml", "set/b.toml"}
    assert main(["uninstall", "set"]) == 0
    assert contents(home / "rulesets") == {}


def link():
    entry = zipfile.ZipInfo("sky.png")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (lambda: {"../out.toml": PLAIN}, "outside"),
        (lambda: {"a\\..\\..\\out.toml": PLAIN}, "outside"),
        (lambda: {f"{Path.cwd()}/out.toml": PLAIN}, "outside"),
        (lambda: {link(): b"../photo.png"}, "link"),
        (lambda: {"A.toml": PLAIN}, "two files"),
        (lambda: {"nul.png": b""}, "every system"),
        (lambda: {"a.toml/b.toml": PLAIN}, "cannot be unpacked"),
        (lambda: {"big.wav": bytes(2**26)}, "64 MiB"),
        (lambda: {f"{number}.png": b"" for number in range(2000)}, "limit of 2000"),
        (lambda: {"a.toml": b"bord.width = 3"}, "gift.zip"),
    ],
)
def test_a_bad_zip_is_refused_with_little_memory_and_nothing_written(home, capsys, files, cause):
    name = zip_of({"a.toml": PLAIN} | files())
    tracemalloc.start()
    status = main(["install", name])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 1
    assert cause in capsys.readouterr().err
    assert peak < 2**24
    assert not home.exists()
    assert not Path("out.toml").exists()


def test_an_entry_that_understates_its_size_is_not_unpacked_past_it(home, capsys):
    with zipfile.ZipFile("gift.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.toml", PLAIN + b" " * 2**20)
        archive.infolist()[0].file_size = len(PLAIN)
    assert main(["install", "gift.zip"]) == 1
    assert "damaged" in capsys.readouterr().err


def test_any_damage_to_a_zip_gets_a_message(home):
    whole = Path(packed(1)).read_bytes()
    for at in range(0, len(whole), 7):
        Path("gift.zip").write_bytes(whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :])
        assert main(["install", "gift.zip", "--force"]) in (0, 1)
    Path("gift.zip").write_bytes(whole[:-30])
    assert main(["install", "gift.zip"]) == 1


def test_broken_art_is_reported_and_the_mod_installs(capsys):
    assert main(["install", zip_of({"a.toml": PLAIN + b"\ntheme.scene = 'a.png'", "a.png": b"?"})]) == 0
    assert f"{Path('gift.zip/a.toml')}:2:" in capsys.readouterr().err


def test_a_higher_version_replaces_the_lower_and_is_the_same_game(home):
    assert main(["install", packed("1.9")]) == 0
    write(home / "rulesets/neon.mod/notes.txt", "mine")
    assert main(["install", packed("1.10", scene="sea.png")]) == 0
    assert set(contents(home / "rulesets/neon.mod")) == {"neon.toml", "base.toml", "sea.png", "notes.txt"}
    assert is_same_game(blockgame.load("neon"), bundled("modern"))


@pytest.mark.parametrize(
    ("version", "more", "cause"), [(1, "", "the older 1"), (2, "", "different"), (3, "author = 'B'", "different")]
)
def test_anything_but_an_upgrade_asks_first(capsys, version, more, cause):
    assert main(["install", packed(2)]) == 0
    assert main(["install", packed(version, color="blue", more=more)]) == 1
    assert cause in capsys.readouterr().err


def test_an_upgrade_takes_no_edited_file_unless_told(home, capsys):
    main(["install", packed(1)])
    write_picture(home / "rulesets/neon.mod/sky.png", "green")
    before = contents(home)
    assert main(["install", packed(2, color="blue")]) == 1
    assert "You have edited sky.png" in capsys.readouterr().err
    assert contents(home) == before
    assert main(["install", packed(3, scene="sea.png")]) == 0
    assert contents(home)["rulesets/neon.mod/sky.png"] == before["rulesets/neon.mod/sky.png"]
    assert main(["install", packed(4, color="blue"), "--force"]) == 0
    assert contents(home / "rulesets/neon.mod") == contents(Path("work"))


@pytest.mark.parametrize("failing", range(5))
def test_an_upgrade_that_fails_at_any_step_leaves_the_old_version_whole(home, monkeypatch, failing):
    """The steps are three files, and the two moves that swap the folders."""
    main(["install", packed(1)])
    before = contents(home)
    newer = packed(2, scene="sea.png")
    steps = iter(range(99))
    real = atomic._replace

    def move(source, target):
        if next(steps) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(source, target)

    monkeypatch.setattr(atomic, "_replace", move)
    assert main(["install", newer]) == 1
    assert contents(home) == before


def test_a_broken_upgrade_changes_nothing(home):
    main(["install", packed(1)])
    before = contents(home)
    assert main(["install", zip_of({"neon.toml": b"name = 'Neon'\nversion = 2\nextends = 'gone.toml'"})]) == 1
    assert contents(home) == before


def test_uninstall_removes_a_mod_but_not_the_players_work(home, capsys):
    main(["install", packed(1)])
    assert main(["uninstall", "Neon"]) == 0
    assert list((home / "rulesets").iterdir()) == []
    main(["install", packed(1)])
    write(home / "rulesets/neon.mod/notes.txt", "mine")
    write(home / "rulesets/mine.toml", "extends = 'modern'")
    before = contents(home)
    assert [main(["uninstall", name]) for name in ("neon", "mine", "modern", "..", "")] == [1] * 5
    assert contents(home) == before
    assert main(["uninstall", "neon", "--force"]) == 0
    assert set(contents(home / "rulesets")) == {"mine.toml"}


def test_the_workshop_shares_unsaved_edits_with_the_art(home):
    packed(1)
    document = Document.open("work/neon.toml")
    with document.editing() as toml:
        toml.set(("board", "width"), 7)
    assert main(["install", str(write_for_sharing(document))]) == 0
    rules = blockgame.load("neon")
    assert (rules.board.width, bool(rules.theme.scene.stamp)) == (7, True)


def test_the_workshop_exports_a_file_that_lies_on_another_of_the_players(home):
    write(home / "rulesets/wide.toml", "extends = 'modern'\nboard.width = 14")
    sent = write_for_sharing(Document.open(str(write("a.toml", "extends = 'wide'"))))
    assert "width = 14" in sent.read_text(encoding="utf-8")
    write_picture("sky.png")
    with pytest.raises(Refused, match="which only you have"):
        write_for_sharing(Document.open(str(write("b.toml", "extends = 'wide'\ntheme.scene = 'sky.png'"))))
