"""The budget of work for loading. Work is counted, so nothing here is timed."""

import pytest

from blockgame.authoring.lint import inspect
from blockgame.config import budget
from blockgame.loader import catalog
from blockgame.loader.layers import MAX_FILES
from blockgame.loader.write import write_rules
from blockgame.storage.replay_layout import MAX_RELOADS, all_rules_from
from tests.helpers import bundled, problems_in, write

MODERN = 'extends = "modern"\n'
POWERS = "**.9" * 120
OFFSETS = str([[x, y] for x in range(8) for y in range(8)])
CONDITION = "+".join(f"blocked({x}, 1)" for x in range(30))
THE_LIMIT = "limit of 1,000,000 units"


def lines(count, template):
    return "".join(template.replace("#N", str(number)) + "\n" for number in range(count))


TOO_COSTLY = {
    "constants": MODERN + lines(2000, f'counters.c#N.value = "2{POWERS}"'),
    "failing constants": MODERN + lines(2000, f'counters.c#N.value = "2{POWERS}/0"'),
    "offsets": MODERN + lines(1800, f"kicks.k#N.any = {OFFSETS}"),
    "stages": MODERN + lines(64, f'stages.s#N.lock.delay = "level{POWERS}"'),
    "conditions": MODERN + lines(1000, f'kicks.k#N.any = [{{ if = "{CONDITION}", at = [0, 1] }}]'),
    "pieces times conditions": 'rotation.kicks = "k"\n'
    + "kicks.k.any = ["
    + lines(20, f'{{ if = "{CONDITION}", at = [#N, 1] }},')
    + "]\n"
    + lines(500, f"pieces.p#N.states = {['#'] * 16}"),
    "inner formulas": MODERN + lines(700, f'counters.c#N.value = "{"count(" * 70}x{")" * 70}"'),
    "advice": MODERN + lines(12_000, 'kicks.k#N.base = "z#N"'),
}


@pytest.mark.parametrize("kind", TOO_COSTLY)
def test_a_costly_file_is_refused_with_a_place_and_the_limit(kind):
    (refusal,) = [problem for problem in problems_in(TOO_COSTLY[kind]) if THE_LIMIT in problem.message]
    assert refusal.file == "mine.toml"
    assert refusal.line > 0


def test_a_costly_curve_loads_and_is_tried_at_intervals():
    text = MODERN + "levels.max = 255\ngravity.frames_per_row = 60\n"
    text += lines(4, f'stages.s#N.lock.delay = "level{POWERS}"')
    assert inspect([str(write("mine.toml", text))]).errors == []


def test_a_fault_between_two_tried_levels_is_traced_to_where_it_begins():
    text = MODERN + 'levels.max = 9999\ngravity.frames_per_row = "(5000 - level) * 2 ** 0.5"'
    assert "at level 5001," in problems_in(text)[0].message


def test_the_files_of_a_stack_share_one_budget():
    names = [str(write(f"f{number}.toml", lines(100, f"kicks.k#N.any = {OFFSETS}"))) for number in range(60)]
    (error,) = inspect(names).errors
    assert THE_LIMIT in error.message


def test_a_cached_file_costs_what_it_did_the_first_time():
    name = str(write("mine.toml", MODERN + 'lock.delay = "level + 12345"'))
    assert inspect([name]).stack.budget.spent == inspect([name]).stack.budget.spent


@pytest.mark.parametrize("game", ["modern", "nes", "modern birs"])
def test_a_replay_has_room_for_every_reload_of_a_game(game):
    played = [bundled(f"{game} lock.climbs={climbs}") for climbs in range(MAX_RELOADS + 1)]
    assert all_rules_from(map(write_rules, played)) == played


def test_a_very_long_dotted_key_is_refused_before_it_is_parsed():
    (problem,) = problems_in("name = 'a'\n[" + "a." * 900 + "a]")
    assert problem.line == 2


def test_a_picture_is_not_taken_for_a_dotted_key():
    assert problems_in(f'{MODERN}board.width = 100\nboard.start = """\n{"I." * 49}I\n"""') == []


def test_bundled_rulesets_are_far_from_the_limit():
    assert [name for name in catalog.bundled_files() if inspect([name]).stack.budget.spent > budget.LIMIT // 8] == []


def test_many_pieces_and_full_pictures_load_on_the_largest_board():
    picture = "/".join(["#" * 99 + "."] * 190)
    text = f'board = {{ width = 100, height = 200, hidden = 40, start = "{picture}" }}\n'
    text += lines(8, f'stages.s#N.board.start = "{picture}"') + lines(500, 'pieces.p#N.shape = "##./.##/.#."')
    assert inspect([str(write("mine.toml", text))]).errors == []


def test_warnings_that_cost_too_much_do_not_stop_a_game():
    problems = problems_in(MODERN + lines(200, f"kicks.k#N.any = {[[0, 0]] * 64}"))
    assert {problem.severity for problem in problems} == {"warning"}


def test_files_that_are_not_found_count_towards_the_limit_of_files():
    missing = [f"none{number}" for number in range(60)]
    names = [str(write(f"f{number}.toml", f"extends = {missing}")) for number in range(30)]
    assert len(inspect(names).errors) <= MAX_FILES + len(names)
