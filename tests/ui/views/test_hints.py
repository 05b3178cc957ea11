"""The hint key in each kind of game, and what the lessons forgive."""

import pytest

import blockgame
from blockgame import paths
from blockgame.bot.player import perform
from blockgame.loader.campaign.reading import read_campaign
from blockgame.play.campaign.targets import targets_of
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled

OPENERS = ["opener-tki", "opener-dt", "opener-box", "opener-clear"]
LESSONS = ["move", "rotate", "tuck", "hold", "spin", "lines"]


def follow_hint(app):
    view = app.view
    app.tap("H")
    app.wait_for(lambda: view.hints.advice is None)
    hint = view.hint
    if hint.holds:
        view.game.do("hold")
    for step in hint.steps:
        perform(view.game, step)
    app.tap("SPACE")


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("opener", OPENERS)
def test_following_the_hints_builds_an_opener_without_a_mistake(app, opener, seed):
    view = app.play(opener, seed=seed)
    for _ in range(bundled(opener).board.guide.count // 4):
        follow_hint(app)
    assert (view.trainer.built, view.trainer.flawless) == (1, 1)


def test_the_hint_after_an_opener_is_its_spin(app):
    view = app.play("opener-tki")
    for _ in range(7):
        follow_hint(app)
    assert view.session.statistics.clears == {"T-spin Double": 1}


def test_free_practice_outlines_the_hint(app, monkeypatch):
    app.open("practice", bundled("modern"), blockgame.Game(bundled("modern"), 1))
    outlines = []
    monkeypatch.setattr(app.view.field, "draw", lambda _game, _area, outline: outlines.append(outline))
    app.tap("H")
    assert outlines[-1].marked == blockgame.bot.player.choose(app.view.game).marked
    app.tap("SPACE")
    assert outlines[-1] is None


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_piece_that_is_soft_dropped_in_a_lesson_does_not_lock(app, lesson):
    view = app.play(f"lesson-{lesson}")
    app.press("DOWN")
    app.wait(20)
    app.release("DOWN")
    assert sorted(view.game.active.cells) == sorted(view.game.ghost)
    assert view.game.placed == 0


@pytest.mark.parametrize(("name", "records"), [("lesson-tuck", 1), ("puzzle-tuck", 0)])
def test_a_hint_voids_a_puzzle_but_not_a_lesson(app, name, records):
    view = app.play(name)
    while not view.game.over:
        follow_hint(app)
    assert view.game.won
    assert app.window.records.totals().games == records


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_that_was_passed_with_a_lock_timer_still_counts(lesson):
    earlier = blockgame.load(paths.ASSETS / f"earlier-rulesets/release-3/lesson-{lesson}.toml")
    targets = targets_of(read_campaign(paths.BUNDLED_CAMPAIGNS / "journey.toml"))
    assert fingerprint(earlier, earlier.levels.start) in targets[lesson].fingerprints
