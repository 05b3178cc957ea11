from blockgame import Game
from blockgame.solver.search import perfect_clear_solver, solve
from tests.helpers import rules_from

ONE_O = """
extends = "modern"
randomizer = { kind = "sequence", order = ["O"], repeat = false }
cells.bomb.mark = "o"
"""


def solved(text):
    return solve(Game(rules_from(ONE_O + text)), seconds=60)


def test_a_blast_empties_rows_that_no_piece_could_fill():
    solver = solved("""
goal.perfect_clears = 1
board.start = "#........./#........./####o###.."
board.clears = "(full and bomb) or around(19, 9, going and bomb)"
""")
    assert solver.solvable


def test_a_piece_is_turned_for_the_sake_of_its_bomb():
    solver = solved("""
triggers.arm = { on = "deal", paint = { where = "x == 0 and y == 0", kind = "bomb" } }
triggers.done = { on = "lock", if = "count(bomb and x == 9 and y == 1)", end = "win" }
""")
    assert solver.solvable


def test_a_puzzle_without_a_solution_is_still_proved_so():
    assert solved("goal.lines = 1").solvable is False


def test_nothing_is_proved_where_a_button_might_win():
    solver = solved('triggers.done = { on = "button_1", end = "win" }')
    assert solver.is_done
    assert solver.solvable is None


def test_nothing_is_proved_where_what_clears_depends_on_time():
    solver = solved('goal.lines = 1\nboard = { start = "########..", clears = "full and seconds > 1" }')
    assert solver.is_done
    assert solver.solvable is None


def test_a_perfect_clear_is_sought_with_the_triggers_that_edit():
    text = 'board.start = "o........./########.."\ntriggers.tidy = { on = "land", remove = "y > 0" }'
    solver = perfect_clear_solver(Game(rules_from(ONE_O + text)))
    solver.work(60)
    assert solver.solvable
