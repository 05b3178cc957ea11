import itertools

import pytest

from blockgame.engine.board.board import Board
from blockgame.engine.movement.active import ActivePiece
from tests.helpers import PIECE_SETS, bundled, rules_from, sim


def test_tight_pictures_give_the_srs_states():
    pictures = {
        "I": "####",
        "O": "##/##",
        "T": ".#./###",
        "S": ".##/##.",
        "Z": "##./.##",
        "J": "#../###",
        "L": "..#/###",
    }
    rules = rules_from("".join(f'pieces.{name}.shape = "{picture}"\n' for name, picture in pictures.items()))
    assert [piece.states for piece in rules.pieces] == [piece.states for piece in bundled("srs").pieces]


def test_the_matrix_turns_clockwise():
    piece = rules_from("pieces.L.cells = [[0, 0], [1, 0], [2, 1]]").pieces[0]
    assert set(piece.states[1].cells) == {(0, 0), (0, -1), (1, -2)}


@pytest.mark.parametrize("piece", bundled("srs").pieces, ids=lambda piece: piece.name)
def test_each_srs_kick_is_the_opposite_of_its_reverse(piece):
    for turns in piece.transitions:
        back = piece.transitions[turns["cw"].orientation]["ccw"]
        assert turns["cw"].kicks == tuple((-x, -y) for x, y in back.kicks)


def test_the_srs_plus_i_kicks_alike_to_both_sides():
    turns = bundled("srs-plus").pieces_by_name["I"].transitions
    for state, mirror in enumerate((0, 3, 2, 1)):
        assert turns[state]["cw"].kicks == tuple((-x, y) for x, y in turns[mirror]["ccw"].kicks)


def test_kicks_are_looked_up_by_states_then_turn_then_any_then_base():
    rules = rules_from("""
        rotation.kicks = "top"
        kicks.low = { half = [[3, 0]], "R>0" = [[4, 0]] }
        kicks.top = { base = "low", "0>R" = [[1, 0]], cw = [[2, 0]], "2>1" = [] }
        pieces.T.shape = ".#./###"
    """)
    turns = rules.pieces[0].transitions
    assert turns[0]["cw"].kicks == ((1, 0),)
    assert turns[1]["cw"].kicks == ((2, 0),)
    assert turns[0]["half"].kicks == ((3, 0),)
    assert turns[1]["ccw"].kicks == ((4, 0),)
    assert turns[0]["ccw"].kicks == ((0, 0),)
    assert turns[2]["ccw"].kicks == ()


@pytest.mark.parametrize(("center_column", "state"), [("true", 0), ("false", 1)])
def test_the_center_column_rule(center_column, state):
    rules = rules_from(f"""
        extends = "master"
        kicks.ars = {{ any = [[0, 0], [1, 0]], center_column = {center_column} }}
    """)
    assert sim(rules, "cw", piece="T", state=0, board=["....#.....", "...@@@....", "....@....."])["state"] == state


@pytest.mark.parametrize(
    "stack", [*(f"{name} rotation.kicks=auto" for name in PIECE_SETS), "textbook rotation.kicks=auto"]
)
def test_auto_kicks_turn_any_piece_against_any_wall(stack):
    rules = bundled(stack)
    board = Board(12, 12)
    for piece, turn in itertools.product(rules.pieces, ("cw", "ccw", "half")):
        for state, shape in enumerate(piece.states):
            for x, y in itertools.product((-shape.left, 5, 11 - shape.right), (-shape.bottom, 5, 11 - shape.top)):
                assert ActivePiece.at(piece, x, y, state).turn(board, rules.lock, turn)


def test_auto_kicks_suit_a_piece_at_the_size_limit():
    rules = rules_from(f'board.width = 16\npieces.Bar.shape = "{"#" * 16}"')
    assert sim(rules, "down 30", "cw", "left 20", "cw")["state"] == 2
