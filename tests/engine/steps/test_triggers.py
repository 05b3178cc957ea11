import dataclasses
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from blockgame import Game
from blockgame.authoring import scenario
from blockgame.engine.rules import variables
from blockgame.engine.rules.declare import Named, key
from blockgame.engine.rules.formula import Formula
from blockgame.engine.rules.trigger_tables import Trigger
from blockgame.engine.state.endings import Ending
from blockgame.engine.state.randomizer import Queue
from blockgame.engine.steps import scope
from blockgame.solver.bounds import NoBound, bound_for
from tests.helpers import bundled, rules_from, sim, tick

TWO_SINGLES = {"board": ["#.........", "###....###", "###....###"], "queue": ["I", "I", "O", "O"]}


def zen(text):
    return rules_from(f'extends = ["modern", "zen"]\n{text}')


def noted(formula, *steps, on="lock", **fields):
    rules = zen(f'counters.note = {{}}\ntriggers.t = {{ on = "{on}", set.note = "{formula}" }}')
    return sim(rules, *steps, **fields)["counters"]["note"]


def test_every_variable_has_a_value_and_a_meaning():
    assert {*scope._OF_GAME, *scope._OF_LOCK, variables.RANDOM, variables.GONE} == set(variables.IN_LOCK_TRIGGERS)


@pytest.mark.parametrize(("on", "count"), [("start", 1), ("spawn", 4), ("lock", 3), ("clear", 2), ("frame", 5)])
def test_how_often_each_event_comes(on, count):
    assert noted("note + 1", "place 3", "hold", "wait 5", on=on, **TWO_SINGLES) == count


@pytest.mark.parametrize(
    ("variable", "value"),
    [("points", 150), ("base_points", 100), ("combo", 1), ("total_lines", 2), ("stack", 1), ("piece_frames", 30)],
)
def test_what_a_lock_sees(variable, value):
    assert noted(variable, "wait 7", "place", "wait 30", "place", **TWO_SINGLES) == value


@pytest.mark.parametrize(("steps", "faults"), [([], 0), (["left"], 0), (["left", "right"], 1), (["cw 3"], 1)])
def test_a_lock_knows_its_finesse(steps, faults):
    assert noted("faults", *steps, "hard_drop", piece="T") == faults


def test_one_set_is_simultaneous_and_later_triggers_see_it():
    rules = zen("""
        counters = { a.start = 1, b.start = 2, seen = {} }
        triggers.swap = { on = "start", set = { a = "b", b = "a" } }
        triggers.look = { on = "start", set.seen = "10 * a + b" }
    """)
    assert sim(rules)["counters"] == {"a": 2, "b": 1, "seen": 21}


def test_garbage_sees_what_its_trigger_set():
    rules = zen('counters.n = {}\ntriggers.t = { on = "start", set.n = "3", garbage = "n" }')
    assert sim(rules)["risen"] == 3


@pytest.mark.parametrize("key", ["if", "every", "garbage", "set.score"])
def test_a_formula_without_a_value_skips_the_whole_trigger(key):
    rules = zen(f'counters.n = {{}}\ntriggers.t = {{ on = "start", set.n = 1, say = "x", {key} = "1 / placed" }}')
    outcome = sim(rules)
    assert outcome["counters"] == {"n": 0}
    assert outcome["said"] == []


def test_counters_go_by_any_letter_case_and_hide_variables():
    rules = zen('counters.Level.start = -0.5\ntriggers.t = { on = "start", set.LEVEL = "level * 3" }')
    game = Game(rules)
    assert game.counters == {"Level": Fraction(-3, 2)}
    assert game.level == 1


def test_a_long_chain_of_long_values_is_worked_out_once_each():
    chain = [f'counters.c{n}.value = "{"(" * 60}c{n - 1}{" + 0)" * 60} + c{n - 1} * 0 + 1"' for n in range(1, 64)]
    rules = zen("\n".join([*reversed(chain), "counters.c0 = {}"]))
    assert Game(rules).counters["c63"] == 63


def test_random_covers_both_ends_and_leaves_the_deal_alone():
    rules = zen('counters.die = {}\ntriggers.t = { on = "start", set.die = "random(1, 3)" }')
    assert {Game(rules, seed).counters["die"] for seed in range(40)} == {1, 2, 3}
    assert Game(rules, 5).previews == Game(bundled("modern"), 5).previews


def test_a_level_set_between_locks_can_reach_the_goal():
    game = Game(
        rules_from('extends = "modern"\ngoal.level = 3\ntriggers.t = { on = "frame", set.level = "level + 1" }')
    )
    tick(game, 5)
    assert game.won
    assert game.frame == 2


def test_the_trigger_that_ends_a_game_says_why():
    game = Game(zen('triggers.t = { on = "spawn", say = "No", end = "lose" }'))
    assert game.ending is Ending.RULE
    assert game.why_it_ended == "No"


@pytest.mark.parametrize(("goal", "ending"), [(3, Ending.TIME_UP), (2, Ending.GOAL), (1, Ending.GOAL)])
def test_a_time_limit_beside_a_time_goal(goal, ending):
    game = Game(bundled(f"modern goal.seconds={goal} top_out.seconds=2"))
    tick(game, 200)
    assert game.ending is ending


def test_garbage_lifts_a_piece_only_as_far_as_it_must():
    rules = zen('garbage.pattern = "#########."\ntriggers.t = { on = "frame", garbage = 3 }')
    assert min(sim(rules, "wait", piece="O", board=["@@........"] * 2 + ["." * 10])["cells"]) == (0, 3)


def test_a_piece_lifted_into_the_ceiling_loses():
    rules = zen('board.hidden = 2\ngarbage.pattern = "#########."\ntriggers.t = { on = "frame", garbage = 21 }')
    assert sim(rules, "wait")["over"] is True


def test_garbage_waits_for_the_end_of_a_chain():
    rules = zen('timing.round_delay = 5\ntriggers.t = { on = "frame", if = "frames == 2", garbage = 1 }')
    assert sim(rules, "hard_drop", "wait 4", **TWO_SINGLES)["risen"] == 0
    assert sim(rules, "hard_drop", "wait 5", **TWO_SINGLES)["risen"] == 1


@pytest.mark.parametrize("width", [2, 10])
def test_scattered_rows_are_neither_full_nor_empty(width):
    rows = sim(f"modern tiny without=pieces.I3 board.width={width} garbage.holes=scatter garbage.start=15")["board"]
    assert [set(row) for row in rows] == [{"#", "."}] * 15


def test_starting_garbage_is_not_refilled():
    rules = bundled("modern zen garbage.start=2 garbage.pattern=###....###")
    assert sim(rules, "place", piece="I")["board"] == ["###....###"]


STAGES = """
    [stages.fast]
    gravity.frames_per_row = 1
    lock.delay = 5
    [stages.drill]
    board.start = "##.."
    randomizer.kind = "uniform"
    [stages.bare]
    board.start = ""
    [triggers]
    a = { on = "lock", if = "placed == 1", stage = "fast" }
    b = { on = "lock", if = "placed == 2", stage = "drill" }
    c = { on = "lock", if = "placed == 3", stage = "bare" }
"""


def test_one_stage_is_in_force_at_a_time():
    game = Game(zen(STAGES))
    game.do("place")
    assert game.speed.lock_frames == 5
    game.do("place")
    assert game.speed.lock_frames == 30
    assert scenario.board_rows(game.board) == ["##........"]
    game.do("place")
    assert game.board.rows == []


def test_a_stages_deal_does_not_depend_on_who_looked_at_the_previews():
    watched = Game(zen(STAGES))
    unwatched = Game(zen(STAGES))
    for _ in range(2):
        assert watched.previews
        watched.do("place")
        unwatched.do("place")
    assert watched.previews == unwatched.previews


def test_a_reload_keeps_the_counters_and_the_stage_that_still_exist():
    game = Game(zen('counters = { a = {}, b = {} }\ntriggers.t = { on = "start", set.a = 5, stage = "s" }\n[stages.s]'))
    assert game.reloaded(zen("counters = { a.start = 9, c.start = 2 }")).counters == {"a": 5, "c": 2}
    assert game.reloaded(zen("[stages.s]")).state.stage == "s"
    assert game.reloaded(zen("")).state.stage is None


def test_a_pool_deals_evenly_and_with_shorter_droughts_than_a_history():
    def deal(kind):
        rules = bundled(f"death randomizer.kind={kind}")
        return [piece.name for piece in Queue.seeded(1).peek(rules, 35_000)]

    def long_droughts(names):
        places = [index for index, name in enumerate(names) if name == "I"]
        return sum(after - before > 14 for before, after in pairwise(places))

    assert list(Counter(deal("pool")).values()) == pytest.approx([5000] * 7, rel=0.02)
    assert long_droughts(deal("pool")) < long_droughts(deal("history")) / 10


def test_a_trace_says_which_trigger_fired_and_why():
    rules = zen('counters.n = {}\ntriggers.one = { on = "clear", if = "lines == 1", set.n = "n + 1", say = "Hi" }')
    outcome = scenario.play(rules, scenario.read_scenario(TWO_SINGLES | {"do": ["place"]}), trace=True)
    assert outcome["trace"][0]["text"] == 'frame 0, clear: one, as lines == 1 (lines = 1): n = 1; say = "Hi"'


def test_a_new_action_needs_only_its_declaration():
    declared = ("flood", Formula | None, key(None, "A later action.", acts=True))
    later = dataclasses.make_dataclass("Later", [declared], bases=(Trigger,), frozen=True)
    trigger = later(on=("lock",), flood=Formula(2))
    assert (trigger.needs_amounts, trigger.amounts) == (True, {"flood": Formula(2)})
    assert trigger.board_actions == {"flood"}
    rules = dataclasses.replace(bundled("modern goal.lines=1"), triggers=Named(later=trigger))
    assert isinstance(bound_for(Game(rules)), NoBound)
    harmless = Named(later=Trigger(on=("lock",), send=Formula(2)))
    assert not isinstance(bound_for(Game(dataclasses.replace(rules, triggers=harmless))), NoBound)
