"""A mod's own art in the window."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

import blockgame
from blockgame import paths
from blockgame.cli import main
from tests.helpers import write, write_picture

NAVY = (0, 0, 120)
MAROON = (110, 0, 0)


def beside_the_game(app):
    app.frame()
    box = app.window.metrics.box
    return app.color_at(box._replace(x=4, y=box.center_y, width=4, height=4))[:3]


def mod(text, name="neon.toml"):
    return str(write(name, f"name = 'Neon'\nextends = 'modern'\n{text}"))


def test_a_scene_is_drawn_reloaded_and_left_out_of_plain_drawing(app):
    write_picture("sky.png", NAVY)
    view = app.play(mod("theme.scene = 'sky.png'"))
    assert beside_the_game(app) == NAVY
    assert app.color_at(view.field.layout.grid.box(0, 9))[:3] == view.theme.well
    write_picture("sky.png", MAROON, size=(4000, 30))
    app.wait(0.5)
    assert beside_the_game(app) == MAROON
    assert view.run.flags == {"seed"}
    app.window.change_settings("display", plain=True)
    assert beside_the_game(app) == view.theme.background


def test_a_saved_game_names_no_file_and_goes_on_with_its_art(app, home):
    write_picture("sky.png", NAVY)
    app.play(mod("theme.scene = 'sky.png'"))
    app.tap("SPACE")
    app.close_views()
    (saved,) = (home / "saved").glob("*.jsonl")
    assert b"sky.png" not in saved.read_bytes()
    app.home()
    app.frame()
    app.click_text("Continue")
    assert (app.view.game.placed, beside_the_game(app)) == (1, NAVY)


def test_a_scene_as_light_as_the_text_is_dimmed(app):
    from blockgame.ui.drawing import style

    write_picture("sky.png", "white")
    view = app.play(mod("theme.scene = 'sky.png'"))
    assert style.stands_out(view.theme.text, beside_the_game(app))


def test_a_skin_brings_its_scene_to_every_game(app, home):
    write_picture(home / "rulesets/sky.png", NAVY)
    write(home / "rulesets/night.toml", "kind = 'skin'\ntheme.scene = 'sky.png'")
    app.window.change_settings("display", skin="night")
    app.play("blobs")
    assert beside_the_game(app) == NAVY


def test_a_game_plays_on_when_all_its_files_are_broken(app):
    write("x", "broken")
    view = app.play(mod("[theme]\nscene = 'x'\nfont = 'x'\nmusic = 'x'\ntiles.T = 'x'\nsounds.lock = 'x'"))
    app.tap("SPACE")
    assert view.game.placed == 1
    assert "SCORE" in app.texts()


@pytest.mark.parametrize(("join", "edge_alpha"), [("color", 255), ("none", 0)])
def test_a_tile_lies_on_the_built_in_one_unless_cells_never_merge(window, join, edge_alpha):
    from blockgame.ui.drawing.tiles import Palette

    face = Image.new("RGBA", (32, 32))
    face.paste(NAVY, (12, 12, 20, 20))
    face.save("face.png")
    rules = blockgame.load(write("a.toml", f"extends = 'blobs'\ntheme.join = '{join}'\ntheme.tiles.R = 'face.png'"))
    color, tile = Palette(rules, patterns=False).of(None, "R")
    image = tile.tinted(32, color)
    assert image.getpixel((16, 16)) == (*NAVY, 255)
    assert image.getpixel((6, 16))[3] == edge_alpha
    assert Palette(rules, patterns=True).of(None, "R")[1].pattern is not None


def test_a_font_draws_what_it_can_and_is_reloaded(app):
    def family_and_width(text):
        from blockgame.ui.drawing.text.labels import width_of

        app.frame()
        (request,) = [one for one in app.view.canvas.texts if one.text == text]
        return request.face.family.split()[0], width_of(request.face, text)

    shutil.copy(paths.ASSETS / "fonts/pixel.ttf", "a.ttf")
    app.play(mod("theme.font = 'a.ttf'"))
    family, wide = family_and_width("Neon")
    assert family == "Mod"
    shutil.copy(paths.ASSETS / "fonts/oxanium-bold.ttf", "a.ttf")
    app.wait(0.5)
    assert family_and_width("Neon")[1] < wide
    app.play(str(write("b.toml", "name = '灯笼'\nextends = 'neon.toml'")))
    assert family_and_width("灯笼")[0] == "Blockgame"


def drop(app, version):
    write_picture("work/cover.png", NAVY if version == 1 else MAROON)
    credit = f"author = 'Someone'\nversion = {version}\nlicense = 'CC0'\nurl = 'example.org/neon'"
    assert (
        main(["pack", mod(f"{credit}\ncover.picture = 'cover.png'\ntheme.scene = 'cover.png'", "work/neon.toml")]) == 0
    )
    app.send("on_file_drop", 0, 0, [str(Path("neon.zip").absolute())])
    app.frame()


def test_a_dropped_zip_gets_a_card_and_its_next_version_keeps_the_record(app):
    from blockgame.ui.views.home.samples import Samples

    app.menu()
    drop(app, 1)
    view = app.play("neon", seed=None)
    while not view.game.over:
        app.tap("SPACE")
    app.wait(3)
    app.close_views()
    app.home()
    drop(app, 2)
    assert "is installed" in app.window.notice
    samples = Samples(app.window)
    samples.of_card("neon")
    samples.make_one()
    assert samples.of_card("neon").best.score == view.game.score
    app.send("on_text", "neon")
    for _ in range(30):
        app.frame()
    assert "By Someone  ·  Version 2  ·  CC0  ·  example.org/neon" in app.texts()
    assert MAROON in {color[:3] for _, color in app.picture(app.window.metrics.box).getcolors(2**20)}


def test_a_drop_asks_before_it_takes_an_edited_file(app, home):
    app.menu()
    drop(app, 1)
    edited = home / "rulesets/neon.mod/neon.toml"
    write(edited, edited.read_text(encoding="utf-8") + "\n# my change")
    drop(app, 2)
    assert "You have edited neon.toml." in app.texts()
    app.click_text("Keep mine")
    assert "my change" in edited.read_text(encoding="utf-8")
