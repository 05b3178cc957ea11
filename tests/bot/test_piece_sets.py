"""The search and the game must agree about every system of kicks."""

import random
from collections import deque
from dataclasses import replace

import pytest

from blockgame import Game
from blockgame.bot.choice import search_in
from blockgame.bot.player import perform, play_piece
from blockgame.engine.board.board import Block, Board
from blockgame.engine.rules.shape import Shape
from blockgame.engine.steps.opening import Setup
from tests.helpers import PIECE_SETS, bundled

RUBBLE_ROWS = 7
RUBBLE_SHARE = 0.3


def games_on_rubble(rules, seed):
    """One for each piece. Loose cells make for many kicks."""
    roll = random.Random(seed)
    cells = [(x, y) for x in range(rules.board.width) for y in range(RUBBLE_ROWS) if roll.random() < RUBBLE_SHARE]
    for piece in rules.pieces:
        board = Board(rules.board.width, rules.board.ceiling)
        board.place(Shape.from_cells(cells), 0, 0, Block())
        yield Game(rules, setup=Setup(board, piece=piece))


def landing_cells(active, board):
    return frozenset(active.shape.at(active.x, active.landing(board)))


@pytest.mark.parametrize("game_name", ["modern-plus", "death"])
@pytest.mark.parametrize("piece_set", PIECE_SETS)
def test_playing_its_steps_reaches_each_placement(game_name, piece_set):
    for seed in range(2):
        for game in games_on_rubble(bundled(f"{game_name} {piece_set}"), seed):
            search = search_in(game)
            for placement in search.placements:
                played = game.copy()
                for step in search.steps_to(placement):
                    perform(played, step)
                assert landing_cells(played.active, played.board) == frozenset(placement.cells)


def reached_by_the_engine(game):
    board = game.board
    lock = game.rules.lock
    seen = {}
    todo = deque([game.active])
    while todo:
        active = todo.popleft()
        key = (active.x, active.y, active.orientation, min(active.all_climbs, 1))
        if key in seen:
            continue
        seen[key] = landing_cells(active, board)
        moves = [("shift", -1), ("shift", 1), ("fall", 1), *(("turn", turn) for turn in game.rules.rotation.turns)]
        for method, argument in moves:
            moved = replace(active, climbs=0)
            getattr(moved, method)(board, lock, argument)
            todo.append(moved)
    return set(seen.values())


@pytest.mark.parametrize("piece_set", ["ars-ti", "aqua", "birs"])
def test_the_search_misses_nothing_that_conditions_allow(piece_set):
    for game in games_on_rubble(bundled(f"modern-plus {piece_set} board.height=10 board.hidden=5"), 3):
        assert {frozenset(placement.cells) for placement in search_in(game).placements} == reached_by_the_engine(game)


def test_the_bot_finishes_master():
    game = Game(bundled("master"), 0)
    while not game.over:
        play_piece(game)
    assert game.won
