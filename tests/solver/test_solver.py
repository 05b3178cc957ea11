import io
import json
import math
import random
import sys

import pytest

import blockgame
from blockgame.cli import main
from blockgame.play.advice import advice_for
from blockgame.solver.search import solve
from tests.helpers import PUZZLES, bundled, rules_from, sim

GOALS = [
    "goal.perfect_clears = 1",
    "goal.lines = 2",
    'spins.immobile = true\ntriggers.spin = { on = "clear", if = "spin", end = "win" }',
]


def small_puzzle(seed):
    roll = random.Random(seed)
    holes = roll.sample(range(12), 6)
    cells = "".join("." if index in holes else "#" for index in range(12))
    rows = [row for row in (cells[:4], cells[4:8], cells[8:]) if row not in ("####", "....")]
    order = roll.choices(["V", "Bar", "Two"], k=2 + seed % 2)
    return rules_from(f"""
board = {{ width = 4, height = 5, hidden = 1, start = {json.dumps(rows or ["#..."])} }}
pieces = {{ V.shape = "#./##", Bar.shape = "###", Two.shape = "##" }}
rotation.turns = ["cw"]
queue.hold = {str(seed % 4 == 0).lower()}
randomizer = {{ kind = "sequence", order = {json.dumps(order)}, repeat = false }}
{GOALS[seed % 3]}""")


def brute_force(game):
    """Every action in every position, through the game's public face alone."""
    seen = set()
    waiting = [game]
    while waiting:
        game = waiting.pop()
        for action in ("left", "right", "down", "cw", "hold", "place"):
            after = game.copy()
            if not after.do(action):
                continue
            if after.won:
                return True
            if after.over:
                continue
            active = after.active
            piece = active.piece.name, active.x, active.y, active.orientation, active.last_kick is None
            key = tuple(after.board.masks), piece, after.held and after.held.name, after.may_hold, after.placed
            if key not in seen:
                seen.add(key)
                waiting.append(after)
    return False


def test_it_agrees_with_brute_force():
    games = [blockgame.Game(small_puzzle(seed)) for seed in range(18)]
    expected = [brute_force(game) for game in games]
    assert [solve(game, math.inf).solvable for game in games] == expected
    assert set(expected) == {True, False}


@pytest.mark.parametrize("name", PUZZLES)
def test_it_solves_each_bundled_puzzle_in_steps_that_sim_takes(name):
    assert sim(name, *solve(blockgame.Game(bundled(name)), math.inf).steps)["won"]


def answer(capsys, *argv):
    main(["solve", *argv, "--json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("queue", "solvable"), [(["T", "O"], True), (["T", "S"], False)])
def test_a_scenarios_queue_is_all_that_there_is(capsys, monkeypatch, queue, solvable):
    scenario = json.dumps({"board": ["####..####"] * 2, "queue": queue})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(scenario.encode())))
    assert answer(capsys, "modern", "--set", "goal.perfect_clears=1", "--scenario")["solvable"] is solvable


def test_running_out_of_time_is_no_answer(capsys):
    assert answer(capsys, "puzzle-clean", "--seconds", "0") == {"solvable": None, "do": []}


def test_a_goal_of_time_is_never_called_impossible():
    assert solve(blockgame.Game(bundled("puzzle-twist goal.lines=9 goal.seconds=5")), math.inf).solvable is None


@pytest.mark.parametrize("name", ["puzzle-clean", "puzzle-tuck", "puzzle-twist", "grand-finale"])
def test_following_the_hints_solves_the_puzzle(name):
    game = blockgame.Game(bundled(name), 1)
    while not game.over:
        advice = advice_for(game)
        while not advice.is_ready:
            advice.think()
        outline = sorted(advice.choice.marked)
        for action in advice.solver.solution[0].actions[:-1]:
            game.do(action)
        assert sorted(game.ghost) == outline
        game.do("place")
    assert game.won
