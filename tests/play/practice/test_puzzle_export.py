"""A kept puzzle has all that its position had, or is refused with the cause."""

from functools import partial

import pytest

import blockgame
from blockgame import paths
from blockgame.authoring.lint import inspect
from blockgame.authoring.ruleset_tests import run_tests
from blockgame.bot.player import play_piece
from blockgame.config.problems import Invalid
from blockgame.play.practice import arranging
from blockgame.play.practice.practice import Practice
from blockgame.play.practice.puzzle_export import keep_puzzle
from tests.helpers import bundled, rules_from

BARS = """
extends = "modern"
board.start = "###....###/###....###"
randomizer = { kind = "sequence", order = ["I"] }
"""


def kept_after_one_piece(text):
    """The puzzle of the second of two bars, each of which clears a line."""
    game = blockgame.Game(rules_from(BARS + text), 1)
    game.do("place")
    practice = Practice(game)
    practice.do("place")
    practice.game.wait_for_piece()
    loaded = inspect([str(keep_puzzle(practice.rules, practice.since_last_edit, "Kept"))])
    assert loaded.problems == []
    assert list(run_tests(loaded.stack.named[0], loaded.rules)) == []
    return blockgame.Game(loaded.rules, 5)


def test_triggers_go_on_from_the_counters_and_the_stage_of_the_position():
    puzzle = kept_after_one_piece("""
counters.coins.start = 0
triggers.gift = { on = "start", set.coins = "coins + 10" }
triggers.earn = { on = "clear", set.coins = "coins + 1", stage = "blind" }
stages.blind.queue.previews = 1
""")
    assert (puzzle.counters["coins"], len(puzzle.previews) <= 1, puzzle.state.stage) == (11, True, "blind")
    puzzle.do("place")
    assert puzzle.counters["coins"] == 12


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'triggers.age = { on = "start", paint = { where = "filled and x == 1", n = 3 } }',
            "number .* column 2, row 1",
        ),
        ('cells.ice = {}\ntriggers.freeze = { on = "start", paint.kind = "ice" }', 'kind "ice"'),
        ('counters.seen.start = 0\ntriggers.see = { on = "spawn", set.seen = "seen + 1" }', "counters"),
    ],
)
def test_what_a_puzzle_cannot_hold_is_named(text, cause):
    with pytest.raises(Invalid, match=cause):
        kept_after_one_piece(text)


def test_triggers_that_use_chance_or_judge_finesse_are_left_out_and_named():
    puzzle = kept_after_one_piece("""
triggers.luck = { on = "lock", set.score = "score + random(1, 9)" }
triggers.strict = { on = "lock", if = "faults", end = "lose" }
triggers.bonus = { on = "clear", set.score = "score + 1" }
""")
    assert list(puzzle.rules.triggers) == ["bonus"]
    (path,) = paths.user_rulesets().glob("*.toml")
    assert '["luck", "strict"]' in path.read_text(encoding="utf-8").splitlines()[0]


def test_a_capsule_is_not_split_in_silence():
    practice = Practice(blockgame.Game(bundled("capsules"), 1))
    play_piece(practice.game)
    practice.do("down")
    practice.edit(partial(arranging.paint, cell=(0, 0), brush=None))
    while not practice.game.lines:
        play_piece(practice.game)
        practice.do("down")
    with pytest.raises(Invalid, match="join"):
        keep_puzzle(practice.rules, practice.since_last_edit, "Halves")
