import shutil
from dataclasses import replace

from blockgame import paths
from blockgame.play.versus.lineup import Lineup, Person
from blockgame.storage.match_records import MatchRecord
from blockgame.storage.records import Record
from tests.helpers import ROOT, bundled

SPRINT = Record("f", "Sprint", 1, True, "2027-01-01T12:00:00", True, 50.0, 900, 40, 100, None, None, (), must_win=True)
DUEL = MatchRecord("2027-01-01T12:00:00", "Duel", "f", "f", 2, "Casual", 2, True, 2, 0, 60.0, 21, 90, None)


def open_records(app):
    app.open("records")
    app.frame()


def test_on_the_graph_a_faster_time_is_higher(app):
    for seconds in (80.0, 60.0, 70.0):
        app.window.records.add(replace(SPRINT, seconds=seconds))
    open_records(app)
    app.tap("TAB", "TAB")
    heights = {label.text: label.position[1] for label in app.view.canvas.texts}
    assert heights["1:05"] > heights["1:15"]
    assert "Game 3" in heights


def test_the_history_goes_on_past_its_first_page(app, monkeypatch):
    monkeypatch.setattr("blockgame.ui.views.records.view._PAGE_OF_HISTORY", 3)
    for seconds in range(10, 17):
        app.window.records.add(replace(SPRINT, seconds=float(seconds)))
    open_records(app)
    app.tap("TAB", "RIGHT", *["DOWN"] * 6)
    assert app.view.games.selected.label == "0:10.000"


def test_matches_are_added_up_for_each_bot(app):
    app.window.records.add_match(DUEL)
    app.window.records.add_match(replace(DUEL, won=False, attack=9))
    for other in ({"online": True}, {"people": 2}, {"ending": "unfinished"}):
        app.window.records.add_match(replace(DUEL, **other))
    open_records(app)
    app.tap("TAB")
    assert "Casual 1 – 1 15 13 1.50 0.90" in app.texts()


def test_a_match_is_listed_by_round_and_enter_opens_that_round(app):
    rules = bundled("modern")
    app.open("match", Lineup((Person(), Person()), rules, rules, 2), seed=1)
    for _ in range(2):
        app.wait(3.4)
        app.tap(*["UP"] * 25)
        app.wait(2)
    assert "VS score" in app.texts()
    open_records(app)
    assert "2 – 0" in app.texts()
    assert app.texts().count("#1") == 2
    app.tap("RIGHT", "UP", "ENTER")
    assert app.view.playback.round_index == 1
    assert app.view.wins == (1, 0)


def test_an_old_match_shows_its_totals(app):
    paths.home().mkdir(exist_ok=True)
    shutil.copy(ROOT / "tests/frozen/release-3/records.sqlite", app.window.records.path)
    open_records(app)
    app.click_text("Match history")
    app.tap("UP")
    duel = app.window.records.matches()[-1]
    assert f"{60 * duel.attack / duel.seconds:.1f} {duel.pieces / duel.seconds:.2f} –" in app.texts()
    assert "earlier version" in app.texts()


def test_the_previous_tab_passes_over_an_empty_best(app):
    from blockgame.ui.input.navigation import Nav

    app.window.records.add(replace(SPRINT, won=False))
    open_records(app)
    history = app.view.tab
    app.view._open_tab(history)
    app.view.navigate(Nav.PREVIOUS_TAB)
    assert app.view.tab != history
