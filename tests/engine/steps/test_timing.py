import itertools

import pytest

from blockgame import Game
from tests.helpers import GAMES, PIECE_SETS, bundled, sim

LOCKING_GAMES = [name for name in GAMES if not name.startswith("puzzle")]  # a puzzle has no gravity
HIGH = {"piece": "O", "cells": [[0, 14], [0, 15], [1, 14], [1, 15]]}
GROUNDED = {"piece": "O", "board": ["....@@....", "....@@...."]}


@pytest.mark.parametrize(
    ("gravity", "frames", "rows"),
    [
        ("frames_per_row=7", 20, 2),
        ("frames_per_row=7", 21, 3),
        ("rows_per_frame=1/3", 9, 3),
        ("rows_per_frame=2.5", 3, 7),
        ("seconds_per_row=0.1", 30, 5),
        ("rows_per_frame=0", 999, 0),
        ("frames_per_row=0", 1, 14),
    ],
)
def test_gravity_is_exact(gravity, frames, rows):
    assert sim(f"modern gravity.{gravity}", f"wait {frames}", **HIGH)["cells"][0] == (0, 14 - rows)


def test_a_curve_never_fails_outside_the_levels_checked():
    speed = Game(bundled("modern gravity.frames_per_row=60/level"), level=0).speed
    assert speed.frames == 60 * speed.rows


@pytest.mark.parametrize(("reset", "frame"), [("move", 50), ("step", 30), ("none", 30)])
def test_what_restarts_the_lock_timer(reset, frame):
    def placed_at(end):
        return sim(f"modern lock.reset={reset}", "wait 20", "left", f"wait {end - 20}", **GROUNDED)["placed"]

    assert placed_at(frame - 1) == 0
    assert placed_at(frame) == 1


@pytest.mark.parametrize(("when_spent", "placed"), [("lock", 1), ("wait", 0)])
def test_the_move_after_the_last_restart(when_spent, placed):
    moves = ["left", "wait", "right", "wait"] * 8
    assert sim(f"modern lock.when_spent={when_spent}", *moves, **GROUNDED)["placed"] == placed


def test_a_new_lowest_row_gives_the_restarts_back():
    ledge = {"piece": "O", "board": ["...@@.....", "...@@.....", "#####....."]}
    moves = ["left", "right"] * 6
    assert sim("modern", *moves, "right 2", "down", *moves, "wait 29", **ledge)["placed"] == 0


@pytest.mark.parametrize(
    "stack", [*LOCKING_GAMES, *(f"modern-plus {name}" for name in PIECE_SETS), "modern-plus instant"]
)
def test_no_stalling_outlasts_the_budget(stack):
    patterns = [["left", "right"], ["cw"], ["cw", "ccw"], ["half", "left", "cw", "right"]]
    for pattern, pause, seed in itertools.product(patterns, (1, 20), range(3)):
        game = Game(bundled(stack), seed)
        moves = itertools.cycle(pattern)
        while game.do("down"):
            pass
        while not game.placed and game.frame < 3600:
            if game.frame % pause == 0:
                game.do(next(moves))
            game.tick()
        assert game.placed == 1


@pytest.mark.parametrize(("row", "frames"), [(1, 10), (2, 12), (5, 12), (6, 14), (10, 16), (14, 18), (18, 18)])
def test_nes_entry_delay_by_height(row, frames):
    board = ["@@........"] * 2 + ["##........"] * (row - 1)
    assert sim("nes", "place", piece="O", board=board)["frame"] == frames


@pytest.mark.parametrize(("level", "plain", "cleared"), [(0, 16, 24), (100, 12, 12), (300, 6, 12), (500, 4, 8)])
def test_death_delays(level, plain, cleared):
    assert sim("death", "place", level=level, **GROUNDED)["frame"] == plain
    assert sim("death", "place", level=level, piece="O", board=["....@@....", "####@@####"])["frame"] == cleared


def test_a_sonic_drop_does_not_lock():
    outcome = sim("death", "hard_drop", **HIGH)
    assert outcome["cells"][0] == (0, 0)
    assert outcome["placed"] == 0


def test_instant_gravity_leaves_time_to_move_in_a_game_without_lock_delay():
    assert sim("nes instant", "wait 29")["placed"] == 0
