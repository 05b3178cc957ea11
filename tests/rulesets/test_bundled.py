import random

import pytest

import blockgame
from blockgame.authoring import library
from blockgame.authoring.lint import inspect
from blockgame.authoring.needs import is_puzzle, unmet
from blockgame.authoring.ruleset_tests import run_tests
from blockgame.authoring.starter import polyominoes
from blockgame.engine.rules.tables import GoalRules
from blockgame.loader import catalog
from blockgame.loader.layers import read_header
from blockgame.storage.records import is_race
from tests.helpers import BUNDLED, GAMES, MODES, PIECE_SETS, PUZZLES, bundled, mash, sim

NEEDS = {mode: read_header(catalog.bundled_files()[mode]).needs for mode in MODES}


@pytest.mark.parametrize("name", sorted({*BUNDLED, *PUZZLES}))
def test_it_has_no_problem_and_passes_its_tests(name):
    loaded = inspect([name])
    assert loaded.problems == []
    assert list(run_tests(loaded.stack.named[0], loaded.rules)) == []
    assert loaded.stack.named[0].header.description


MATCH_MODES = [entry.name for entry in library.on_shelf(library.bundled_entries(), "versus")]
"""A match sets no record, and so gives no medal."""


def offered(*stack):
    """The modes that the menu has for it."""
    rules = bundled(" ".join(stack))
    return [] if is_puzzle(rules) else [mode for mode in MODES if unmet(NEEDS[mode], rules) is None]


def assert_plays(*stack):
    loaded = inspect(stack)
    assert loaded.problems == [], stack
    played = blockgame.Game(loaded.rules, len(str(stack)))
    assert not played.over, stack
    mash(played, str(stack), 60)
    assert played.frame or played.over, stack


@pytest.mark.parametrize("game", GAMES)
def test_every_game_plays_with_each_mode_that_is_offered(game):
    for mode in offered(game):
        assert_plays(game, mode)


@pytest.mark.parametrize("pieces", PIECE_SETS)
def test_every_piece_set_plays_on_a_few_games_and_modes(pieces):
    roll = random.Random(pieces)
    for game in ("modern", "nes", "master", *roll.sample(GAMES, 2)):
        assert_plays(game, pieces)
        modes = offered(game, pieces)
        for mode in roll.sample(modes, min(1, len(modes))):
            assert_plays(game, pieces, mode)


def test_modern_is_offered_every_mode():
    assert offered("modern") == MODES


@pytest.mark.parametrize(
    ("stack", "mode"),
    [("nes", "twists"), ("modern pentomino", "drought"), ("big", "rubble-12"), ("arcade-88", "blitz")],
)
def test_a_mode_is_not_offered_where_it_makes_no_sense(stack, mode):
    assert mode not in offered(stack)


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_says_what_to_do(mode):
    assert bundled(mode).goal.text


def can_empty(cells, shapes_in_turn):
    """Whether plain drops fill four rows. Full rows may stay: no later piece crosses one."""
    if not shapes_in_turn:
        return len(cells) == 40
    for shape in shapes_in_turn[0]:
        for left in range(11 - shape.width):
            own = [(left + x - shape.left, y - shape.bottom) for x, y in shape.cells]
            rise = max(0, *(1 + row - y for x, y in own for column, row in [*cells, (x, -1)] if column == x))
            landed = {(x, y + rise) for x, y in own}
            if rise + shape.height <= 4 and can_empty(cells | landed, shapes_in_turn[1:]):
                return True
    return False


def test_each_of_sixty_drills_can_be_solved():
    rules = bundled("drills")
    solvable = [
        can_empty(set(stage.board.start.marks), [rules.pieces_by_name[name].states for name in stage.randomizer.order])
        for stage in rules.stages.values()
    ]
    assert solvable == [True] * 60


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
    assert bundled("death zen").goal == GoalRules(text=bundled("zen").goal.text, medals=bundled("zen").goal.medals)


@pytest.mark.parametrize(
    "mode", [mode for mode in MODES if mode not in MATCH_MODES and not bundled(mode).board.trainer]
)
def test_a_mode_has_medals_up_to_gold_at_least(mode):
    assert len(bundled(mode).goal.medals) >= 3


@pytest.mark.parametrize("stack", ["puzzle-clean", "sprint goal.lines=5"])
def test_another_goal_does_not_inherit_medals(stack):
    assert bundled(stack).goal.medals == ()


@pytest.mark.parametrize("game", ["modern", "nes", "master"])
@pytest.mark.parametrize("mode", MODES)
def test_the_level_stays_where_it_starts_in_a_race_of_lines_or_garbage(game, mode):
    rules = inspect([game, mode]).draft
    is_timed = is_race(rules) and bool(rules.goal.lines or rules.goal.garbage)
    level_rises = bool(rules.levels.lines or rules.levels.per_piece)
    assert not (is_timed and level_rises)
