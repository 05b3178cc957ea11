import pytest

from blockgame import Button, Handling
from blockgame.engine.stream import Reload
from blockgame.play.results.archive import archive
from blockgame.storage.records import Records
from tests.helpers import bundled, left_edge, new_run, play_to_the_end, write


def begin(stack="modern zen board.width=40", countdown=False, **handling):
    session = new_run(bundled(stack), 1, Handling(**handling), countdown=countdown)
    session.advance(0)
    return session


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("phase", [0, 0.004, 0.011, 0.016, 0.03])
@pytest.mark.parametrize(("held", "repeats"), [(0.07, False), (0.13, True)])
def test_handling_does_not_depend_on_drawn_frames(fps, phase, held, repeats):
    session = begin(das_ms=100)
    x = left_edge(session.game)
    happenings = [(frame / fps, "draw") for frame in range(fps)] + [
        (0.2 + phase, "press"),
        (0.2 + phase + held, "release"),
    ]
    for now, what in sorted(happenings):
        if what == "draw":
            session.advance(now)
        else:
            getattr(session.controls[0], what)(Button.LEFT, now)
    assert (x - left_edge(session.game) > 1) == repeats


@pytest.mark.parametrize("stall", [0.6, 2, 3600])
def test_a_stall_is_not_caught_up(stall):
    session = begin()
    for now in (0.1, 0.1 + stall, 0.2 + stall):
        session.advance(now)
    assert session.game.frame == 12


def test_a_direction_held_through_the_countdown_acts_at_the_start():
    session = begin(countdown=True)
    x = left_edge(session.game)
    session.controls[0].press(Button.LEFT, 0.1)
    assert left_edge(session.game) == x
    for step in range(2, 17):
        session.advance(step / 10)
    assert not session.countdown.is_running
    assert left_edge(session.game) < x - 1


@pytest.mark.parametrize(
    ("buttons", "faults"),
    [
        (["left"], 0),
        (["left", "right"], 1),
        (["cw"] * 3, 1),
        (["ccw"], 0),
        (["left"] * 3, 1),
        (["left", "right", "hold"], 1),
        (["cw", "hold"], 1),
        (["hold"], 0),
        (["hold", "left"], 0),
    ],
)
def test_finesse_faults(buttons, faults):
    session = begin('modern randomizer.first=["T"]')
    for button in [*buttons, "hard_drop"]:
        session.controls[0].press(Button(button), 0)
        session.controls[0].release(Button(button), 0)
    assert session.finesse.faults == faults
    assert session.keys == len(buttons) + 1


@pytest.mark.parametrize("spoiled", [None, "hinted", "reloads"])
def test_a_hinted_or_reloaded_game_sets_no_record(home, spoiled):
    session = play_to_the_end("big")
    records = Records(home / "records.sqlite", pytest.fail)
    if spoiled == "hinted":
        session.flags.add("hint")
    elif spoiled:
        session.player.stream.append(Reload(session.game.frame, bundled("big lock.delay=99")))
    outcome = archive(session, records)
    assert outcome.rank == (None if spoiled else 1)
    assert len(records.latest_of_each()) == (0 if spoiled else 1)
    assert (home / "replays" / outcome.record.replay).is_file()


def test_a_folder_that_cannot_be_written_only_gives_notes(home):
    write(home, "a file where the folder should be")
    outcome = archive(play_to_the_end("big"), Records(home / "records.sqlite", pytest.fail))
    assert len(outcome.notes) == 2
    assert outcome.rank is None
    assert outcome.replay is not None


@pytest.mark.parametrize("change", ["", "theme.accent=red", "name=Other", "board.height=21", "scoring.hard_drop=9"])
def test_a_key_that_is_down_stays_down_through_a_reload(change):
    session = begin()
    x = left_edge(session.game)
    session.controls[0].press(Button.LEFT, 0)
    session.advance(0.1)
    assert session.reload(bundled(f"modern zen board.width=40 {change}"))
    session.advance(0.34)
    assert left_edge(session.game) == x - 7
    session.controls[0].release(Button.LEFT, 0.34)
    session.advance(0.7)
    assert left_edge(session.game) == x - 7


@pytest.mark.parametrize(
    ("change", "reloads"),
    [("", 0), ("theme.accent=red", 0), ("pieces.T.color=white", 0), ("name=Other", 0), ("lock.delay=31", 1)],
)
def test_only_a_reload_that_changes_the_game_counts_against_a_record(change, reloads):
    session = begin("modern")
    assert session.reload(bundled(f"modern {change}"))
    assert len(session.player.stream) == session.rules_changed == reloads
