import pytest

import blockgame
from blockgame.authoring.lint import inspect
from blockgame.authoring.ruleset_tests import run_tests
from tests.helpers import problems_in, write


def only_problem(line):
    (problem,) = problems_in(f'extends = "modern"\ncounters.hits = {{}}\n{line}')
    assert problem.line == 3
    return problem


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('triggers.t = { on = "spwan" }', '"spawn"'),
        ('triggers.t = { say = "Hi" }', "no event"),
        ('triggers.t = { on = "lock", if = "hist > 1" }', '"hits"'),
        ('triggers.t = { on = "lock", set.hit = 1 }', '"hits"'),
        ('triggers.t = { on = "lock", set.lines = 1 }', "cannot be set"),
        ('triggers.t = { on = ["lock", "spawn"], garbage = "lines" }', "total_lines"),
        ('triggers.t = { on = "lock", stage = "dusk" }', 'no stage "dusk"'),
        ('counters.die.value = "random(1, 6)"', "only triggers"),
        ('counters.a.value = "a + 1"', "a → a"),
        ("counters.a = { start = 1, value = 2 }", "keep one"),
        ("counters.my-hits = {}", "letters, digits and _"),
        ("counters.not = {}", "another name"),
        ("counters.Hits = {}", "cannot tell"),
        ('goal.rank = ["hits", "-secnods"]', '"seconds"'),
        ('scoring.clear = [0, "hit"]', '"hits"'),
        ('scoring.multiplier = "points"', "known only to triggers"),
        ('gravity.frames_per_row = "hist"', '"hits"'),
        ("stages.s.timing.fps = 30", "cannot change"),
        ('stages.s.lock.delay = "5 - level"', "at level 6"),
        ('stages.s.randomizer.order = ["Q"]', 'no piece "Q"'),
        ('stages.s.board.start = "###########"', "11×1"),
        ('garbage.pattern = "##########"', "full"),
        ('garbage.pattern = "#.#########"', "11 wide"),
    ],
)
def test_a_mistake_gets_one_error_with_its_place_and_the_fix(line, advice):
    problem = only_problem(line)
    assert problem.severity == "error"
    assert advice in problem.message


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("goal = { garbage = 12, seconds = 180 }\ngarbage.rows = 5", "idle-win"),
        ("goal = { pieces = 12, seconds = 180 }", "idle-win"),
        ("counters.combo = {}", "hidden-variable"),
        ("stages.s.lock.delay = 3", "unused-stage"),
        ('needs.pieces = ["Q"]', "unsuited"),
        ('needs.if = "largest == 5"', "unsuited"),
    ],
)
def test_warnings(line, warning):
    assert only_problem(line).warning == warning


@pytest.mark.parametrize(("table", "limit"), [("counters", 64), ("triggers", 64), ("stages", 256)])
def test_limits(table, limit):
    entries = "".join(f"[{table}.n{number}]\n" for number in range(limit + 1))
    (error,) = inspect(["modern", str(write("many.toml", entries))]).errors
    assert f"limit of {limit}" in error.message


def test_layers_merge_triggers_key_by_key_and_keep_their_order():
    write(
        "low.toml", 'counters = { a = {}, b.value = 1 }\ntriggers = { x = { on = "lock", set.a = 1 }, y.on = "lock" }'
    )
    write("high.toml", 'without = "triggers.x.set.a"\ncounters.b.start = 3\ntriggers = { w.on = "start", x.set.b = 2 }')
    rules = blockgame.load("modern", "low.toml", "high.toml")
    assert list(rules.triggers) == ["x", "y", "w"]
    assert list(rules.triggers["x"].set) == ["b"]
    assert rules.counters["b"].value is None
    assert hash(rules) == hash(blockgame.load("modern", "low.toml", "high.toml"))


@pytest.mark.parametrize(
    ("expect", "failure"),
    [
        ('counters.n = "4/3"', None),
        ("counters.n = 2", "counters.n is 1.3333"),
        ("counters.m = 2", "counters.m does not exist"),
        ('said = "Go"', None),
        ("said = []", 'said is ["Go"]'),
        ('stage = "none"', None),
        ("risen = 1", "risen is 0"),
    ],
)
def test_a_rulesets_own_tests_see_its_reactions(expect, failure):
    text = f"""
        extends = "modern"
        counters.n = {{}}
        triggers.t = {{ on = "start", set.n = "n + 1/3", say = "Go" }}
        [[tests]]
        counters.n = 1
        expect.{expect}
    """
    loaded = inspect([str(write("mine.toml", text))])
    messages = [one.problem.message for one in run_tests(loaded.stack.named[0], loaded.rules)]
    assert [failure in message for message in messages] == ([True] if failure else [])


def test_a_mode_may_repeat_the_needs_of_the_mode_that_it_extends():
    assert problems_in('kind = "mode"\nextends = "blitz"\nneeds.if = "not triggers"') == []
