from datetime import date

import pytest

from blockgame.ui.views.home.search import found_cards
from tests.helpers import DOT, write

BAR = '\n[pieces.Bar]\nshape = "##"\n'


def home_screen(app):
    app.window.change_settings("display", countdown=False)
    app.home()
    app.frame()


def type_in(app, text):
    for letter in text:
        app.send("on_text", letter)
    app.frame()


def found_by(app, typed):
    home_screen(app)
    type_in(app, typed)
    return [card.ruleset for card in found_cards(app.view.cards, typed)]


def test_a_sprint_is_two_presses_from_its_shelf(app):
    home_screen(app)
    app.shelf("play")
    app.tap("ENTER", "ENTER")
    assert app.view.game.rules.goal.lines == 40


def test_a_sprint_with_180_is_four_presses_from_its_shelf(app):
    home_screen(app)
    app.shelf("play")
    app.tap("ENTER", "DOWN", "RIGHT", "ENTER")
    assert app.view.game.rules.goal.lines == 40
    assert "half" in app.view.game.rules.rotation.turns


def test_level_18_is_four_presses_from_its_shelf_and_is_remembered(app):
    home_screen(app)
    app.shelf("classics")
    app.tap("ENTER", "LEFT", "LEFT", "ENTER")
    assert app.view.game.level == 18
    app.window.read_home()
    home_screen(app)
    app.shelf("classics")
    app.tap("ENTER", "ENTER")
    assert app.view.game.level == 18


def test_one_setting_gives_every_mode_the_180(app):
    app.window.change_settings("cards", game="modern-plus")
    home_screen(app)
    type_in(app, "ultra")
    app.tap("ENTER")
    assert "half" in app.view.game.rules.rotation.turns


def test_the_180_key_says_why_it_does_nothing(app):
    app.play("sprint")
    app.tap("A")
    assert "no 180 turn" in app.window.notice


def test_tab_goes_to_the_next_shelf(app):
    home_screen(app)
    app.shelf("play")
    app.tap("TAB")
    assert app.view.cards[0].ruleset == "nes"


def test_typing_on_one_shelf_finds_what_stands_on_another(app):
    home_screen(app)
    app.shelf("play")
    shelf = app.view
    type_in(app, "puyo")
    assert "Blobs" in app.texts()
    app.tap("ESCAPE")
    assert app.view is shelf


@pytest.mark.parametrize(
    ("typed", "name"), [("tgm", "master"), ("puyo", "blobs"), ("cheese", "dig"), ("pc", "spotless")]
)
def test_search_knows_the_words_that_players_use(app, typed, name):
    assert name in found_by(app, typed)


def test_search_looks_inside_words_only_as_a_last_resort(app):
    found = found_by(app, "nes")
    assert found[0] == "nes"
    assert "sprint" not in found  # whose description has "lines"
    assert "marathon" in found_by(app, "thon")


def test_no_puzzle_card_cuts_its_text(app):
    app.shelf("puzzles")
    for _ in range(12):
        assert "…" not in app.texts()
        app.tap("DOWN")


@pytest.mark.parametrize("typed", ["malasong", "mls", "马拉松"])
def test_search_finds_a_chinese_name_by_its_pinyin(app, typed):
    app.window.change_settings("display", language="zh_CN")
    assert found_by(app, typed)[0] == "marathon"


def test_a_whole_name_in_pinyin_comes_before_a_longer_one(app):
    app.window.change_settings("display", language="zh_CN")
    found = found_by(app, "jingsu")
    assert found[0] == "sprint"
    assert "race" in found


def test_the_home_screen_has_the_favourites_and_then_the_latest_played(app):
    home_screen(app)
    type_in(app, "ultra")
    app.tap("ENTER")
    home_screen(app)
    type_in(app, "blitz*")
    home_screen(app)
    assert "Blitz Ultra" in app.texts()


def test_a_favourite_whose_file_is_gone_is_passed_over(app):
    app.window.change_settings("cards", favourites=("deleted", "zen"))
    home_screen(app)
    app.tap("DOWN", "ENTER")
    assert app.view.game.rules.name.endswith("Zen")


def test_a_cover_wider_than_the_board_is_cut_to_fit(app, home):
    write(home / "rulesets/quilt.toml", f'board.width = 4\ncover.board = "##.#######"{DOT}')
    home_screen(app)
    type_in(app, "quilt")
    app.wait(0.1)
    assert app.view.cursor.sample_for(
        app.view.cursor.card([found_cards(app.view.cards, "quilt")])
    ).game.board.marks() == ["##.#"]


def test_a_room_is_opened_with_the_chosen_options(app):
    chosen = []
    app.window.change_settings("versus", mode="race")
    app.open("room_rules", chosen.append)
    app.tap("UP", "RIGHT", "UP", "RIGHT", "DOWN", "DOWN", "ENTER")
    assert chosen[0].rules.goal.lines == 100
    assert "half" in chosen[0].rules.rotation.turns


def test_a_match_is_two_presses_away(app):
    home_screen(app)
    app.window.change_settings("versus", opponent=0)
    app.click_text("Versus")
    app.tap("ENTER")
    assert app.showing == "ReadyView"


def test_a_puzzle_is_two_presses_away(app):
    home_screen(app)
    app.shelf("puzzles")
    app.tap("ENTER")
    assert app.view.game.rules.randomizer.kind == "sequence"


def test_one_of_fifty_is_found_by_typing(app, home):
    for number in range(50):
        write(home / f"rulesets/mine-{number}.toml", f'name = "Quilt {number}"{DOT}')
    home_screen(app)
    type_in(app, "quilt 37")
    app.tap("ENTER")
    assert app.view.game.rules.name == "Quilt 37"


def test_a_broken_file_has_a_card_that_says_so(app, home):
    write(home / "rulesets/zigzag.toml", "board.width = 0")
    home_screen(app)
    type_in(app, "zigzag")
    app.wait(0.1)
    assert "has problems" in app.texts()
    app.tap("ENTER")
    assert "board.width" in app.window.notice


def test_a_solved_puzzle_is_marked_and_offers_the_next(app, home):
    for name in ("quilt-a", "quilt-b"):
        keys = 'board.width = 2\ngoal.lines = 1\nrandomizer = { kind = "sequence", order = ["Bar"], repeat = false }'
        write(
            home / f"rulesets/{name}.toml",
            f'name = "{name}"\nboard.height = {len(name) + ord(name[-1]) % 2}\n{keys}{BAR}',
        )
    home_screen(app)
    type_in(app, "quilt")
    app.tap("ENTER", "SPACE")
    app.wait(2)
    assert "Solved" in app.texts()
    app.tap("ENTER")
    assert app.view.game.rules.name == "quilt-b"
    app.tap("ESCAPE", "UP", "ENTER")
    app.frame()
    app.frame()
    assert app.texts().count("Solved") == 1


def test_the_daily_game_is_the_same_all_day_and_is_marked(app):
    home_screen(app)
    app.click_text("Daily")
    app.tap("ENTER")
    assert app.view.game.seed == int(f"{date.today():%Y%m%d}")
    assert "daily" in app.view.session.flags


def test_a_title_that_begins_with_what_is_typed_comes_first(app):
    home_screen(app)
    type_in(app, "nes")
    app.tap("ENTER", "ENTER")
    assert app.view.game.rules.name == "NES"


def test_a_campaign_of_ones_own_has_a_card_that_opens_its_map(app, home):
    write(home / "rulesets/quilts.toml", 'name = "Quilts"\nkind = "campaign"\n[steps.one]\nplay = "sprint"')
    home_screen(app)
    type_in(app, "quilts")
    app.tap("ENTER")
    assert app.showing == "CampaignView"
    assert "Quilts" in app.texts()
