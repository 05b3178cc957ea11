import re
from pathlib import Path

import pytest

import blockgame
from blockgame.authoring.lint import inspect
from tests.helpers import DOT, problems_in, write

BROKEN = sorted((Path(__file__).parent / "broken").glob("*.toml"))


@pytest.mark.parametrize("path", BROKEN, ids=lambda path: path.stem)
def test_each_marked_line_gets_its_one_problem(path):
    """`# error 7: text` expects an error at column 7 of that line whose message has the text."""
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marks = [(n, m) for n, line in lines if (m := re.search(r"# (error|warning) (\d+): (.+)", line))]
    problems = inspect([str(path)]).problems
    assert [problem.line for problem in problems] == [line for line, _ in marks]
    for problem, (_, mark) in zip(problems, marks, strict=True):
        severity, column, text = mark.groups()
        assert problem.severity == severity
        assert problem.column == int(column)
        assert text in problem.summary


def test_how_a_problem_is_printed():
    (problem,) = problems_in(f"[board]\n  widht = 12{DOT}")
    assert str(problem).splitlines() == [
        'mine.toml:2:3: error: board.widht: unknown key; did you mean "width"?',
        "    2 |   widht = 12",
        "      |   ^",
    ]


def test_a_problem_points_into_the_parent_or_the_setting_that_it_came_from():
    write("parent.toml", f"\n\nlock.reset = 'never'{DOT}")
    loaded = inspect([str(write("child.toml", 'extends = "parent.toml"'))], ["board.width=0"])
    assert [problem.file for problem in loaded.problems] == ["parent.toml", "--set"]
    assert [problem.key for problem in loaded.problems] == ["lock.reset", "board.width"]


def test_a_narrow_board_is_one_problem_at_the_first_piece_that_it_stops():
    (problem,) = inspect(["modern"], ["board.width=2"]).problems
    assert Path(problem.file).name == "srs.toml"
    assert problem.key == "pieces.I.shape"
    assert "nor can T, S, Z, J, L" in problem.message


@pytest.mark.parametrize(
    "mistake", ['extend = "modern"\npieces.T.weight = 2', '[peices.T]\nshape = "#"', '[pieces.T]\nshpae = "#"']
)
def test_a_typo_causes_no_further_problems(mistake):
    (problem,) = problems_in(mistake)
    assert "did you mean" in problem.message


@pytest.mark.parametrize(("name", "cause"), [("nope.toml", "no such file"), ("modren", '"modern"'), ("a/b", ".toml")])
def test_a_missing_ruleset(name, cause):
    with pytest.raises(blockgame.RulesetError, match=f"^{name}: error: .*{cause}"):
        blockgame.load(name)


def test_a_circle_of_files():
    write("other.toml", 'extends = "mine.toml"')
    (problem,) = problems_in('extends = "other.toml"')
    assert "mine.toml → other.toml → mine.toml" in problem.message


def test_allow_silences_a_warning_in_its_own_file_only():
    drifting = 'pieces.{}.shape = "#../.../..."'
    write("parent.toml", 'allow = "drift"\n' + drifting.format("A"))
    (problem,) = problems_in('extends = "parent.toml"\nallow = "identical"\n' + drifting.format("B"))
    assert problem.key == "pieces.B.shape"
    assert problem.warning == "drift"


def test_a_fault_deep_in_a_long_curve_is_found():
    (problem,) = problems_in(f'levels.max = 9999\ngravity.frames_per_row = "abs(1 / (level - 7000))"{DOT}')
    assert "level 7000" in problem.message


def test_a_costly_curve_is_sampled_and_its_fault_traced_to_the_first_level():
    formula = "7000 - level" + "+0" * 200
    (problem,) = problems_in(f'levels.max = 9999\ngravity.frames_per_row = "{formula}"{DOT}')
    assert "level 7001" in problem.message


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("#" * 2**20 + "\n", "1 MiB"),
        ("a = " + "[" * 10_000 + "]" * 10_000, "32"),
        ("a = " + "[" * 40 + "]" * 40, "32"),
        ("[" + "a." * 100_000 + "a]", "32"),
        ("board.width = " + "9" * 5000, "10^15"),
        ("board.width = 0x" + "f" * 5000, "100"),
        ("timing.fps = 1e999999999", "1000"),
        ("board.height = 201", "200"),
        ("board.hidden = 41", "40"),
        ("levels.max = 10000", "9999"),
        ('lock.delay = "9**9**9"', "10^15"),
        (f'lock.delay = "{"1+" * 250}1"', "500"),
        ("pieces.Dot2 = { shape = '##', weight = 101 }", "100"),
        (f"pieces.A.shape = '{'#' * 17}'", "16×16"),
        ("pieces.A.cells = [[0, 0], [16, 0]]", "16×16"),
        (f"pieces.A.states = {['#'] * 17}", "16"),
        ("".join(f"pieces.P{number}.shape = '#'\n" for number in range(500)), "500"),
        (f"kicks.k.any = {[[0, 0]] * 65}", "64"),
        ("kicks.k.any = [[33, 0]]", "32"),
    ],
    ids=lambda value: value[:24],
)
def test_a_limit_is_named(text, limit):
    dot = "pieces.Dot.shape = '#'\n"
    (problem,) = problems_in(dot + text)
    assert limit in problem.message


def test_a_lattice_of_extends_stops_at_the_limit():
    for depth in range(40):
        write(f"{depth}.toml", f'extends = ["{depth + 1}.toml", "{depth + 1}.toml"]')
    write("40.toml", DOT)
    (problem,) = inspect(["0.toml"]).problems
    assert "limit of 64" in problem.message


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("timing.entry_delay=41 - 2*level - row", "row 39"),
        ("scoring.multiplier=1/(level-5)**2", "level 5"),
        ("lock.delay=min(5, 10**(17-abs(level-9)))", "10^15"),
        ("board.width=snan", "expected a number"),
        ("scoring.clear=0x" + "f" * 5000, "10^15"),
        ("pieces.T.kicks=''", "no kick table"),
        ("name=\udcff", "UTF-8"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_faulty_setting(setting, cause):
    (problem,) = inspect(["modern"], [setting]).problems
    assert cause in problem.message
