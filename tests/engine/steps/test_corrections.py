"""Faults that were found in use, each with its right value."""

import pytest

from blockgame import Game
from tests.helpers import rules_from, sim, tick

COUNTING = 'counters.n.start = 0\ntriggers.count = { on = ["frame", "spawn"], set.n = "n + 1" }'


@pytest.mark.parametrize("extra", ["", COUNTING])
def test_a_trigger_that_only_counts_does_not_end_a_game_sooner(extra):
    game = Game(rules_from(f'extends = "modern"\ngoal.score = 5\n{extra}'))
    game.press("soft_drop")
    tick(game, 200)
    assert game.frame == 49


def test_a_trigger_that_sets_the_score_reaches_the_goal_at_once():
    game = Game(rules_from('extends = "modern"\ngoal.score = 5\ntriggers.pay = { on = "frame", set.score = "frames" }'))
    tick(game, 200)
    assert game.frame == 5


def test_a_random_period_is_drawn_once_for_each_firing():
    rules = rules_from(
        """
        extends = ["modern", "zen"]
        counters.n.start = 0
        triggers.count = { on = "frame", every = "random(200, 600)", set.n = "n + 1" }
        """
    )
    game = Game(rules)
    tick(game, 40_000)
    assert 90 <= game.counters["n"] <= 110


@pytest.mark.parametrize(("saves", "is_over"), [("false", True), ("true", False)])
def test_a_ruleset_can_let_a_clear_save_a_lock_out(saves, is_over):
    board = ["###@@@@###", *["####.#####"] * 4]
    outcome = sim(f"modern board.height=4 top_out.clear_saves={saves}", "place", piece="I", board=board)
    assert outcome["lines"] == 1
    assert outcome["over"] == is_over


def test_a_lock_out_without_a_clear_is_not_saved():
    board = ["...@@@@...", *["####.#####"] * 4]
    assert sim("modern board.height=4 top_out.clear_saves=true", "place", piece="I", board=board)["over"]
