"""What people type from habit is named, with what to write instead."""

import pytest

from tests.helpers import DOT, problems_in, rules_from


def message_for(line):
    (problem,) = problems_in(f"{line}{DOT}")
    return problem.message


@pytest.mark.parametrize(
    ("line", "typed", "meant"),
    [
        ("board.width ＝ 12", "＝", "="),
        ("spawn.offset = [0，1]", "，", ","),
        ("spawn.offset = [0、1]", "、", ","),
        ("spawn.offset = ［0, 1］", "［", "["),
        ("spawn.offset = [0, −1]", "−", "-"),
        ("board.width： 12", "：", "="),
        ("【board】", "【", "["),
        ("[board】", "】", "]"),
        ("board。width = 12", "。", "."),
        ("board.width = １２", "１", "1"),
        ("board.width = 12 ＃ wide", "＃", "#"),
        ("timing.fps = 59．94", "．", "."),
        ('timing.fps = "59。94"', "。", "."),
        ('scoring.clear = "100 * （lines + 1）"', "（", "("),
        ('scoring.clear = "100 × lines"', "×", "*"),
        ('scoring.clear = "max(1，lines)"', "，", ","),
        ('lock.delay = { 1 = "60 ÷ level" }', "÷", "/"),
        ('theme.accent = "＃ff0000"', "＃", "#"),
        ('rotation.turns = "cw，ccw"', "，", ","),
        ('kicks.k."0＞1" = []', "＞", ">"),
    ],
)
def test_a_lookalike_is_named_with_the_character_to_type(line, typed, meant):
    message = message_for(line)
    assert f'"{typed}"' in message
    assert f'type "{meant}"' in message


@pytest.mark.parametrize("line", ["name = 「方块」", 'name = "方块”', "name = ＂a＂"])
def test_other_quotes(line):
    assert "straight quotes" in message_for(line)


@pytest.mark.parametrize("quote", ['"', ""])
@pytest.mark.parametrize(
    ("key", "value", "named", "advice"),
    [
        ("lock.delay", "500ms", '"ms"', "30 if the key counts frames"),
        ("lock.delay", "0.5s", '"s"', "30 if the key counts frames"),
        ("lock.delay", "30 frames", '"frames"', "30 if the key counts frames"),
        ("lock.delay", "0.5秒", '"秒"', "30 if the key counts frames"),
        ("goal.seconds", "2 min", '"min"', "120 if seconds"),
        ("goal.seconds", "1m30s", "minutes and seconds", "90 if seconds"),
        ("lock.delay", "1/2s", '"s"', "30 if the key counts frames"),
        ("goal.seconds", "2:00", '":"', "120 if seconds"),
        ("goal.seconds", "02:00", '":"', "120 if seconds"),
        ("scoring.back_to_back", "50%", '"%"', "write 0.5"),
        ("gravity.rows_per_frame", "20G", '"G"', "alone, 20"),
        ("goal.score", "10k", '"k"', "write 10000"),
        ("goal.score", "10,000", "comma", "write 10000"),
        ("goal.score", "10 000", "space", "write 10000"),
        ("goal.score", "1'000'000", "separator", "write 1000000"),
        ("goal.score", "1.000.000", "separator", "write 1000000"),
        ("scoring.clear", "1,000 * lines", "comma", "write 1000"),
    ],
)
def test_a_unit_or_separator_is_named_with_what_to_write(key, value, quote, named, advice):
    message = message_for(f"{key} = {quote}{value}{quote}")
    assert named in message
    assert advice in message


@pytest.mark.parametrize(
    ("formula", "advice"), [("min(10,000, lines)", "write 10000"), ("50% + lines", "0.5"), ("2lines", "2 * lines")]
)
def test_a_formula_that_does_not_say_what_was_meant(formula, advice):
    assert advice in message_for(f'scoring.clear = "{formula}"')


@pytest.mark.parametrize("formula", ["min(10,500)", "100 % level", "7%level"])
def test_real_arithmetic_is_left_alone(formula):
    assert rules_from(f'scoring.clear = "{formula}"{DOT}')
