import copy
import random
from collections import deque

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from blockgame import Game
from blockgame.bot.choice import all_choices, search_in
from blockgame.bot.evaluate import Evaluator
from blockgame.bot.lookahead import needs_lookahead
from blockgame.bot.player import choose, choose_by_shape, perform, play_piece
from blockgame.bot.trial import Trial
from blockgame.engine.movement.active import ActivePiece
from blockgame.engine.rules.tables import LockRules
from tests.helpers import GAMES, WITHOUT_LINES, bundled, rules_from
from tests.strategies import ruleset_texts


def cluttered(rules, seed):
    game = Game(rules, seed)
    roll = random.Random(seed)
    for _ in range(seed % 6):
        for action in [roll.choice(["left", "right"])] * roll.randrange(4) + ["cw"] * roll.randrange(3) + ["place"]:
            game.do(action)
    return game


def explored_by_the_engine(game):
    """The fewest inputs to each resting place, found one position at a time with the engine's own moves."""
    start = game.active
    board = game.board
    lock = LockRules()
    costs = {(start.x, start.y, start.orientation): 0}
    todo = deque(costs)
    found = {}
    while todo:
        place = todo.popleft()
        here = ActivePiece.at(start.piece, *place)
        found.setdefault(frozenset(here.shape.at(here.x, here.landing(board))), costs[place])
        moves = [(ActivePiece.shift, way * here.room_beside(board, way, most)) for way in (-1, 1) for most in (1, 99)]
        moves += [(ActivePiece.turn, turn) for turn in game.rules.rotation.turns]
        moves += [(ActivePiece.fall, rows) for rows in range(1, here.y - here.landing(board) + 1)]
        for move, argument in moves:
            moved = copy.copy(here)
            move(moved, board, lock, argument)
            if (after := (moved.x, moved.y, moved.orientation)) not in costs:
                costs[after] = costs[place] + 1
                todo.append(after)
    return found


@given(ruleset_texts(), st.integers(0, 999))
def test_the_search_finds_what_the_engine_can_reach_by_the_fewest_inputs(text, seed):
    game = cluttered(rules_from(text.replace("rows_per_frame = 20", "rows_per_frame = 1")), seed)
    assume(not game.over)
    found = {frozenset(placement.cells): placement.inputs for placement in search_in(game).placements}
    assert found == explored_by_the_engine(game)


@pytest.mark.parametrize("stack", ["modern-plus", "master", "death", "nes", "modern pentomino", "shifters"])
@pytest.mark.parametrize("seed", [4, 5])
def test_the_steps_lead_to_each_placement(stack, seed):
    game = cluttered(bundled(stack), seed)
    search = search_in(game)
    for placement in search.placements:
        again = cluttered(bundled(stack), seed)
        for step in search.steps_to(placement):
            perform(again, step)
        assert again.active.shape.at(again.active.x, again.active.landing(again.board)) == placement.cells


@given(ruleset_texts(), st.integers(0, 999))
def test_scoring_before_searching_chooses_as_scoring_every_placement_does(text, seed):
    game = cluttered(rules_from(text), seed)
    assume(not game.over and not game.rules.match and not needs_lookahead(game))
    evaluator = Evaluator(game.board, game.rules.board.height, max(piece.span for piece in game.rules.pieces))
    best = max(all_choices(game), key=lambda choice: evaluator.score(choice.placement))
    chosen = choose_by_shape(game)
    assert (chosen.placement, chosen.holds, chosen.steps) == (best.placement, best.holds, best.steps)


def test_a_spin_is_found():
    game = Game(bundled("puzzle-twist"))
    assert search_in(game).placement_of([(1, 0), (1, 1), (1, 2), (2, 1)])


@pytest.mark.parametrize(
    "name", [name for name in GAMES if not name.startswith(("puzzle", "spite")) and name not in WITHOUT_LINES]
)
def test_the_bot_survives_and_clears_lines(name):
    game = Game(bundled(name), 1)
    for _ in range(60):
        play_piece(game)
    if not game.won:
        assert game.over is False
        assert game.placed == 60
        assert game.lines > 5


def test_the_bot_uses_hold_only_where_there_is_one():
    for name, holds in (("modern", True), ("nes", False)):
        game = Game(bundled(name))
        chose = []
        for _ in range(20):
            chose.append(choose(game).holds)
            play_piece(game)
        assert any(chose) == holds


def test_a_trial_blames_the_piece_that_leaves_holes():
    trial = Trial(rules_from('pieces.Dot.shape = "#"\npieces.Ring.shape = "###/#.#/###"'), seed=0)
    for _ in range(12):
        play_piece(trial.game)
    assert trial.holes.most_common(1)[0][0] == "Ring"
