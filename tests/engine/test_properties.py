import itertools
import random
from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from blockgame import Game
from blockgame.authoring.export import export_game
from blockgame.authoring.lint import inspect
from blockgame.engine.board.board import Board
from blockgame.engine.movement.active import ActivePiece
from blockgame.engine.state import events
from tests.helpers import mash, rules_from, snapshot
from tests.strategies import matrix_pieces, ruleset_texts

seeds = st.integers(0, 10**6)


def history(rules, seed):
    game = Game(rules, seed)
    seen = []
    mash(game, seed, 200, lambda: seen.append(snapshot(game)))
    return seen


@given(ruleset_texts(), seeds)
def test_the_active_piece_never_overlaps_or_leaves_the_board(text, seed):
    game = Game(rules_from(text), seed)

    def check():
        if game.active and not game.over:
            assert not any(map(game.board.blocked, game.active.cells))

    mash(game, seed, 300, check)


@given(ruleset_texts(), seeds)
def test_cells_are_conserved(text, seed):
    seen = []
    roll = random.Random(seed)
    game = Game(rules_from(text), seed, listener=seen.append)
    for _ in range(60):
        for action in [roll.choice(["left", "right"])] * roll.randrange(5) + ["cw"] * roll.randrange(3) + ["place"]:
            game.do(action)
        locked = sum(len(event.cells) for event in seen if isinstance(event, events.LockScored))
        board = game.board
        assert sum(map(int.bit_count, board.masks)) == locked - game.lines * board.width
        assert [sum(1 << x for x in row) for row in board.rows] == board.masks[: len(board.rows)]


@given(ruleset_texts())
def test_turns_that_cancel_restore_a_free_piece(text):
    rules = rules_from(text)
    for piece in rules.pieces:
        sequences = [["cw", "ccw"], ["ccw", "cw"]]
        if piece.method == "matrix":
            sequences += [["cw"] * 4, ["ccw"] * 4, ["half"] * 2, ["cw", "cw", "half"]]
        for turns in sequences:
            active = ActivePiece.at(piece, 20, 20)
            assert all(active.turn(Board(40, 40), rules.lock, turn) for turn in turns)
            assert active.cells == piece.states[0].at(20, 20)


@given(ruleset_texts(matrix_pieces), seeds)
def test_a_matrix_piece_and_its_table_play_alike(text, seed):
    loaded = inspect(["a.toml"], unsaved={Path("a.toml"): text})
    tables = rules_from(export_game(loaded, tables=True).text)
    assert {piece.method for piece in tables.pieces} == {"table"}
    assert history(tables, seed) == history(loaded.rules, seed)


@given(ruleset_texts(), seeds)
def test_the_same_seed_and_inputs_give_the_same_game(text, seed):
    rules = rules_from(text)
    assert history(rules, seed) == history(replace(rules), seed)


@given(
    ruleset_texts(), seeds, st.lists(st.sampled_from(["left", "right", "cw", "ccw", "half"]), min_size=1, max_size=5)
)
def test_a_grounded_piece_locks_in_bounded_time(text, seed, moves):
    rules = rules_from(text)
    game = Game(rules, seed)
    lock = rules.lock
    while game.do("down"):
        pass
    # Each new lowest row renews the budget; each climb of up to 8 rows must be fallen again, at 9 frames a row.
    bound = 8 * ((lock.limit + 1) * 7 + (lock.climbs + 1) * 8 * (9 + 7))
    for move in itertools.islice(itertools.cycle(moves), bound):
        if game.placed:
            break
        game.do(move)
        game.tick()
    assert game.placed == 1
