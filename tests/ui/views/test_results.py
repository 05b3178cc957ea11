import dataclasses

import pytest

from blockgame import load, paths
from blockgame.play.results.rival import final_gap
from blockgame.play.results.stats import Stat
from blockgame.storage.fingerprint import fingerprint
from blockgame.ui.panels.headline import counting_up
from tests.storage.test_records import PLAIN

RACE = dataclasses.replace(PLAIN, race=True, won=True, must_win=True)


def lose(app, *names):
    view = app.play(*names)
    while not view.game.over:
        app.tap("SPACE")
    app.wait(3)


@pytest.mark.parametrize(
    ("mode", "reading"), [("dig", Stat("Garbage", "0", "/ 40")), ("sprint", Stat("Lines", "0", "/ 40"))]
)
def test_a_lost_race_leads_with_the_figure_of_its_goal(app, mode, reading):
    lose(app, mode)
    assert app.view.leading_stats() == [reading]
    assert "0 / 40" in app.texts()


def test_the_gap_is_that_between_the_times_as_they_are_shown():
    gap = final_gap(dataclasses.replace(RACE, seconds=922 / 60), dataclasses.replace(RACE, seconds=1302 / 60))
    assert gap.text == "-6.334"


@pytest.mark.parametrize(
    ("figure", "halfway"), [("130", "65"), ("1,300", "650"), ("12,000", "6,000"), ("10:10.08", "5:05.04"), ("S9", "S4")]
)
def test_a_headline_counts_up_without_leading_zeros(figure, halfway):
    assert counting_up(figure, 0.5) == halfway


@pytest.fixture
def old_dig_record(app):
    earlier_dig = load(paths.ASSETS / "earlier-rulesets/release-2/dig.toml")
    record = dataclasses.replace(RACE, fingerprint=fingerprint(earlier_dig, 1), title="Dig", seconds=77.0)
    app.window.records.add(record)
    return record


def test_a_record_from_before_a_file_was_improved_is_the_one_to_beat(app, old_dig_record):
    lose(app, "dig")
    assert app.view.outcome.earlier_best == old_dig_record


def test_it_is_in_the_same_list_of_records(app, old_dig_record):
    lose(app, "dig")
    app.click_text("Records")
    assert len(app.view.tables.rows) == 1
    assert "1.  1:17.00" in app.texts()


def test_it_is_on_the_games_card(app, old_dig_record):
    app.shelf("play")
    for _ in range(10):
        app.frame()
    assert "Best 1:17.00" in app.texts()
