from fractions import Fraction

import pytest

from blockgame.engine.rules.curve import Points
from blockgame.engine.rules.formula import Formula, FormulaError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1 * 3", Fraction(3, 10)),
        ("ceil(0.1 * 30)", 3),
        ("1/3 + level", Fraction(16, 3)),
        ("-7 // 2 + 7 % 4", -1),
        ("--level", 5),
        ("2 ** -2", Fraction(1, 4)),
        ("8 ** (1/3)", 2),
        ("sqrt(2.25)", Fraction(3, 2)),
        ("1 if 3 < level <= 5 else 2", 1),
        ("(level == 4) + (level != 4) * 10", 10),
        ("MAX(1, Level, 2) - min(abs(-3), 9) + floor(1_000.5)", 1002),
        ("1e-999999999", 0),
        ("7 and level", 1),
        ("0 or level", 1),
        ("not level", 0),
        ("level > 9 and 1 / (level - 5)", 0),
        ("pick(level - 4, 10, 20, 30)", 20),
        ("pick(-level, 10, 20, 30)", 10),
        ("pick(level, 10, 20, 30)", 30),
        ("pick(level / 9, 10, 1 / (level - 5))", 10),
    ],
)
def test_arithmetic_is_exact(text, value):
    assert Formula(text).evaluate({"level": 5}) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9", "limit"),
        ("1e999999999", "limit"),
        ("10**15 * 10 / 100", "limit"),
        ("1+" * 250 + "1", "500 characters"),
        ("2 ^ 3", "not a power"),
        ("1 / 0", "zero"),
        ("0 ** -1", "zero"),
        ("sqrt(-1)", "negative"),
        ("len('a')", "no function"),
        ("min(1)", "two or more"),
        ("pick(1)", "values to pick from"),
        ("random(6)", "two numbers"),
        ("level.real", "not allowed"),
        ("[1][0]", "not allowed"),
        ("2 +", "not arithmetic"),
    ],
)
def test_what_is_refused(text, cause):
    with pytest.raises(FormulaError, match=cause):
        Formula(text)


def test_points_go_on_by_their_last_step():
    assert [Points.of(0, 100, 300).value(lines, {}) for lines in range(5)] == [0, 100, 300, 500, 700]
