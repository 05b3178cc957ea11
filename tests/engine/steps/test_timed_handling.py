"""The player's handling in tenths of a frame, and the fall and lock delay of `modern-plus`."""

import pytest

from blockgame import Game, Handling
from blockgame.config.problems import Invalid
from blockgame.engine.rules import editions
from tests.helpers import bundled, left_edge, sim, tick

PLUS = "modern-plus gravity.rows_per_frame=0.02 levels.lines=0"
STILL = "modern gravity.rows_per_frame=0 board.width=30"


def x_after(rules, *steps):
    return sim(rules, *steps, piece="O")["cells"][0][0] - sim(rules, piece="O")["cells"][0][0]


def rows_fallen(rules, *steps):
    return sim(rules, piece="O")["cells"][0][1] - sim(rules, *steps, piece="O")["cells"][0][1]


def on_the_floor(*steps, rules=PLUS):
    return sim(rules, *steps, piece="T", cells=[[3, 0], [4, 0], [5, 0], [4, 1]])


@pytest.mark.parametrize("tenth", range(10))
@pytest.mark.parametrize(("held", "shifts"), [("9.9", 1), ("10", 2), ("11.9", 2), ("12", 3)])
def test_das_counts_from_the_tenth_of_the_press(tenth, held, shifts):
    assert x_after(STILL, f"wait 0.{tenth}", "press right", f"wait {held}", "release right", "wait 5") == shifts


def test_a_classic_counts_its_keys_in_whole_frames():
    assert x_after("nes", "wait 0.9", "press right", "wait 15.1", "release right") == 2
    assert x_after("nes", "press right", "wait 15.9", "release right") == 1


def test_an_earlier_edition_counts_its_keys_in_whole_frames():
    game = Game(bundled(STILL), edition=editions.THIRD)
    game.run_to_tenth(7)
    assert game.state.now == 0


def test_arr_keeps_its_beat_against_a_wall_and_into_the_next_piece():
    to_the_wall = ["press left", "wait 20.5", "press hard_drop"]
    start = sim("modern zen", piece="O", queue=["O"])["cells"][0][0]
    before, after = (sim("modern zen", *to_the_wall, f"wait {wait}", piece="O", queue=["O"]) for wait in ("1.4", "1.5"))
    assert (before["cells"][0][0], after["cells"][0][0]) == (start, start - 1)


@pytest.mark.parametrize(("cancel", "shifts"), [(False, -1), (True, 0)])
def test_the_older_direction_keeps_its_charge_unless_das_is_cancelled(cancel, shifts):
    game = Game(bundled(STILL), handling=Handling(das_cancel=cancel))
    game.press("left")
    tick(game, 9)
    game.press("right")
    tick(game, 3)
    game.release("right")
    x = left_edge(game)
    tick(game, 1)
    assert left_edge(game) - x == shifts


def test_dcd_pauses_only_a_direction_that_is_held_against_something():
    def moved_in_two_frames(frames_held):
        game = Game(bundled(STILL), handling=Handling(cut_ms=100))
        game.press("left")
        tick(game, frames_held)
        game.press("hard_drop")
        x = left_edge(game)
        tick(game, 2)
        return x - left_edge(game)

    assert (moved_in_two_frames(12), moved_in_two_frames(60)) == (1, 0)


@pytest.mark.parametrize(
    ("steps", "rows"),
    [
        ([], 1),
        (["wait 1"], 1),
        (["wait 5"], 5),
        (["wait 0.1", "press button_1", "wait 0.1", "release button_1", "wait 0.8"], 3),
        (["wait 0.1", "wait 0.1", "wait 0.8"], 1),
    ],
)
def test_soft_drop_falls_a_row_in_each_slice_however_short(steps, rows):
    assert rows_fallen("modern gravity.rows_per_frame=0.02", "press soft_drop", *steps) == rows


def test_soft_drop_multiplies_a_faster_gravity():
    assert rows_fallen("modern gravity.rows_per_frame=0.2", "press soft_drop", "wait 2.5") == 10


def test_a_slow_soft_drop_pays_its_first_row_back():
    game = Game(bundled(STILL), handling=Handling(soft_drop_factor=6))
    y = game.active.y
    game.press("soft_drop")
    tick(game, 10)
    assert y - game.active.y == 3


def test_a_new_piece_has_nearly_fallen_its_first_row():
    assert [rows_fallen(PLUS, f"wait {frames}") for frames in ("1.9", "2", "51.9", "52")] == [0, 1, 1, 2]


def test_a_kick_sets_the_progress_of_the_fall_and_a_plain_rotation_does_not():
    def frames_to_fall(x):
        position = {"piece": "T", "state": 1, "cells": [[x, 9], [x, 10], [x, 11], [x + 1, 10]]}
        outcomes = [sim(PLUS, "wait 20", "cw", f"wait {frames}", **position)["cells"] for frames in range(50)]
        return outcomes.count(outcomes[0])

    assert (frames_to_fall(0), frames_to_fall(4)) == (45, 30)


def test_the_progress_of_the_fall_waits_on_the_ground():
    ledge = {"piece": "O", "board": "@@......../@@......../#........./#........."}
    heights = [sim(PLUS, "wait 25", "right", f"wait {frames}", **ledge)["cells"][0][1] for frames in (49, 50)]
    assert heights == [2, 1]


def test_a_piece_locks_after_more_than_its_delay():
    assert [on_the_floor(f"wait {frames}")["placed"] for frames in ("30", "30.1")] == [0, 1]
    assert [on_the_floor(f"wait {frames}", rules="modern")["placed"] for frames in ("29.9", "30")] == [0, 1]


def test_the_fifteenth_move_locks_on_touching():
    assert on_the_floor(*["left", "right"] * 7, "wait 30")["placed"] == 0
    assert on_the_floor(*["left", "right"] * 7, "left", "wait 0.1")["placed"] == 1


def test_moves_in_the_air_count_until_a_new_lowest_row():
    in_the_air = {"piece": "T", "cells": [[3, 1], [4, 1], [5, 1], [4, 2]]}
    assert sim(PLUS, *["left", "right"] * 10, "wait 79", **in_the_air)["placed"] == 0


@pytest.mark.parametrize(("wait", "placed"), [("37.9", 1), ("38", 2)])
def test_a_hard_drop_is_ignored_for_seven_frames_after_a_piece_locks_by_itself(wait, placed):
    assert on_the_floor(f"wait {wait}", "press hard_drop")["placed"] == placed


def test_a_hard_drop_starts_no_guard():
    assert sim(PLUS, "press hard_drop", "release hard_drop", "press hard_drop")["placed"] == 2


@pytest.mark.parametrize(
    ("stack", "handling"), [("modern", Handling(safe_lock=False)), ("modern handling.das=9", Handling())]
)
def test_the_guard_is_off_by_choice_and_under_a_forced_das(stack, handling):
    game = Game(bundled(stack), handling=handling)
    while not game.placed:
        game.tick()
    game.press("hard_drop")
    assert game.placed == 2


def test_a_game_in_mid_frame_survives_copying_and_plain_data():
    game = Game(bundled(PLUS), 3)
    game.press("soft_drop")
    tick(game, 25)
    before = game.checksum()
    game.run_to_tenth(3)
    assert before != game.checksum() == Game.from_data(game.rules, game.to_data()).checksum() == game.copy().checksum()


def test_rise_pushes_up_one_row_with_that_hole():
    assert sim("modern", "rise 3", "rise 0")["board"] == ["###.######", ".#########"]


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("wait 0.25", "down to tenths"),
        ("wait -1", "down to tenths"),
        ("rise", "from 0 to 9"),
        ("rise 10", "from 0 to 9"),
    ],
)
def test_a_bad_step_says_what_to_write(step, advice):
    with pytest.raises(Invalid, match=advice):
        sim("modern", step)
