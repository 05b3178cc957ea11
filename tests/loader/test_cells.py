import pytest

from blockgame.authoring.export import export_game
from blockgame.authoring.lint import inspect
from blockgame.authoring.trials.work import work_problems
from blockgame.loader import catalog
from tests.helpers import problems_in, rules_from, write

DEEP = "\n".join(f'counters.c{number + 1}.value = "{"-" * 30}c{number}"' for number in range(3))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('goal.rank = ["filled"]', '"filled" has a value only in a place; put that part inside count(…)'),
        ('counters.a.value = "x"\ngoal.rank = ["a"]', '"a" has a value only in a place'),
        ('counters.a.per = "column"\ntriggers.t = { on = "lock", if = "a", end = "win" }', '"a" has a value only in a'),
        ('counters.a = { value = "x", show = "A" }', "show a counter such as count(a)"),
        ('cells.bomb = {}\nboard.clears = "full and bmob"', 'did you mean "bomb"?'),
        ('cells.bomb = {}\nboxes.b = { sizes = [[2, 2]], becomes = "bmob" }', 'no kind "bmob" is declared'),
        ('boxes.square.sizes = [[2, 2]]\ngoal.rank = ["found(sqare)"]', 'did you mean "square"?'),
        ("""goal.rank = ['piece("t")']""", 'there is no piece "t"; did you mean "T"?'),
        ('goal.rank = ["piece(T)"]', 'write it as piece("NAME")'),
        ('tints.t.where = "at(1, filled)"', "write it as at(dx, dy, F)"),
        ('cells.a.mark = "o"\ncells.b.mark = "o"', '"a" has the mark "o" too'),
        ('cells.a.mark = "#"', "has a meaning of its own in pictures"),
        ('cells.a.mark = "oo"', "a mark is one character"),
        ('cells.a.mark.R = "o"', "no [match] table"),
        ("counters.ice = {}\ncells.Ice = {}", "[counters] has this name too"),
        ("cells.empty = {}", "has a meaning of its own"),
        ("boxes.b.whole = true", "add sizes"),
        ('boxes.b = { sizes = [[2, 2]], of = "not b" }', "in a circle"),
        ('triggers.t = { on = "lock", remove = "matched" }', "known only in board.clears"),
        ('counters.a.value = "near(going)"\ntints.t.where = "a"', "known only in board.clears"),
        ('triggers.t = { on = "frame", if = "gone(1)", end = "win" }', 'known only to triggers on "lock" or "clear"'),
        ('counters.a.value = "level"\ntriggers.t = { on = "deal", paint.n = "a" }', 'cannot read "level"'),
        ('triggers.t = { on = "deal", garbage = 1 }', "can only paint its piece"),
        ('triggers.t = { on = "deal", paint.kind = "empty" }', "cannot take cells"),
        ('triggers.t = { on = "lock", stage_number = 1 }', "nothing to pick from"),
        ('gravity.frames_per_row = "count(filled)"', "cannot use"),
        ('pieces.T.kinds = ["plain"]', "has 4 cells"),
        ('garbage.pattern = "##########"', "would clear itself"),
        (f'counters.c0.value = "x"\n{DEEP}\ntints.t.where = "{"-" * 30}c3"', "nested deeper than the limit"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_is_found_on_its_line_with_what_to_write(line, message):
    text = f'extends = "modern"\n{line}'
    (problem,) = problems_in(text)
    assert message in problem.message
    assert problem.line == text.count("\n") + 1


def test_a_piece_in_curly_quotes_is_read():
    assert rules_from('extends = "modern"\ngoal.rank = ["piece(“T”)"]').goal.rank[0].pieces == {"T"}


def test_an_export_loads_to_the_same_rules():
    text = """
        extends = "blobs"
        buttons.labels = ["Go"]
        cells.crash = { mark = { R = "c", G = "b" }, n = 2.5, picture = "#./.#" }
        pieces.Odd.shape = "xc"
        board.start = "cb.R.."
        boxes.big = { sizes = [[2, 2]], or_larger = true, becomes = "crash", n = "w" }
        tints.t = { where = 'piece("Odd")', color = "gold" }
        stages.s = { board.clears = "matched and y", attack.cap = 3, garbage.pattern = "cb" }
        triggers.t = { on = "button_1", paint = { from = ["y", "x"], most = 2 }, stage = "s" }
    """
    loaded = inspect([str(write("mine.toml", text))])
    assert inspect([str(write("out.toml", export_game(loaded).text))]).rules == loaded.rules


def test_check_refuses_a_file_whose_first_piece_passes_the_budget():
    text = 'extends = "modern"\ntints.t.where = "y"\nboard.clears = "around(41, 41, x * y + n) == 7"'
    (problem,) = work_problems(inspect([str(write("mine.toml", text))]))
    assert problem.line == 3


def test_a_mark_does_not_reach_a_piece_that_was_drawn_underneath():
    assert rules_from('extends = "blobs"\ncells.bomb.mark = "b"').pieces[0].kinds == ()


@pytest.mark.parametrize("name", ["fighter", "stillness", "hoard", "sweep", "bakery"])
def test_a_copy_of_a_bundled_game_gets_no_warning(name):
    assert problems_in(catalog.bundled_files()[name].read_text(encoding="utf-8")) == []
