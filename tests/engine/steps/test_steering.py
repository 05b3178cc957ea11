"""However fast the handling, a piece goes where it would go slowly."""

import math

import pytest

from blockgame import Game, Handling
from blockgame.engine.board.board import Block, Board
from blockgame.engine.rules import editions
from blockgame.engine.rules.shape import Shape
from blockgame.engine.steps.opening import Setup
from tests.helpers import bundled, left_edge, sim, tick

WELL = ["#####..###"] * 2
NOOK = ["####......"] * 3 + ["##........"] * 2 + ["####......"] * 4


def on(rows, place, stack="modern", edition=editions.CURRENT, **handling):
    """A game with an O whose bottom-left cell is at `place`."""
    rules = bundled(stack)
    board = Board(rules.board.width, rules.board.ceiling)
    cells = [(x, y) for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row) if mark == "#"]
    board.place(Shape.from_cells(cells), 0, 0, Block())
    setup = Setup(board, piece=rules.pieces_by_name["O"], position=place)
    return Game(rules, handling=Handling(**handling), setup=setup, edition=edition)


@pytest.mark.parametrize("arr_ms", [0, 1, 8, 12, 17, 33])
@pytest.mark.parametrize("das_ms", [0, 100])
@pytest.mark.parametrize("start", [0, 1, 4])
@pytest.mark.parametrize("stack", ["modern instant", "modern board.height=30 gravity.rows_per_frame=20"])
def test_instant_gravity_catches_a_sliding_piece(stack, start, das_ms, arr_ms):
    game = on(WELL, (start, 2), stack, das_ms=das_ms, arr_ms=arr_ms)
    game.press("right")
    tick(game, 20)
    assert min(game.active.cells) == (5, 0)


def test_so_does_an_instant_soft_drop():
    game = on(WELL, (0, 2), arr_ms=0, soft_drop_factor=0)
    game.press("soft_drop")
    game.press("right")
    tick(game, 20)
    assert min(game.active.cells) == (5, 0)


def test_under_slow_gravity_the_piece_crosses_the_well():
    game = on(WELL, (0, 2), arr_ms=0)
    game.press("right")
    tick(game, 20)
    assert min(game.active.cells) == (8, 2)


def test_in_the_first_edition_it_always_did():
    game = on(WELL, (0, 2), "modern instant", editions.FIRST, arr_ms=0)
    game.press("right")
    tick(game, 20)
    assert min(game.active.cells) == (8, 2)


@pytest.mark.parametrize("arr_ms", [0, 33])
@pytest.mark.parametrize(("factor", "frames_per_row"), [(0, 60), (6, 60), (40, 60), (100, 30), (100, 20)])
def test_soft_drop_enters_a_nook_that_the_player_leans_towards(factor, frames_per_row, arr_ms):
    game = on(NOOK, (4, 8), f"modern gravity.frames_per_row={frames_per_row}", arr_ms=arr_ms, soft_drop_factor=factor)
    game.press("left")
    tick(game, 12)
    game.press("soft_drop")
    tick(game, 20)
    assert min(game.active.cells) == (2, 4)


def test_a_direction_only_just_pressed_does_not_pull_it_in():
    game = on(NOOK, (4, 8), soft_drop_factor=0)
    game.press("left")
    game.press("soft_drop")
    assert min(game.active.cells) == (4, 0)


@pytest.mark.parametrize("held", [{"hold": "I"}, {"queue": ["I"]}])
@pytest.mark.parametrize(("turn", "turned"), [("cw", 1), ("ccw", 3)])
@pytest.mark.parametrize("mode", ["hold", "tap", "off"])
def test_a_piece_that_hold_brings_enters_turned_if_the_key_is_down(mode, turn, turned, held):
    outcome = sim(f"modern handling.initial_rotate={mode}", f"press {turn}", "press hold", piece="O", **held)
    assert outcome["state"] == (turned if mode == "hold" else 0)


@pytest.mark.parametrize("das_ms", [17, 50, 66, 68, 75, 84, 85, 167])
def test_the_first_repeat_is_on_the_first_frame_by_which_the_delay_has_passed(das_ms):
    game = Game(bundled("modern zen"), handling=Handling(das_ms=das_ms, arr_ms=0))
    game.press("left")
    while left_edge(game):
        game.tick()
    assert game.frame == math.ceil(round(das_ms * 0.6) / 10)


@pytest.mark.parametrize(("das_ms", "cells"), [(68, 5), (75, 3), (84, 2)])
def test_the_part_of_that_frame_left_over_counts_towards_further_repeats(das_ms, cells):
    game = Game(bundled("modern zen board.width=40"), handling=Handling(das_ms=das_ms, arr_ms=5))
    x = left_edge(game)
    game.press("left")
    tick(game, 5)
    assert x - left_edge(game) == cells
