import pytest

from blockgame import Game
from blockgame.authoring.describe import as_json, as_text
from blockgame.authoring.lint import inspect
from blockgame.loader.write import write_rules
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled, problems_in, rules_from, sim

JUMPER = """
    gravity.rows_per_frame = 0
    pieces.A = {{ shape = "{shape}", kicks = "k" }}
    kicks.k.any = [{{ if = "{condition}", at = [0, 3] }}, [0, 0]]
"""


def jumper(condition, shape="#"):
    return rules_from(JUMPER.format(condition=condition, shape=shape))


@pytest.mark.parametrize(
    ("condition", "steps", "row"),
    [
        ("blocked(0, -1)", ["cw"], 3),
        ("blocked(0, -1)", ["cw", "cw"], 3),
        ("blocked(1, 0)", ["cw"], 0),
        ("filled(-1, 0)", ["cw"], 3),
        ("filled(2, 0)", ["cw"], 3),
        ("filled(1, 0)", ["cw"], 0),
        ("climbs < 2", ["cw 3"], 6),
        ("left", ["cw"], 0),
        ("left", ["press left", "cw"], 3),
        ("left", ["press left", "release left", "cw"], 0),
        ("down", ["press soft_drop", "cw"], 3),
        ("0 - 1", ["cw"], 3),
        ("1 / climbs", ["cw"], 0),
    ],
)
def test_a_group_is_tried_only_if_its_condition_holds(condition, steps, row):
    assert sim(jumper(condition), *steps, board=["@.#......."])["cells"] == [(0, row)]


def test_filled_counts_in_halves_from_a_pivot_between_cells():
    board = ["..#.......", "@@........", "@@........"]
    assert min(sim(jumper("filled(1.5, 1.5)", "##/##"), "cw", board=board)["cells"]) == (0, 3)
    assert min(sim(jumper("filled(1.5, 0.5)", "##/##"), "cw", board=board)["cells"]) == (0, 0)


def test_falling_lower_does_not_give_a_climb_back_nor_does_a_reload():
    game = Game(jumper("not climbs"))
    for action in ["down"] * 5 + ["cw"] + ["down"] * 5:
        game.do(action)
    game = game.reloaded(jumper("climbs == 0"))
    before = game.active.cells
    game.do("cw")
    assert game.active.cells == before


def test_a_mirror_turns_over_offsets_turns_states_and_conditions():
    rules = rules_from("""
        pieces.A = { shape = "#../###", kicks = "b" }
        kicks.a = { "0>1" = [{ if = "left and filled(-1, 2)", at = [1, 2] }], cw = [2, 0], center_column = true }
        kicks.b = { mirror = "a", "2>1" = [3, 0], base = "c" }
        kicks.c.any = [4, 0]
    """)
    turns = rules.pieces[0].transitions
    assert turns[0]["ccw"].kicks == ((-1, 2),)
    assert turns[0]["ccw"].conditions[0].formula.text == "right and filled(1, 2)"
    assert turns[1]["ccw"].kicks == ((-2, 0),)
    assert turns[2]["ccw"].kicks == ((3, 0),)
    assert turns[0]["cw"].kicks == ((4, 0),)
    assert turns[0]["cw"].center_column is True
    assert rules_from(write_rules(rules)) == rules


def test_a_used_list_takes_the_place_of_its_name():
    rules = rules_from("""
        pieces.A = { shape = "#", kicks = "b" }
        kicks.a.any = [[1, 0], [2, 0]]
        kicks.b.cw = [[0, 0], { use = "a" }, [3, 0]]
    """)
    assert rules.pieces[0].transitions[0]["cw"].kicks == ((0, 0), (1, 0), (2, 0), (3, 0))


def test_records_tell_conditions_apart_but_not_their_spacing():
    assert fingerprint(jumper("climbs < 2"), 1) == fingerprint(jumper("climbs<2"), 1)
    assert fingerprint(jumper("climbs < 2"), 1) != fingerprint(jumper("climbs < 3"), 1)


def test_show_gives_conditions_and_mirrors():
    loaded = inspect(["aqua"])
    tables = as_json(loaded)["kicks"]
    assert tables["aqua-j"]["mirror"] == "aqua-l"
    assert tables["aqua-o"]["half"][0] == {"if": "blocked(0, 1)", "at": ((0, -1), (0, -3), (0, 3))}
    assert "  half if blocked(0, 1)" in map(str, as_text(loaded, 80))


def test_only_pieces_that_ask_count_their_climbs():
    assert [piece.name for piece in bundled("ars-ti").pieces if piece.counts_climbs] == ["I", "T"]


FULL_GROUP = f'{{ if = "left", at = {[[x - 32, 0] for x in range(64)]} }}'


@pytest.mark.parametrize(
    ("line", "key", "words"),
    [
        ('any = [{ if = "clims", at = [0, 1] }]', "any[0].if", '"climbs"'),
        ('any = [{ if = "level", at = [0, 1] }]', "any[0].if", "cannot use"),
        ('any = [{ if = "left &&", at = [0, 1] }]', "any[0].if", "write and"),
        ('any = [{ if = "blocked(climbs, 0)", at = [0, 1] }]', "any[0].if", "fixed numbers"),
        ('any = [{ if = "blocked(0.5, 0.5)", at = [0, 1] }]', "any[0].if", "whole numbers"),
        ('any = [{ if = "blocked(33, 0)", at = [0, 1] }]', "any[0].if", "limit of 32"),
        ('any = [{ if = "filled(0.5, 1)", at = [0, 1] }]', "any[0].if", "two halves"),
        ('any = [{ if = "left", at = [[0, 1], [0, 33]] }]', "any[0].at[1]", "32"),
        ('any = [{ if = "left", at = [] }]', "any[0].at", "no offsets"),
        ('any = [{ if = "left" }]', "any[0]", "at ="),
        ('any = [{ iff = "left", at = [0, 1] }]', "any[0].iff", '"if"'),
        (f"any = [{', '.join([FULL_GROUP] * 5)}]", "any", "limit of 256"),
        ('any = [[0, 1], { if = "left", at = [[0, 1]] }]', "any[1].at[0]", "never wins"),
        ('mirror = "k"', "mirror", "circle: k → k"),
        ('mirror = "nope"', "mirror", "no kick table"),
        ('any = [{ use = "k" }]', "any[0].use", "circle"),
        ('any = [{ use = "auto" }]', "any[0].use", "no list under `any`"),
    ],
    ids=lambda value: value[:50],
)
def test_a_mistake_is_reported_where_it_is(line, key, words):
    (problem,) = problems_in(f'pieces.A = {{ shape = "#", kicks = "k" }}\n[kicks.k]\n{line}')
    assert problem.line == 3
    assert problem.key == f"kicks.k.{key}"
    assert words in problem.message


def test_filled_must_suit_the_pivot():
    (problem,) = problems_in(JUMPER.format(condition="filled(1, 1)", shape="##/##"))
    assert "takes halves" in problem.message


def test_tables_that_fork_at_every_step_are_stopped():
    forks = "".join(f'kicks.k{n} = {{ base = "k{n + 1}", mirror = "k{n + 1}" }}\n' for n in range(40))
    problems = problems_in(f'pieces.A = {{ shape = "#", kicks = "k0" }}\n{forks}kicks.k40.any = [0, 0]')
    assert "limit of 64" in problems[0].message
