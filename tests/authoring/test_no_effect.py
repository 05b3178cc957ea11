"""Keys that do nothing where they stand, and keys that a stage cannot have."""

import pytest

from blockgame.authoring.export import export_game
from blockgame.authoring.lint import inspect
from blockgame.authoring.warnings import no_effect
from blockgame.config.schema import walk_keys
from blockgame.loader import catalog
from blockgame.loader.spec import RulesetFile
from tests.helpers import problems_in, write

MODERN = 'extends = "modern"\n'
ENTERS = 'triggers.t = { on = "start", stage = "a" }\n'


def idle_keys_in(text):
    return [problem.key for problem in problems_in(text) if problem.warning == "no-effect"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ('randomizer = { kind = "bag", repeat = false, rolls = 6 }', ["randomizer.repeat", "randomizer.rolls"]),
        ('counters.a = { show = "A", format = "meter" }', ["counters.a.format"]),
        ("counters.a.of = 3", ["counters.a.of"]),
        ('garbage = { rows = 2, pattern = "TTTT.IIIII" }', ["garbage.pattern"]),
        ('garbage.holes = "scatter"', ["garbage.holes"]),
        ('lock = { reset = "step", limit = 3 }', ["lock.limit"]),
        ("board.trainer = true", ["board.trainer"]),
        ("board.follow_up = 2", ["board.follow_up"]),
        ("board.fade_frames = 5", ["board.fade_frames"]),
        ('triggers.t = { on = "lock", garbage = 1, fuse = 9 }', ["triggers.t.fuse"]),
        ('triggers.t.on = "lock"', ["triggers.t.on"]),
        (ENTERS + "stages.a.randomizer.memory = 2", ["stages.a.randomizer.memory"]),
        (ENTERS + 'randomizer.rolls = 6\nstages.a.randomizer.kind = "history"', []),
        (ENTERS + 'stages.a.board.start = "#"\n[[tests]]\nboard = "##........"', ["tests[0].board"]),
        ("levels.stop_every = 0", []),
        ('allow = ["no-effect"]\nrandomizer.rolls = 6', []),
    ],
)
def test_a_key_without_effect_gets_a_warning(text, keys):
    assert idle_keys_in(MODERN + text) == keys


def test_colour_letters_in_garbage_get_a_warning():
    assert idle_keys_in('extends = "blobs"\ngarbage = { start = 1, pattern = "RG.RGB" }') == ["garbage.pattern"]


def test_a_key_that_a_later_file_switches_off_gets_none():
    write("base.toml", MODERN + 'randomizer = { kind = "history", rolls = 6 }')
    assert idle_keys_in('extends = "base.toml"\nrandomizer.kind = "bag"') == []


def test_an_export_of_such_a_stack_gets_none():
    assert idle_keys_in(export_game(inspect(["master-2"], ["randomizer.kind=bag"])).text) == []


def test_bundled_rulesets_would_get_none_as_a_players_own(monkeypatch):
    monkeypatch.setattr(no_effect, "_is_bundled", lambda layer: False)
    assert [str(problem) for name in catalog.bundled_files() for problem in inspect([name]).problems] == []


def test_the_table_of_needs_names_only_real_keys():
    named = {*no_effect._NEEDS, *(setting.key for settings in no_effect._NEEDS.values() for setting in settings)}
    assert named - dict(walk_keys(RulesetFile)).keys() == set()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("board.width = 8", "a stage cannot change board.width; it can change board.start, board.collapse"),
        ("board.widht = 8", "a stage cannot change board.width"),
        ("timing.fps = 30", "a stage cannot change timing.fps; it can change timing.entry_delay"),
        ('pieces.X.shape = "#"', "a stage cannot change pieces; it can change board, match, gravity"),
        ("lock.dealy = 3", 'did you mean "delay"?'),
        ("frames_per_row = 3", 'did you mean "stages.a.gravity.frames_per_row"?'),
    ],
)
def test_a_stage_says_what_it_can_change(line, message):
    (problem,) = problems_in(f"{MODERN}{ENTERS}stages.a.{line}")
    assert message in problem.message
