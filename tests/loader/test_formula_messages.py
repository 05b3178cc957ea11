"""What an author is told about a faulty formula."""

import pickle
from fractions import Fraction

import pytest

from blockgame.engine.rules.formula import Formula, FormulaError
from blockgame.engine.rules.variables import IN_LOCK_TRIGGERS
from tests.helpers import problems_in, rules_from


def message_for(condition):
    (problem,) = problems_in(f'kind = "mode"\ntriggers.a = {{ on = "lock", if = "{condition}", end = "win" }}')
    return problem.message


@pytest.mark.parametrize(
    ("condition", "advice"),
    [
        ("level = 4", "write == instead"),
        ("level => 4", "write >= instead"),
        ("level > 4 && lines", "write and instead"),
        ("!lines", "write not instead"),
        ("randint(1, 2)", "pick, random"),
        ("RandInt(1, 2)", '"RandInt"'),
        ("piece == 'T'", 'write piece("T")'),
        ("XYZZY", '"XYZZY"'),
    ],
)
def test_a_faulty_condition_gets_its_advice(condition, advice):
    assert advice in message_for(condition)


def test_random_is_not_offered_where_it_cannot_be_used():
    (problem,) = problems_in('kind = "mode"\nlock.delay = "randint(1, 2)"')
    assert "random" not in problem.message


def test_an_unknown_variable_gets_the_whole_list():
    message = message_for("xyzzy")
    assert [name for name in IN_LOCK_TRIGGERS if f'"{name}"' not in message] == []


def test_a_condition_is_measured_as_typed_and_not_as_mirrored():
    condition = "+".join(["blocked(1,0)"] * 38)
    kicks = f'kicks.k.any = [{{ if = "{condition}", at = [0, 1] }}]\nkicks.m.mirror = "k"'
    rules = rules_from(f'extends = "modern"\nrotation.kicks = "m"\n{kicks}')
    (mirrored,) = pickle.loads(pickle.dumps(rules)).pieces[0].conditions
    assert [probe.x for probe in mirrored.probes] == [-1] * 38


def test_log_is_the_natural_logarithm_to_thirty_digits():
    assert Formula("log(2)").constant == Fraction("0.693147180559945309417232121458")


def test_log_costs_as_much_as_a_root():
    assert Formula("log(level)").cost == Formula("sqrt(level)").cost


@pytest.mark.parametrize("level", [0, -1])
def test_log_has_no_value_at_zero_or_below(level):
    with pytest.raises(FormulaError, match="logarithm"):
        Formula("log(level)").evaluate({"level": level})
