"""The built-in scenes and tiles: where they show, where they give way, and that colours can be told apart."""

import itertools
import math

import pytest
from PIL import Image, ImageChops

import blockgame
from blockgame import paths
from blockgame.authoring import library
from blockgame.authoring.art_files import PICTURE, read_picture
from blockgame.authoring.lint import inspect
from blockgame.engine.board.board import Block
from blockgame.engine.rules.theme import SCENES, TILES
from blockgame.loader.art import built_in_picture
from blockgame.loader.build import build
from blockgame.loader.layers import gather_text
from blockgame.loader.write import write_rules
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import write, write_picture

# Viénot, Brettel and Mollon's projection for deuteranopia (1999), in linear light.
DEUTERANOPIA = (0.29275, 0.70725, 0, 0, 0.29275, 0.70725, 0, 0, -0.02234, 0.02234, 1, 0)
GAMMA = 2.2
CELL = 24
"""A cell's size in pixels, in a small window."""
PLAIN_DIFFERENCE = 48
COLOR_GAMES = ["blobs", "jewels", "fighter", "capsules", "sweep", "colour-match"]


def scene_of(*names):
    scene = blockgame.load(*map(str, names)).theme.scene
    return scene and scene.written


def as_a_deuteranope_sees(image):
    linear = image.convert("RGB").point(lambda value: round(255 * (value / 255) ** GAMMA))
    return linear.convert("RGB", DEUTERANOPIA).point(lambda value: round(255 * (value / 255) ** (1 / GAMMA)))


def share_that_differs(one, other):
    red, green, blue = ImageChops.difference(one, other).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(largest.histogram()[PLAIN_DIFFERENCE:]) / CELL**2


def tiles_of(rules, *, color=None):
    """Each colour's tile in the well. With a `color`, they all have that one, so that only their shapes differ."""
    from blockgame.ui.drawing.tiles import Palette

    palette = Palette(rules, patterns=False)
    for letter in rules.color_letters:
        own, tile = palette.of(None, letter)
        if color and tile.picture and tile.picture.under:
            tile = tile._replace(picture=tile.picture._replace(under=color))
        picture = tile.tinted(CELL, color or own)
        if color and tile.picture and not tile.picture.under:
            picture = Image.composite(Image.new("RGBA", picture.size, color), Image.new("RGBA", picture.size), picture)
        yield Image.alpha_composite(Image.new("RGBA", picture.size, rules.theme.well), picture).convert("RGB")


def test_the_simulation_confuses_red_with_green_and_not_with_blue():
    red, green, blue = (
        as_a_deuteranope_sees(Image.new("RGB", (1, 1), color)).getpixel((0, 0))
        for color in ((220, 90, 60), (90, 160, 60), (60, 90, 220))
    )
    assert math.dist(red, green) < 15
    assert math.dist(red, blue) > 150


@pytest.mark.parametrize("name", COLOR_GAMES)
def test_a_deuteranope_can_tell_every_two_colours_apart(app, name):
    seen = map(as_a_deuteranope_sees, tiles_of(blockgame.load(name)))
    assert min(itertools.starmap(share_that_differs, itertools.combinations(seen, 2))) > 0.25


@pytest.mark.parametrize("name", COLOR_GAMES)
def test_every_two_colours_differ_in_shape_alone(app, name):
    shapes = tiles_of(blockgame.load(name), color=(160, 160, 160))
    assert min(itertools.starmap(share_that_differs, itertools.combinations(shapes, 2))) > 0.1


def test_a_round_gem_shows_the_cut_of_its_colour(app):
    from blockgame.ui.drawing.tiles import Palette

    palette = Palette(blockgame.load("fighter"), patterns=False)
    tiles = [palette.of_block(Block(piece="Pair", mark=mark, kind="crash"))[1] for mark in "RGBY"]
    in_grey = [tile._replace(overlay=tile.overlay._replace(color=(160, 160, 160))) for tile in tiles]
    assert len({tile.image(CELL).tobytes() for tile in in_grey}) == len(tiles)


def test_every_built_in_picture_opens_and_none_is_left_over():
    files = sorted((paths.ASSETS / "art").iterdir())
    assert {file.stem for file in files if not file.stem.startswith("card-")} == {*SCENES, *TILES}
    assert all(read_picture(built_in_picture(file.stem), PICTURE).width >= 128 for file in files)


@pytest.mark.parametrize("name", ["modern", "blobs", "jewels", "capsules", "nes"])
def test_a_game_keeps_its_built_in_art_in_the_text_of_a_replay_or_room(name):
    rules = blockgame.load(name)
    loaded = build(gather_text("replay", write_rules(rules)))
    assert not loaded.errors
    assert rules.theme.scene
    assert (loaded.rules.theme.scene, loaded.rules.theme.tiles) == (rules.theme.scene, rules.theme.tiles)


def test_only_the_built_in_tiles_of_a_mod_are_written():
    write_picture("own.png", (1, 2, 3))
    rules = blockgame.load(str(write("mod.toml", "extends = 'modern'\ntheme.tiles = { T = 'own.png', I = 'ruby' }")))
    assert list(build(gather_text("replay", write_rules(rules))).rules.theme.tiles) == ["I"]
    assert fingerprint(rules, 1) == fingerprint(blockgame.load("modern", "glow"), 1)


def test_a_modes_scene_gives_way_to_a_games_own_look():
    assert scene_of("modern", "sprint") == "highway"
    assert scene_of("gameboy", "sprint") == "castle-green"
    assert scene_of(write("navy.toml", "extends = 'modern'\ntheme.background = 'navy'"), "sprint") is None


def test_a_mods_scene_is_still_found_under_a_mode():
    write_picture("sky.png", (0, 0, 120))
    loaded = inspect([str(write("mod.toml", "extends = 'modern'\ntheme.scene = 'sky.png'")), "sprint"])
    assert read_picture(loaded.rules.theme.scene, PICTURE).getpixel((0, 0))[:3] == (0, 0, 120)


def test_a_stage_with_its_own_background_takes_the_scene_away():
    rules = blockgame.load("stillness")
    assert rules.theme.scene
    assert rules.in_stage("still").theme.scene is None


def test_a_misspelt_scene_is_told_the_built_in_name():
    (problem,) = inspect([str(write("mod.toml", "extends = 'modern'\ntheme.scene = 'volcanoe'"))]).problems
    assert 'did you mean "volcano"' in problem.message


def test_the_scene_of_an_arcade_game_changes_colour_with_the_level(app):
    def sky_at(level):
        app.play("master", settings=[f"levels.start={level}"])
        box = app.window.metrics.box
        return app.color_at(box._replace(x=4, y=box.center_y, width=4, height=4))

    red, _, blue = sky_at(0)
    assert blue > red
    red, _, blue = sky_at(300)
    assert red > blue


def test_medals_unlock_skins_and_the_older_skins_stay_open(app):
    from blockgame.ui.rewards import Rewards

    rewards = Rewards.of(app.window)
    assert [skin.name for skin in rewards.skins if not rewards.is_open(skin)] == ["toadstool", "orbit", "treasure"]
    assert rewards.next_text == "Medals for the Toadstool skin: 0 of 3"
    assert rewards._replace(medals=20).news.startswith("You unlocked the Treasure skin")
    assert rewards._replace(medals=21).news == ""


def test_a_first_medal_unlocks_a_skin_in_the_results_and_in_settings(app, home):
    def skins_offered():
        view = app.open("settings")
        return set(view._skins)

    write(home / "rulesets/prize.toml", "kind = 'skin'\nname = 'Prize'\nunlock = 1\ntheme.well = 'navy'")
    assert "prize" in [entry.name for entry in library.entries()]
    assert "prize" not in skins_offered()
    app.play(write("easy.toml", "extends = 'modern'\ngoal = { pieces = 1, medals = ['won'] }"), seed=None)
    app.tap("SPACE")
    app.wait(4)
    app.frame()
    assert "You unlocked the Prize skin" in app.texts()
    assert "prize" in skins_offered()
