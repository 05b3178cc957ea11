import itertools

import pytest

import blockgame
from blockgame.authoring.lint import inspect
from blockgame.authoring.ruleset_tests import run_tests
from blockgame.authoring.starter import polyominoes
from tests.helpers import BUNDLED, GAMES, MODES, PIECE_SETS, bundled, mash, sim


@pytest.mark.parametrize("name", BUNDLED)
def test_it_has_no_problem_and_passes_its_tests(name):
    loaded = inspect([name])
    assert loaded.problems == []
    assert list(run_tests(loaded.stack.named[0], loaded.rules)) == []
    assert loaded.rules.description


@pytest.mark.parametrize("game", GAMES)
def test_every_combination_plays(game):
    for seed, layers in enumerate(itertools.product([None, *PIECE_SETS], [None, *MODES])):
        loaded = inspect([game, *filter(None, layers)])
        assert loaded.problems == []
        played = blockgame.Game(loaded.rules, seed)
        mash(played, seed, 300)
        assert played.frame or played.over


def test_the_pentominoes_are_all_there():
    looks = [{shape.masks for shape in piece.states} for piece in bundled("pentomino").pieces]
    assert [sum(shape.masks in own for own in looks) for shape in polyominoes(5)] == [1] * 18


@pytest.mark.parametrize("name", ["ars", "nintendo-right", "nintendo-left", "sega"])
def test_the_classic_sets_have_two_states_for_i_s_and_z(name):
    states = {piece.name: len(piece.states) for piece in bundled(name).pieces}
    assert states == {"I": 2, "S": 2, "Z": 2, "O": 1, "T": 4, "J": 4, "L": 4}


@pytest.mark.parametrize("game", ["modern", "nes", "master"])
def test_a_race_keeps_the_level_and_the_games_own_gravity(game):
    outcome = sim(f"{game} sprint levels.first=1", "place", piece="O", board=["....@@....", "####@@####"], level=3)
    assert outcome["lines"] == 1
    assert outcome["level"] == 3
    assert bundled(f"{game} ultra").gravity == bundled(game).gravity


def test_ultra_is_won_after_two_minutes_of_the_games_own_frames():
    outcome = sim("nes ultra gravity.rows_per_frame=0", "wait 9000")
    assert outcome["won"] is True
    assert outcome["frame"] == 7212


def test_zen_takes_the_goal_away():
    assert bundled("death zen").goal == bundled("modern").goal
