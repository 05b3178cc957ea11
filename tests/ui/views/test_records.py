from dataclasses import replace

from blockgame.storage.match_records import MatchRecord
from blockgame.storage.records import Record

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
    assert heights["1:05.00"] > heights["1:15.00"]
    assert "Game 3" in heights


def test_the_history_goes_on_past_its_first_page(app, monkeypatch):
    monkeypatch.setattr("blockgame.ui.views.records.view._PAGE_OF_HISTORY", 3)
    for seconds in range(10, 17):
        app.window.records.add(replace(SPRINT, seconds=float(seconds)))
    open_records(app)
    app.tap("TAB", "RIGHT", *["DOWN"] * 6)
    assert app.view.games.selected.label == "0:10.00"


def test_matches_are_added_up_for_each_bot(app):
    app.window.records.add_match(DUEL)
    app.window.records.add_match(replace(DUEL, won=False, attack=9))
    open_records(app)
    assert "Casual 1 – 1 15 13 1.50 0.90" in app.texts()


def test_the_previous_tab_passes_over_an_empty_best(app):
    from blockgame.ui.input.navigation import Nav

    app.window.records.add(replace(SPRINT, won=False))
    open_records(app)
    history = app.view.tab
    app.view._open_tab(history)
    app.view.navigate(Nav.PREVIOUS_TAB)
    assert app.view.tab != history
