from blockgame.authoring.lint import inspect
from blockgame.authoring.live import LiveRules
from tests.helpers import DOT, write


def follow():
    write("parent.toml", DOT)
    write("mine.toml", 'extends = "parent.toml"')
    return LiveRules(["mine.toml"], ["board.height=9"], inspect(["mine.toml"], ["board.height=9"]))


def polls(live, count=3):
    return sum(live.poll(0.11) for _ in range(count))


def test_a_saved_parent_is_taken_up_once_within_three_polls():
    live = follow()
    assert polls(live) == 0
    write("parent.toml", f"board.width = 7{DOT}")
    assert polls(live) == 1
    assert polls(live) == 0
    assert live.rules.board.width == 7
    assert live.rules.board.height == 9


def test_a_broken_save_keeps_the_last_good_rules_until_it_is_mended():
    live = follow()
    good = live.rules
    write("mine.toml", 'extends = "new.toml"')
    assert polls(live) == 1
    assert live.broken is True
    assert live.rules == good
    polls(live)
    write("new.toml", f"board.width = 5{DOT}")
    assert polls(live) == 1
    assert live.broken is False
    assert live.rules.board.width == 5


def test_a_file_that_is_missing_for_a_moment_is_no_problem():
    live = follow()
    write("mine.toml", "").unlink()
    assert polls(live, 1) == 0
    write("mine.toml", f"board.width = 6{DOT}")
    assert polls(live) == 1
    assert live.broken is False
