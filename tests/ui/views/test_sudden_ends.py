"""What a process leaves when it dies. A test stands in for that by abandoning a view without closing it."""

import pytest

from blockgame import paths
from blockgame.authoring.workshop.unsaved import left_behind
from blockgame.play.versus.lineup import Lineup, Person
from blockgame.storage.replay_file import load_replay
from tests.helpers import bundled, write
from tests.net.world import verifies

MINE = 'extends = "modern"\n'


def widen(app, name):
    document = app.edit(name).document
    with document.editing() as toml:
        toml.set(("board", "width"), 12)
    app.frame()
    return document


def start_again(app):
    app.window.views.clear()
    app.home()
    for _ in range(4):
        app.frame()


@pytest.mark.parametrize("name", ["modern", "mine.toml"])
def test_unsaved_edits_are_offered_at_the_next_start(app, name):
    write("mine.toml", MINE)
    before = widen(app, name)
    start_again(app)
    assert f"Your edits to {before.path.name} were not saved." in app.texts()
    app.click_text("Go on editing")
    after = app.view.document
    assert (after.text, after.path, after.is_named) == (before.text, before.path.absolute(), before.is_named)
    assert after.is_modified
    app.tap("CTRL+Z")
    assert after.rules.board.width == 10
    assert left_behind() == []


def test_edits_that_were_put_off_are_offered_when_their_file_is_opened(app):
    widen(app, write("mine.toml", MINE))
    start_again(app)
    app.tap("ESCAPE")
    app.edit(write("other.toml", MINE))
    assert app.showing == "WorkshopView"
    app.edit("mine.toml")
    app.click_text("Discard the edits")
    assert left_behind() == []


def test_restored_edits_do_not_overwrite_a_later_change_unasked(app):
    widen(app, write("mine.toml", MINE))
    path = write("mine.toml", MINE + "board.height = 15\n")
    start_again(app)
    app.tap("ENTER", "CTRL+S")
    assert "has changed on disk" in app.texts()
    assert "height = 15" in path.read_text()


@pytest.mark.parametrize("answer", ["Save", "Discard the edits"])
def test_edits_that_were_saved_or_discarded_are_not_offered(app, answer):
    widen(app, write("mine.toml", MINE))
    app.tap("ESCAPE")
    app.click_text(answer)
    start_again(app)
    assert app.showing == "HomeView"


def begin_match(app):
    rules = bundled("modern")
    app.open("match", Lineup((Person(), Person()), rules, rules, 2), seed=1)
    app.wait(3.4)


def test_a_local_match_is_on_disk_while_it_is_played(app):
    begin_match(app)
    app.tap(*["UP"] * 25)
    app.wait(4)
    app.tap("UP", "LEFT", "UP")
    app.wait(1.1)
    (path,) = paths.replays().iterdir()
    replay = load_replay(path)
    app.close_views()
    assert [round_.places for round_ in replay.rounds] == [(1, 2), ()]
    assert [seat.result.pieces for seat in replay.rounds[1].seats] == [0, 2]
    assert verifies(replay)


def test_a_killed_match_is_in_the_history_with_its_replay(app):
    begin_match(app)
    app.tap(*["UP"] * 25)
    app.wait(5)
    killed = app.window.views.pop()
    app.open("records")
    app.frame()
    assert "Not finished 1 – 0" in app.texts()
    app.tap("ENTER")
    assert len(app.view.playback.replay.rounds) == 2
    killed.on_remove()
    assert len(app.window.records.matches()) == 1


def test_a_match_that_is_quit_in_its_first_round_is_kept(app):
    begin_match(app)
    app.tap("UP", "LEFT")
    app.wait(2)
    app.tap("ESCAPE")
    app.click_text("Leave")
    (record,) = app.window.records.matches()
    assert record.result == "unfinished"
    assert [player.rounds[0].pieces for player in record.players] == [0, 1]
    assert verifies(load_replay(paths.replays() / record.replay))


def test_a_match_that_is_quit_in_its_countdown_leaves_nothing(app):
    rules = bundled("modern")
    app.open("match", Lineup((Person(), Person()), rules, rules, 2), seed=1)
    app.wait(0.5)
    app.close_views()
    assert app.window.records.matches() == []
    assert list(paths.replays().glob("*")) == []
