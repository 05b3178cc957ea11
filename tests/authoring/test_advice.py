"""Mistakes are pointed out where they were made, with advice that can be followed."""

import pytest

from blockgame.authoring.lint import inspect
from tests.helpers import DOT, problems_in, write


@pytest.mark.parametrize(
    ("own", "text"),
    [
        ("modern", 'extends = "modern"'),
        ("NES", 'extends = ["nes", "sprint"]'),
        ("sprint", 'extends = ["nes", "Sprint"]'),
        ("modern", 'kind = "mode"'),
    ],
)
def test_a_file_that_hides_a_bundled_one_is_named(home, own, text):
    path = write(home / f"rulesets/{own}.toml", f'extends = "{own}"')
    (problem,) = problems_in(text)
    assert problem.warning == "shadowed"
    assert problem.file == "mine.toml"
    assert str(path) in problem.message


def test_a_file_may_extend_the_ruleset_that_it_hides(home):
    write(home / "rulesets/modern.toml", 'extends = "modern"')
    assert inspect(["modern"]).problems == []


@pytest.mark.parametrize(
    "text",
    [
        "goal.kicks = 3",
        "board.kicks = 7",
        "goal.board = 3",
        "goal.extends = 3",
        "board.name = 3",
        "lock.tests = true",
        "goal.placed = 100",
        'board.kind = "wide"',
        'name = "A"\nboard.name = "B"',
    ],
)
def test_a_key_is_not_sent_where_it_would_be_wrong_too(text):
    (problem,) = problems_in(text + DOT)
    assert "belongs" not in problem.message
    assert "did you mean" not in problem.message


@pytest.mark.parametrize(
    ("text", "advice"), [('board.author = "Me"', "belongs at the top"), ('goal.kicks = "none"', '"rotation.kicks"')]
)
def test_a_key_is_sent_where_its_value_fits(text, advice):
    (problem,) = problems_in(text + DOT)
    assert advice in problem.message


@pytest.mark.parametrize(
    ("entry", "warning"),
    [
        ('"0>4" = [[0, 0]]', "unreachable-kicks"),
        ('"R>R" = [[0, 0]]', "unreachable-kicks"),
        ('"7->0" = [[0, 0]]', "unreachable-kicks"),
        ('"0>R" = [[0, 0], [1, 0], [0, 0]]', "repeated-kicks"),
        ("any = [[1, 0], [1, 0]]", "repeated-kicks"),
    ],
)
def test_a_kick_that_can_do_nothing(entry, warning):
    (problem,) = problems_in(f'extends = "modern"\nrotation.kicks = "mine"\n[kicks.mine]\n{entry}')
    assert problem.warning == warning
    assert problem.line == 4


def test_a_without_that_breaks_the_parent_is_pointed_out():
    problems = problems_in('extends = "modern"\nwithout = [\n"pieces.S",\n"kicks.srs",\n"pieces.Z",\n]')
    (own,) = [problem for problem in problems if problem.file == "mine.toml"]
    assert own.line == 4
    assert own.severity == "error"


def test_a_without_is_not_blamed_for_a_parent_that_was_broken():
    write("parent.toml", 'extends = "modern"\nrotation.kicks = "nope"')
    problems = problems_in('extends = "parent.toml"\nwithout = "pieces.S"')
    assert {problem.file for problem in problems} == {"parent.toml"}


def test_replacing_a_piece_that_is_not_there():
    (problem,) = problems_in(f'extends = "modern"{DOT}replaces = "Q"')
    assert problem.warning == "nothing-removed"
