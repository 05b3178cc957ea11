"""Chains that change cells: triggers on `round`, `went`, `run` and `cell`."""

import random

import pytest

from blockgame import Game
from blockgame.engine.rules.formula import Formula
from blockgame.engine.steps.opening import Setup
from blockgame.engine.steps.stacking import board_with
from blockgame.loader.write import write_rules
from tests.helpers import bundled, rules_from, sim

SMALL = 'board.width = 3\ngravity.rows_per_frame = 0\npieces.Dot.shape = "#"\ncells.gem.mark = "g"\n'


@pytest.mark.parametrize("seed", range(10))
def test_run_and_cell_agree_with_plain_loops(seed):
    roll = random.Random(seed)
    rules = bundled("modern board.width=6 counters.c.value=count(filled)")
    cells = {(x, y) for x in range(6) for y in range(7) if roll.random() < 0.7}
    game = Game(rules, setup=Setup(board_with(rules, dict.fromkeys(cells, "#"))))
    dx, dy = roll.choice([(1, 0), (0, 1), (1, 1), (-1, 1), (2, 0), (0, -1)])

    def beyond(x, y, sign):
        following = (x + sign * dx, y + sign * dy)
        return 1 + beyond(*following, sign) if following in cells else 0

    for length in range(1, 8):
        wanted = {cell for cell in cells if 1 + beyond(*cell, 1) + beyond(*cell, -1) == length}
        assert set(game.where(Formula(f"run({dx}, {dy}, filled) == {length}"))) == wanted
    assert set(game.where(Formula("cell(5 - x, y, filled)"))) == {(5 - x, y) for x, y in cells}


@pytest.mark.parametrize(("where", "value"), [("1, 0", 7), ("0, 0", 0), ("1.9, 0", 7), ("-1, 0", 0), ("1, 999", 0)])
def test_cell_reads_one_position_from_outside_a_place(where, value):
    rules = rules_from(SMALL + f'counters.read.value = "cell({where}, 7 * gem)"')
    assert sim(rules, board="#g.")["counters"]["read"] == value


def test_a_round_sees_its_own_number_and_cells_and_its_edits_count_for_the_next():
    rules = rules_from(
        SMALL
        + """
board.collapse = "cells"
triggers.tell = { on = "round", say = "{chain} {cells} {lines}" }
triggers.fill = { on = "round", if = "chain == 1", paint = { where = "went and x == 1", kind = "gem" } }
"""
    )
    outcome = sim(rules, "place", board="#.#/#.#")
    assert (outcome["said"], outcome["board"]) == (["1 3 1", "2 3 1"], [])


def test_rows_that_a_round_trigger_empties_close_with_the_others():
    rules = rules_from(SMALL + 'triggers.sweep = { on = "round", remove = "at(0, -1, went)" }')
    assert sim(rules, "place", board="g../#../#.#")["board"] == ["g.."]


def test_a_chain_that_feeds_itself_ends_the_game():
    game = Game(rules_from(SMALL + 'board.start = "#.#"\ntriggers.refill = { on = "round", paint.where = "went" }'))
    game.do("place")
    assert game.ending == "over_budget"


def test_a_kinds_colour_follows_its_number_and_survives_export():
    disc = rules_from(write_rules(bundled("tally"))).cells["disc"]
    assert [disc.color_for(n) for n in (1, 7, 8)] == [(63, 174, 90), (70, 114, 232), (63, 174, 90)]
