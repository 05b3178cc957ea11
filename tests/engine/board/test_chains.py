from itertools import groupby

import pytest

from blockgame.authoring import scenario
from blockgame.engine.state import events
from tests.helpers import bundled

TWO_ROUNDS = {"piece": "T", "board": [".@........", "@@@#######", "#.########"]}


def dropped(stack, listener=None):
    game = scenario.begin(bundled(stack), scenario.read_scenario(TWO_ROUNDS))
    game.listener = listener
    game.do("hard_drop")
    return game


def spells(game, look):
    """What `look` gives until the next piece, and for how many frames in a row."""
    seen = []
    while game.active is None:
        seen.append(look(game))
        game.tick()
    return [(value, len(list(frames))) for value, frames in groupby(seen)]


def on_show(game):
    scene, _ = game.scene
    return f"{'clear' if scene.cleared else 'fall'} {scene.chain}"


def test_without_delays_of_their_own_the_rounds_share_the_clear_delay():
    game = dropped("cascade")
    assert game.lines == 2
    assert spells(game, on_show) == [("clear 1", 5), ("fall 1", 5), ("clear 2", 5)]


def test_with_delays_each_round_takes_its_own_frames():
    game = dropped("cascade timing.round_delay=10 timing.settle_delay=4 timing.clear_delay=0 timing.entry_delay=3")
    assert game.lines == 0
    phases = spells(game, lambda game: game.state.phase)
    assert phases == [("clearing", 10), ("settling", 4), ("clearing", 10), ("entering", 3)]
    assert game.lines == 2


@pytest.mark.parametrize("delay", [0, 6])
def test_a_lock_lists_every_round_and_is_scored_once(delay):
    heard = []
    game = dropped(f"cascade timing.round_delay={delay}", heard.append)
    game.wait_for_piece()
    (lock,) = (event for event in heard if isinstance(event, events.LockScored))
    assert [list(round_.cleared) for round_ in lock.rounds] == [[1], [0]]
    assert [event.chain for event in heard if isinstance(event, events.Cleared)] == [1, 2]
    assert game.score == (300 + 1200) * 2


def test_whole_rows_stay_open_through_the_clear_delay():
    game = dropped("modern timing.clear_delay=8")
    assert [len(row) for row in game.scene[0].rows] == [9, 0, 1]
    assert spells(game, on_show) == [("clear 1", 8)]


def test_whole_rows_fall_in_view_if_settling_has_a_delay():
    game = dropped("modern timing.round_delay=2 timing.settle_delay=3")
    assert spells(game, on_show) == [("clear 1", 2), ("fall 1", 3)]


@pytest.mark.parametrize(("difficult_lines", "is_big"), [(1, True), (2, True), (3, False), (4, False)])
def test_the_rules_say_which_clears_are_big(difficult_lines, is_big):
    heard = []
    dropped(f"cascade scoring.difficult_lines={difficult_lines}", heard.append)
    (lock,) = (event for event in heard if isinstance(event, events.LockScored))
    assert lock.is_big is is_big
