import os
import sys

import pytest

from tests.helpers import DOT, bundled, write


def restart(app):
    app.window.read_home()
    app.menu()


def test_the_menu_combines_its_choices_and_remembers_them(app):
    app.menu()
    for row, choice in (("Game", "NES"), ("Pieces", "Tiny"), ("Mode", "Sprint")):
        app.click_text(row)
        app.scroll_to(choice)
        app.click_text(choice)
    app.tap("DOWN", "RIGHT", "RIGHT")
    restart(app)
    assert "Clear 40 lines" in app.texts()
    app.click_text("Play")
    assert app.view.game.rules == bundled("nes tiny sprint")
    assert app.view.game.level == 2


def test_new_files_appear_and_a_broken_one_shows_its_problem(app, home):
    app.menu()
    app.click_text("Game")
    write(home / "rulesets/fresh.toml", f"board.widht = 3{DOT}")
    app.wait(0.4)
    assert app.view.selection.choice.game == "modern"
    app.click_text("fresh")
    app.click_text("Play")
    assert app.showing == "CustomView"
    assert 'did you mean "width"' in app.texts()
    app.tap("DOWN", "RIGHT", "UP", "ENTER")
    assert app.showing == "PlayView"


def test_a_combination_that_cannot_work_says_why(app, home):
    write(home / "rulesets/long.toml", 'kind = "pieces"\npieces.Long.shape = "#######"')
    app.window.change_settings("menu", game="big", pieces="long", mode="deleted")
    app.menu()
    assert "7 wide and the board 5" in app.texts()


def test_the_preview_is_played_by_the_bot(app):
    app.menu()
    app.wait(3)
    assert app.view.preview.player.game.placed > 2


@pytest.mark.parametrize(
    ("key", "typed", "label"), [("Y", "y", "Y"), ("W", "w", "W"), (47 << 32, "ö", "Ö"), ("KEY_1", "1", "1")]
)
def test_any_key_can_be_bound_and_is_labelled_after_a_restart(app, key, typed, label):
    app.menu()
    for text in ("Settings", "Keys", "Hard drop"):
        app.click_text(text)
    app.press(key)
    app.send("on_text", typed)
    restart(app)
    for text in ("Settings", "Keys"):
        app.click_text(text)
    assert f"Hard drop {label} Space " in app.texts()
    game = app.play("modern").game
    app.tap(key, "SPACE")
    assert game.placed == 2


def test_a_conflict_is_shown_and_one_press_is_one_action(app):
    app.window.change_settings("keys", hold=("SPACE",))
    app.menu()
    app.click_text("Settings")
    app.tap("TAB")
    assert app.texts().count("(conflict)") == 2
    game = app.play("modern").game
    app.tap("SPACE")
    assert game.placed == 1
    assert game.held is None


def test_handling_can_be_tried_on_the_strip(app):
    app.menu()
    app.click_text("Settings")
    app.tap("DOWN", "LEFT", "DOWN", *["LEFT"] * 34)
    app.click_text("Try it below")
    app.press("LEFT")
    app.wait(0.25)
    assert app.window.settings.handling.das_ms == 165
    assert app.window.settings.handling.arr_ms == 0
    assert min(app.view.strip_session.game.active.cells)[0] == 0


def test_a_bad_settings_file_is_reported(app, home):
    write(home / "settings.toml", "sound.volme = 3")
    restart(app)
    assert 'settings.toml:1:7: error: sound.volme: unknown key; did you mean "volume"?' in app.window.notice


def test_control_characters_in_names_are_not_drawn(app, home):
    write(home / "rulesets/x.toml", f'name = "a\\n\\u0000\\u202e{{b}}"\ndescription = "\\u001b{"w" * 9000}"{DOT}')
    app.window.change_settings("menu", game="x")
    app.menu()
    assert "a \ufffd\ufffd{b}" in app.texts()
    assert app.texts().isprintable()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems fall back by themselves")
@pytest.mark.parametrize("letters", ["角块", "あい", "Жя"])
def test_other_scripts_are_drawn_with_a_font_that_has_them(app, letters):
    from blockgame.ui.drawing.canvas import Canvas
    from blockgame.ui.drawing.geometry import Box

    app.menu()
    pictures = set()
    canvas = Canvas()
    for letter in letters:
        with canvas.painting(app.window.begin_frame(app.view.scenery)):
            canvas.text(letter, 10, 30, 32)
        canvas.draw()
        pictures.add(app.picture(Box(0, 0, 60, 60)).tobytes())
    if len(pictures) == 1 and not os.environ.get("CI"):
        pytest.skip("no installed font has these letters")
    assert len(pictures) == 2  # missing letters would both be the same box


def test_painting_the_list_chooses_nothing(app):
    app.menu()
    app.click_text("Game")
    player = app.view.preview.player
    app.press("DOWN")
    app.send("on_draw")
    assert app.view.selection.choice.game == "modern"
    assert app.view.preview.player is player
    app.frame()
    assert app.view.selection.choice.game != "modern"


@pytest.mark.parametrize("count", [20, 200, 1000])
def test_only_the_rows_in_sight_are_checked_and_one_at_a_time(app, home, count):
    def checked():
        return [option for option in own if not selection.needs_check(option)]

    for number in range(count):
        write(home / f"rulesets/own-{number:04}.toml", f"board.widht = 3{DOT}")
    app.window.change_settings("menu", game="own-0000")
    app.menu()
    selection = app.view.selection
    own = selection.options("game")[:count]
    app.click_text("Game")
    app.frame()
    assert len(checked()) == 1
    app.wait(2)
    assert checked() == own[app.view.listing.in_sight]
    assert app.texts().count("has problems") == len(checked())


def test_a_file_that_is_not_chosen_is_followed_too(app, home):
    path = write(home / "rulesets/mine.toml", DOT)
    app.menu()
    app.click_text("Game")
    write(path, f'name = "Renamed"{DOT}')
    app.wait(0.4)
    assert "Renamed" in app.texts()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_ruleset_whose_file_name_is_not_text_is_chosen_played_and_edited(app, home):
    name = os.fsdecode(b"\xb7\xbd\xbf\xe9")
    write(home / f"rulesets/{name}.toml", 'board = { width = 4, height = 4 }\npieces.O.shape = "##/##"')
    app.menu()
    app.tap("DOWN", "LEFT", "UP", "ENTER")
    app.tap(*["SPACE"] * 5)
    app.wait(1.3)
    assert app.view.outcome.rank == 1
    assert "Your first record" not in app.texts()  # the score is 0
    assert app.view.outcome.losses == []
    app.tap("ESCAPE")
    restart(app)
    assert app.view.selection.loaded.rules.board.width == 4
    app.click_text("Workshop")
    app.tap("DOWN", "DOWN", "ENTER", "N", "CTRL+S")
    assert app.showing == "WorkshopView"


@pytest.mark.parametrize(
    ("row", "name", "typed"), [(1, "das_ms", "90"), (2, "arr_ms", "0"), (3, "soft_drop_factor", "41")]
)
def test_enter_leaves_a_typed_setting_as_it_was_typed(app, row, name, typed):
    app.open("settings")
    app.tap(*["DOWN"] * row)
    for digit in typed:
        app.send("on_text", digit)
    app.tap("ENTER")
    assert getattr(app.window.settings.handling, name) == int(typed)


@pytest.mark.parametrize(("typed", "milliseconds"), [("8f", 133), ("8F", 133), ("8.5", 142), ("7,5f", 125), ("85", 85)])
def test_a_time_can_be_typed_in_frames(app, typed, milliseconds):
    app.open("settings")
    app.tap("DOWN")
    for character in typed:
        app.send("on_text", character)
    assert app.window.settings.handling.das_ms == milliseconds


def test_the_presets_lead_back_to_the_players_own_handling(app):
    app.window.change_settings("handling", das_ms=99)
    app.open("settings")
    seen = []
    for _ in range(5):
        app.tap("RIGHT")
        seen.append(app.window.settings.handling.das_ms)
    assert seen == [233, 167, 167, 117, 99]
