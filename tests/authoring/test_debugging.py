"""Why did nothing happen? The trace of what did not fire, and the warnings about logic."""

import json
import random

import pytest

from blockgame import Game
from blockgame.authoring import scenario
from blockgame.authoring.warnings.ranges import Range, range_of
from blockgame.cli import main
from blockgame.engine.rules.formula import Formula
from blockgame.play.results.stats import panel
from tests.helpers import bundled, mash, problems_in, rules_from, sim, write

MODE = """extends = "modern"
counters = { coins = {}, misses = {} }
triggers.earn = { on = "lock", set.coins = "coins + 1" }
"""


def trace(trigger, *steps):
    rules = rules_from(f"{MODE}triggers.t = {trigger}")
    entries = scenario.play(rules, scenario.read_scenario({"do": list(steps)}), trace=True)["trace"]
    return [entry for entry in entries if entry["trigger"] == "t"]


def test_the_trace_names_the_part_of_a_condition_that_failed():
    [entry] = trace('{ on = "lock", if = "placed == 1 and count(filled) > coins + 9 and lines" }', "place")
    assert (entry["fired"], entry["failed"]) == (False, "count(filled) > coins + 9")
    assert entry["values"] == {"count(filled)": 4, "coins": 1}


def test_the_trace_gives_the_count_towards_every():
    first, second = trace('{ on = "lock", every = 2 }', "place 2")
    assert first["text"] == "frame 0, lock: t did not fire, as the count is 1 of 2"
    assert second["fired"]


def test_the_trace_has_the_start_and_lists_a_failing_frame_trigger_once():
    entries = trace('{ on = ["start", "frame"], if = "frames > 4 and frames < 7" }', "wait 100")
    assert [(entry["frame"], entry["fired"]) for entry in entries] == [(0, False), (5, True), (6, True), (7, False)]


@pytest.mark.parametrize("stack", ["blast", "stillness", "modern waves", "tally", "master-2"])
def test_tracing_never_changes_a_game(stack):
    plain, traced = (Game(bundled(stack), 1, listener=[].append, traces=traces) for traces in (False, True))
    for game in (plain, traced):
        mash(game, 1, 200)
    assert plain.checksum() == traced.checksum()


def test_the_bot_reports_skipped_triggers_those_that_never_fired_and_the_counters(capsys):
    path = write("mine.toml", MODE + 'triggers.rate = { on = "lock", if = "placed / misses > 2", end = "win" }')
    main(["bot", str(path), "--pieces", "3"])
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "frame 0, lock: rate was skipped, as a formula has no value: it divides by zero; "
        "placed / misses > 2 (placed = 1, misses = 0)",
        "Triggers that never fired: rate.",
        "Counters: coins = 3, misses = 0.",
    ]
    main(["bot", str(path), "--pieces", "3", "--json"])
    assert json.loads(capsys.readouterr().out)["skipped"][0]["error"] == "it divides by zero"


def test_a_failing_test_says_what_did_not_fire_and_draws_no_equal_boards(capsys):
    text = (
        MODE + 'triggers.t = { on = "lock", if = "coins > 1", end = "win" }\n[[tests]]\ndo = "place"\nexpect.won = true'
    )
    main(["check", str(write("mine.toml", text))])
    printed = capsys.readouterr().out
    assert "t did not fire, as this is false: coins > 1 (coins = 1)" in printed
    assert "actual" not in printed


@pytest.mark.parametrize(
    ("line", "warning", "words"),
    [
        ('triggers.t = { on = "lock", if = "1 == 2", end = "win" }', "never-true", "never fires"),
        (
            'triggers.t = { on = "clear", if = "lines >= 40", end = "win" }',
            "never-true",
            'from 1 to 4 here; "total_lines"',
        ),
        ('triggers.t = { on = "clear", if = "coins and lines == 0", end = "win" }', "never-true", "from 1 to 4"),
        ('triggers.t = { on = "frame", if = "level > 99", end = "win" }', "never-true", '"level" is from 0 to 15'),
        ('triggers.t = { on = "frame", if = "misses >= 3", end = "win" }', "never-true", 'no trigger sets "misses"'),
        ('triggers.t = { on = "lock", if = "placed % 5 == 5", end = "win" }', "never-true", "never fires"),
        ('triggers.t = { on = "lock", say = "{coin} coins" }', "unknown-name", 'did you mean "coins"?'),
        ('triggers.t = { on = "spawn", say = "{lines}" }', "unknown-name", "{lines} has no value here"),
        ('triggers.t = { on = "lock", set.score = "+100" }', "misleading", 'write "score + 100"'),
        ('triggers.t = { on = "clear", remove = "near(gone(1))" }', "misleading", "write near(went)"),
        ('triggers.t = { on = "clear", remove = "around(2, 2, filled)" }', "misleading", "it is 3×3"),
        ('triggers.t = { on = "lock", set.score = "+= 100" }', None, '"score + 100"'),
        ('triggers.t = { on = "lock", when = "lines" }', None, "write `if`"),
        ("""triggers.t = { on = "lock", if = 'piece == "T"' }""", None, 'write piece("T")'),
        ('triggers.t = { on = "lock", remove = "went" }', None, 'only to a trigger on "round"'),
        ("board.gravity = 2", None, "write [gravity]"),
        ("counters.more = {}", None, "put the key inside them"),
    ],
)
def test_a_mistake_of_logic_is_found_at_its_line(line, warning, words):
    [problem] = problems_in(MODE + line)
    assert (problem.line, problem.warning) == (4, warning)
    assert words in problem.message


@pytest.mark.parametrize(
    "condition", ["lines == 0", "lines == 4", "coins > 500", "misses == 0", "level >= 15", "coins > 3 or 1 == 2"]
)
def test_a_condition_that_can_hold_gets_no_warning(condition):
    assert problems_in(MODE + f'triggers.t = {{ on = "lock", if = "{condition}", end = "win" }}') == []


def test_a_file_with_only_a_goal_is_told_to_be_a_mode():
    assert 'kind = "mode"' in problems_in("goal.lines = 5")[0].message


def test_a_range_holds_every_value_that_its_formula_takes():
    roll = random.Random(1)

    def formula(depth):
        if not depth:
            return roll.choice(["a", "b", "0", "2", "5"])
        sign = roll.choice(["+", "-", "<", "<=", ">", ">=", "==", "!=", "and", "or", "and not", "% 3 +", "+ -"])
        return f"({formula(depth - 1)} {sign} ({formula(roll.randrange(depth))}))"

    for _ in range(400):
        tried = Formula(formula(3))
        low, high = range_of(tried, {"a": Range(1, 4), "b": Range(-2, 0)})
        assert all(low <= tried.evaluate({"a": a, "b": b}) <= high for a in range(1, 5) for b in range(-2, 1))


def test_a_message_shows_a_counter_as_the_panel_does():
    counters = 'counters = { medal = { start = 1, names = ["None", "Gold"] }, left = { start = 65, format = "clock" } }'
    rules = rules_from(f'extends = "modern"\n{counters}\ntriggers.t = {{ on = "start", say = "{{medal}} {{left}}" }}')
    assert sim(rules)["said"] == ["Gold 1:05.0"]


def test_eight_counters_all_show_beside_the_score_and_the_time():
    rules = rules_from('extends = "modern"\n' + "".join(f'counters.c{n}.show = "C{n}"\n' for n in range(8)))
    assert [stat.caption for stat in panel(Game(rules))] == [*(f"C{n}" for n in range(8)), "Score", "Time"]


@pytest.mark.parametrize("base", ['"modern"', '["modern", "8-bit"]'])
def test_a_white_background_gets_dark_text_and_keeps_the_skin(base):
    theme, under = (rules_from(f"extends = {base}\n{line}").theme for line in ('theme.background = "white"', ""))
    assert max(theme.text) < 50
    assert (theme.typeface, theme.pictures) == (under.typeface, under.pictures)


@pytest.mark.parametrize(("joint", "count"), [("and", 1), ("or", 0), ("and not", 0)])
def test_no_piece_is_two_pieces(joint, count, capsys):
    trigger = f"""triggers.t = {{ on = "lock", if = 'piece("I") {joint} piece("O")', end = "win" }}"""
    main(["check", str(write("mine.toml", MODE + trigger))])
    assert "".join(capsys.readouterr()).count("never-true") == count
