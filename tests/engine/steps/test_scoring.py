import pytest

from blockgame import Game
from blockgame.engine.board.clearing import ClearRound
from blockgame.engine.state.endings import Ending
from blockgame.engine.state.lock import Lock
from blockgame.engine.state.progress import Progress, lines_to_first_level_up
from blockgame.engine.steps.game_over import on_progress
from blockgame.engine.steps.scoring import score_lock
from tests.helpers import bundled, rules_from, sim


def scores(stack, locks, level=None):
    """The points for each lock, given as lines or as (lines, spin)."""
    game = Game(bundled(stack), level=level)
    gained = []
    for lock in locks:
        lines, spin = lock if isinstance(lock, tuple) else (lock, None)
        before = game.score
        level_before = game.level
        result = Lock(game.active, spin)
        if lines:
            result.add(ClearRound({}, lines, garbage=0))
        game.progress.count_lock(game.rules, result)
        score_lock(game.state, result, level_before)
        gained.append(game.score - before)
    return gained


def test_modern_combos():
    assert scores("modern", [1, 1, 2, 0, 1]) == [100, 150, 400, 0, 100]


def test_only_a_plain_clear_breaks_back_to_back():
    locks = [4, 0, (0, "full"), (1, "mini"), 0, 1, 0, (2, "full")]
    assert scores("modern", locks) == [800, 0, 400, 300, 0, 100, 0, 1200]


def test_any_number_of_lines_scores():
    assert scores("modern", [5]) == [1100]


def test_the_master_combo():
    assert scores("master", [4, 2, 0, 1], level=100) == [728, 27 * 2 * 9, 0, 27]


def test_the_score_is_capped():
    assert sum(scores("nes", [4] * 30, level=29)) == 999_999


@pytest.mark.parametrize(
    ("stack", "start", "lines"),
    [
        ("nes", 0, 10),
        ("nes", 9, 100),
        ("nes", 15, 100),
        ("nes", 19, 140),
        ("gameboy", 9, 100),
        ("modern", 5, 50),
        ("modern levels.lines=2", 1, 2),
    ],
)
def test_the_first_level_up(stack, start, lines):
    assert lines_to_first_level_up(bundled(stack), start) == lines


@pytest.mark.parametrize(("level", "after"), [(50, 51), (99, 99), (997, 998), (998, 998)])
def test_a_piece_raises_the_master_level_except_at_stops(level, after):
    assert sim("master", "place", level=level)["level"] == after


@pytest.mark.parametrize(("seconds", "score", "grade"), [(255, 12_000, "GM"), (256, 12_000, "S9"), (255, 11_999, "S9")])
def test_gm_needs_every_checkpoint(seconds, score, grade):
    progress = Progress(0, 0)
    for progress.level, progress.score, at in ((300, score, seconds), (500, 40_000, 450), (999, 126_000, 810)):
        progress.judge_checkpoints(bundled("master"), at * 60)
    assert progress.grade(bundled("master")) == grade


@pytest.mark.parametrize(("seconds", "ending", "grade"), [(204, None, "M"), (206, Ending.CHECKPOINT, None)])
def test_death_ends_at_500_if_that_comes_late(seconds, ending, grade):
    rules = bundled("death")
    progress = Progress(500, 500)
    assert on_progress(rules, progress, rules.frames_in(seconds)) == ending
    assert progress.grade(rules) == grade


@pytest.mark.parametrize("offsets", ["[[-1, -2]]", "[[0, 0], [-1, -2]]", "[[0, 0], [0, 0], [0, 0], [0, 0], [-1, -2]]"])
def test_a_spin_is_classed_by_its_kick_and_not_by_the_table(offsets):
    rules = rules_from(f'extends = "modern"\nkicks.srs.any = {offsets}')
    board = ["##@.......", "#@@@......", "#.########", "#..#######", "#..#######"]
    assert sim(rules, "cw", "place", piece="T", state=0, board=board)["spin"] == "full"


def test_without_the_far_kick_that_spin_is_a_mini():
    rules = rules_from('extends = "modern"\nwithout = "spins.full_kick"')
    board = ["##@.......", "#@@@......", "#.########", "#..#######", "#..#######"]
    assert sim(rules, "cw", "place", piece="T", state=0, board=board)["spin"] == "mini"


def test_corners_are_found_in_a_table_piece_whose_hub_is_not_its_pivot():
    board = ["....@.....", "...@@#....", "....@....."]
    rules = bundled("modern sega")
    assert sim(rules, "cw", "place", piece="T", state=1, board=board)["spin"] == "mini"


def test_a_fall_after_the_turn_is_no_spin():
    assert sim("modern-plus", "cw", "hard_drop", piece="T")["spin"] is None
