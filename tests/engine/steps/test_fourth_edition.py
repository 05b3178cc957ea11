"""The corrections of the fourth edition. The third still plays as it did."""

import pytest

from blockgame import Game
from blockgame.engine.rules import editions
from blockgame.engine.state.endings import Ending
from blockgame.engine.steps.stacking import board_with
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled, rules_from, sim

BOXES = """
extends = "modern"
cells.gold = {}
boxes.mono = { sizes = [[2, 2]], same = "color", of = "plain", becomes = "gold" }
"""
ONE_COLOUR = 'pieces.S.color = "red"\npieces.Z.color = "red"'


def with_rows(rules, edition, *rows):
    game = Game(rules, edition=edition)
    marks = {(x, y): mark for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row) if mark != "."}
    game.state.board = board_with(rules, marks)
    return game


@pytest.mark.parametrize(
    ("more", "rows", "edition", "fuses"),
    [
        ("", ["SS", "SS"], editions.CURRENT, True),
        ("", ["SS", "SZ"], editions.CURRENT, False),
        ("", ["S#", "SS"], editions.CURRENT, False),
        (ONE_COLOUR, ["SS", "SZ"], editions.CURRENT, True),
        ("", ["IT", "SZ"], editions.THIRD, True),
    ],
)
def test_a_box_of_one_colour_goes_by_the_colours_of_the_pieces(more, rows, edition, fuses):
    game = with_rows(rules_from(BOXES + more), edition, *rows)
    game.do("place")
    assert (game.board.rows[0][0].kind == "gold") == fuses


def test_colours_make_another_game_only_where_they_change_what_fuses():
    plain = fingerprint(rules_from(BOXES), 1)
    assert fingerprint(rules_from(BOXES + 'pieces.S.color = "pink"'), 1) == plain
    assert fingerprint(rules_from(BOXES + ONE_COLOUR), 1) != plain


@pytest.mark.parametrize(("floor", "score", "attack"), [("==========", 1800, 10), ("=========.", 300, 1)])
def test_full_rows_that_never_clear_do_not_spoil_a_perfect_clear(floor, score, attack):
    board = f"####..####/####..####/{floor}"
    steps = ("button_1", "place", "wait 301" if "." not in floor else "wait 1")
    result = sim("stillness", *steps, counters={"charge": 8}, piece="O", board=board)
    assert (result["score"], result["attack"]) == (score, attack)


@pytest.mark.parametrize(("edition", "count"), [(editions.THIRD, 0), (editions.CURRENT, 1)])
def test_they_did_in_the_third_edition(edition, count):
    game = with_rows(
        bundled('stillness randomizer.kind=sequence randomizer.order=["I"]'), edition, "###....###", "=" * 10
    )
    game.do("place")
    assert (game.lines, game.progress.perfect_clears) == (1, count)


LOCKS_WHERE_IT_ENTERS = """
pieces.A.shape = "#"
spawn.offset = [0, -19]
top_out.spawn_locks = 1
triggers.sigh = { on = "top_out", say = "Oh no" }
"""
TINT = 'tints.floor.where = "y == 0"'


@pytest.mark.parametrize(
    ("edition", "more", "ending"),
    [
        (editions.CURRENT, "", Ending.SPAWN_LOCKS),
        (editions.CURRENT, TINT, Ending.SPAWN_LOCKS),
        (editions.THIRD, "", Ending.BLOCK_OUT),
        (editions.THIRD, TINT, Ending.SPAWN_LOCKS),
    ],
)
def test_a_tint_no_longer_changes_how_a_top_out_is_judged(edition, more, ending):
    game = Game(rules_from(LOCKS_WHERE_IT_ENTERS + more), edition=edition)
    game.do("hard_drop")
    assert game.ending is ending
