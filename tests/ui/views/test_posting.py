"""Cards and GIFs, from the results, the replay viewer and the command line."""

import io

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

import blockgame
from blockgame import cli, paths
from blockgame.play.stretch import Stretch
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup
from tests.helpers import write


def finish(app):
    """Play a game that lasts about a second."""
    rules = "extends = 'modern'\ngoal = { pieces = 2, medals = ['won'] }\ntheme.scene = 'dawn'"
    app.play(write("two.toml", rules))
    for _ in range(2):
        app.wait(0.5)
        app.tap("SPACE")
    app.wait(3)
    return app.view.outcome


def saved_picture():
    [file] = (paths.home() / "pictures").iterdir()
    return Image.open(io.BytesIO(file.read_bytes()))


def test_the_card_has_the_result_and_the_medal_and_leaves_the_window_as_it_was(app):
    from blockgame.ui.drawing import style

    finish(app)
    app.wait(5)  # for the confetti to fall
    app.window.change_settings("display", motion=False)
    app.click_text("Share")  # which moves the menu's highlight
    app.tap("ESCAPE")
    before = app.picture(app.window.metrics.box)
    card = app.view.card()
    assert (card.medal, card.result, card.game.placed) == (1, app.view.leading_stats()[0], 1)
    app.click_text("Share")
    app.click_text("Save picture")
    picture = saved_picture()
    assert picture.size == (1280, 720)
    assert style.MEDALS[0] in {color for _, color in picture.getcolors(1280 * 720)}
    app.window.notify("")
    app.frame()
    assert ImageChops.difference(before, app.picture(app.window.metrics.box)).getbbox() is None


def test_the_viewer_saves_the_marked_stretch(app):
    app.open("replay", finish(app).replay)
    app.tap("SPACE", *["PERIOD"] * 6, "G", *["PERIOD"] * 36, "G")
    assert "Making the GIF" in app.texts()
    while app.showing != "ReplayView":
        app.frame()
    frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(saved_picture())]
    assert sum(duration for _, duration in frames) == 600
    assert ImageChops.difference(frames[0][0], frames[-1][0]).getbbox()


def test_escape_cancels_the_mark_and_the_filming(app):
    app.open("replay", finish(app).replay)
    app.tap("SPACE", "G", "ESCAPE", "G", "G")
    assert "must end later" in app.window.notice
    app.tap("G", "RIGHT")
    app.press("G")
    app.tap("ESCAPE")
    assert app.showing == "ReplayView"
    assert not (paths.home() / "pictures").exists()


def test_a_match_is_filmed_without_a_sound(app, monkeypatch):
    from blockgame.ui.posting.film import Film

    rules = blockgame.load("modern", "duel", settings=["board.height=6"])
    _, replay = play_bots(Lineup((Bot(1), Bot(3)), rules, rules, 1), 1, 1, after_round=lambda _: None)
    app.home()
    played = []
    monkeypatch.setattr(app.window.sounds, "play", lambda *sound, **_: played.append(sound))
    film = Film(app.window, Stretch.of(replay, 0.6, 1.2))
    shares = list(film.work())
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert Image.open(io.BytesIO(film.content)).n_frames == 15
    assert played == []


def test_every_frame_of_a_gif_is_close_to_its_picture(window):
    from blockgame.ui.posting.gif import GifEncoder

    sky = Image.linear_gradient("L").convert("RGB")
    pictures = [sky.copy() for _ in range(4)]
    for picture, x in zip(pictures, (0, 50, 50, 200), strict=True):
        picture.paste((240, 60, 80), (x, 100, x + 30, 130))
    encoder = GifEncoder(pictures[:1], 40)
    for picture in pictures:
        encoder.add(picture)
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(encoder.content())))
    for frame, picture in zip(frames, pictures, strict=True):
        extremes = ImageStat.Stat(ImageChops.difference(frame.convert("RGB"), picture)).extrema
        assert max(most for _, most in extremes) <= 6


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--gif a.gif --from 9", "start at 9 s, but the game ends at 1.0"),
        ("--gif a.gif --from 0.5 --to 0.5", "must end later"),
        ("--gif a.gif --round 2", "only 1 round"),
        ("--gif a.png", "must end in .gif"),
        ("--gif missing/a.gif", "a.gif was not saved"),
        ("--gif folder.gif", "it is a folder"),
    ],
)
def test_the_command_refuses_before_it_films(app, tmp_path, monkeypatch, capsys, arguments, said):
    file = paths.replays() / finish(app).record.replay
    (tmp_path / "folder.gif").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("blockgame.ui.gif")
    assert cli.main(["replay", str(file), *arguments.split()]) == 1
    assert said in capsys.readouterr().err
