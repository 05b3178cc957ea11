from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from blockgame import Game
from blockgame.engine.board.board import Block, Board
from blockgame.engine.rules.formula import Formula, FormulaError
from blockgame.engine.rules.work import OverBudget
from blockgame.engine.steps.opening import Setup
from blockgame.engine.steps.scope import Scope
from tests.engine.places.plain import Plain
from tests.helpers import rules_from, sim

WIDTH, HEIGHT = 4, 6
RULES = f"""
board = {{ width = {WIDTH}, height = {HEIGHT}, hidden = 0 }}
match = {{}}
cells = {{ bomb = {{}}, rock.matches = false }}
pieces.Dot.shape = "#"
"""

blocks = st.builds(
    Block,
    piece=st.sampled_from([None, "Dot"]),
    frame=st.just(0),
    garbage=st.just(False),
    serial=st.just(0),
    mark=st.sampled_from("#RRrG"),
    kind=st.sampled_from(["plain", "plain", "bomb", "rock"]),
    n=st.sampled_from([0, 0, 1, -2, Fraction(5, 2)]),
    lock=st.sampled_from([0, 1]),
    size=st.just(0),
)
rows = st.lists(st.none() | blocks | blocks, min_size=WIDTH, max_size=WIDTH)
leaves = st.sampled_from(
    [
        "x",
        "y",
        "filled",
        "plain",
        "bomb",
        "rock",
        "color",
        "n",
        "full",
        "fresh",
        "level",
        'piece("Dot")',
        "0",
        "1",
        "2.5",
    ]
)
offsets = st.sampled_from(["0", "1", "-1", "2", "-3", "9", "-30", "-x", "n", "color"])
sides = st.sampled_from(["0", "1", "2", "3", "5", "color + 1"])


def larger(parts):
    def shaped(template, *strategies):
        return st.builds(template.format, *strategies)

    signs = st.sampled_from(["+", "-", "*", "/", "//", "%", "==", "<", ">=", "and", "or"])
    return st.one_of(
        shaped("({} {} {})", parts, signs, parts),
        shaped("{}({})", st.sampled_from(["near", "in_group", "count", "lowest", "abs", "floor", "-"]), parts),
        shaped("(not {})", parts),
        shaped("at({}, {}, {})", offsets, offsets, parts),
        shaped("around({}, {}, {})", sides, sides, parts),
        shaped("({} if {} else {})", parts, parts, parts),
        shaped("{}({}, {}, {})", st.sampled_from(["pick", "min", "max"]), parts, parts, parts),
        shaped("({} < {} <= {})", parts, parts, parts),
    )


@pytest.fixture(scope="module")
def rules():
    return rules_from(RULES)


@settings(max_examples=4 * settings.default.max_examples)
@given(st.lists(rows, max_size=HEIGHT), st.recursive(leaves, larger, max_leaves=6))
def test_bitboards_agree_with_one_place_at_a_time(rules, stack, text):
    try:
        formula = Formula(text)
    except FormulaError:  # it is constant, and has no value
        assume(False)
    board = Board(WIDTH, HEIGHT)
    board.put({(x, y): block for y, row in enumerate(stack) for x, block in enumerate(row) if block})
    game = Game(rules, setup=Setup(board))
    game.progress.placed = 1
    scope = Scope(game.state)
    places = scope.reader.places
    try:
        values = places.values_at(formula, places.layout.inside)
    except OverBudget:
        assume(False)
    expected = Plain(game, formula).values
    assert values == expected
    assert game.where(formula) == [place for place, value in expected.items() if value]


def value_of(formula, board, more=""):
    rules = rules_from(f'extends = "modern"\ncounters.it.value = "{formula}"\n{more}')
    return sim(rules, board=board)["counters"]["it"]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("count(filled and at(0, -1, not filled))", 2),
        ("count(filled and at(-1, 0, x < 0))", 2),
        ("lowest(filled and x == 5)", 40),
        ("count(filled and 1 / n)", 0),
        ("count(x == 0 and y == 0 and around(2, 2, filled) == 3)", 1),
        ("count(in_group(1))", 9),
    ],
)
def test_what_a_formula_sees(formula, value):
    assert value_of(formula, ["#.........", "##........"]) == value


def test_a_counter_hides_a_name_of_a_place():
    assert value_of("count(filled * x)", ["##........"], "counters.x.start = 7") == 14


def test_a_chain_of_names_is_worked_out_once_for_each():
    doubling = "\n".join(f'counters.c{number + 1}.value = "c{number} + c{number}"' for number in range(40))
    assert value_of("count(c40)", ["#........."], f'counters.c0.value = "filled"\n{doubling}') == 2**40
