from datetime import date

import pytest

from blockgame import Button
from blockgame.engine.rules.button_event import ButtonEvent
from blockgame.play import daily
from tests.helpers import write

FIRST_STEP = [*["LEFT"] * 4, "SPACE", *["RIGHT"] * 4, "SPACE"]


@pytest.fixture
def app(app):
    app.window.change_settings("display", countdown=False)
    return app


def play_keys(app, keys):
    for key in keys:
        app.tap(key)
        app.wait(0.3)
    app.wait(3)


def test_a_newcomer_passes_the_first_step_sees_the_medal_and_is_offered_the_next(app):
    app.home()
    app.wait(0.2)
    app.tap("ENTER")
    play_keys(app, FIRST_STEP)
    assert "Gold medal!" in app.texts()
    assert app.view.menu.selected.label == "Next: Rotate"
    app.tap("ENTER")
    assert app.view.game.rules.name == "Rotate"
    app.view.leave()
    app.frame()
    app.wait(0.2)
    assert "1 of" in app.texts()


def test_the_map_moves_on_to_the_next_step(app):
    app.open("campaign")
    app.tap("ENTER")
    play_keys(app, FIRST_STEP)
    app.tap("ESCAPE")
    assert app.view.chosen.key == "rotate"


def test_a_step_starts_on_the_chosen_game_only_if_that_counts(app):
    for game, has_180 in (("modern-plus", True), ("nes", False)):
        app.window.change_settings("cards", game=game)
        app.open("campaign")
        app.frame()
        app.click_text("Ultra")
        assert app.view.game.rules.queue.hold
        assert ("half" in app.view.game.rules.rotation.turns) == has_180
        app.view.leave()


def test_beating_a_bot_offers_the_next_step(app):
    app.open("campaign")
    app.frame()
    for _ in range(20):
        if "Novice bot" not in app.texts():
            app.tap("DOWN")
    app.click_text("Novice bot")
    app.wait_for(lambda: not app.view.session.countdown.is_running)
    bot = app.view.round.players[1]
    while not bot.game.over:
        bot.send(ButtonEvent(Button.HARD_DROP, pressed=True))
        bot.send(ButtonEvent(Button.HARD_DROP, pressed=False))
        app.frame(draw=False)
    app.wait_for(lambda: app.showing != "VersusView")
    assert app.view.menu.selected.label == "Next: Casual bot"


def test_a_medal_is_news_only_once(app):
    app.open("campaign")
    app.tap("ENTER")
    play_keys(app, FIRST_STEP)
    app.click_text("Play again")
    play_keys(app, FIRST_STEP)
    assert not app.view.honours.is_new_medal


def test_a_failed_step_offers_another_try(app):
    app.open("campaign")
    app.tap("ENTER")
    play_keys(app, ["SPACE", "SPACE", "ESCAPE"])
    assert app.view.menu.selected.label == "Play again"
    assert "The step is not passed yet" in app.texts()


def test_a_lesson_shows_the_key_that_it_teaches(app):
    app.play("lesson-tuck")
    assert "Soft drop" in [label.text for label in app.view.canvas.texts][2:]


def test_nothing_is_locked(app):
    app.open("campaign")
    app.frame()
    app.click_text("Ten lines")
    assert app.view.game.rules.goal.lines == 10


def test_the_steps_in_sight_get_their_covers(app):
    app.open("campaign")
    assert "2:00" not in app.texts()
    for _ in range(120):
        app.frame()
    assert "2:00" in app.texts()  # the badge of Ultra
    assert "Medals for the Toadstool skin: 0 of 3" in app.texts()


def test_every_step_of_a_large_map_can_be_reached(app, home):
    steps = [f'steps.s{number} = {{ play = "zen", branch = "B{number // 20}" }}' for number in range(100)]
    write(home / "rulesets/long.toml", "\n".join(['kind = "campaign"', *steps]))
    app.open("campaign")
    app.tap("TAB")
    assert "s99" not in app.texts()
    app.tap(*["DOWN"] * 20, *["RIGHT"] * 12)
    assert app.view.chosen.key == "s99"
    assert "s98" in app.texts()


def test_a_broken_campaign_says_what_is_wrong(app):
    app.menu()
    said = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(app.window, "notify", said.append)
        app.open("campaign", write("mine.toml", 'kind = "campaign"\nsteps.a.play = "sprnt"'))
    assert app.showing == "CustomView"
    assert "mine.toml:2" in said[0]


def test_the_daily_says_what_it_is_and_its_result_can_be_copied(app, monkeypatch):
    copied = []
    monkeypatch.setattr(daily, "today", lambda: date(2025, 1, 2))
    monkeypatch.setattr(app.window, "set_clipboard_text", copied.append)
    app.open("daily")
    app.tap("LEFT", "ENTER")
    assert app.view.game.seed == 20250101
    assert "Daily 2025-01-01" in app.texts()
    while not app.view.game.over:
        app.tap("SPACE")
        app.wait(0.2)
    app.wait(3)
    assert "Daily 2025-01-01" in app.texts()
    score = app.view.outcome.record.score
    app.tap("ESCAPE", "C")
    assert copied == [f"blockgame Daily 2025-01-01 · Ultra · {score:,} · Tries: 1"]


def test_the_dailys_page_turns_at_midnight_and_never_offers_tomorrow(app, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2025, 1, 31))
    app.open("daily")
    app.tap("RIGHT", "DOWN", "PAGEDOWN")
    assert app.view.chosen == date(2025, 1, 31)
    monkeypatch.setattr(daily, "today", lambda: date(2025, 2, 1))
    app.frame()
    assert app.view.chosen == date(2025, 2, 1)
