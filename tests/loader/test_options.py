import pytest

import blockgame
from blockgame import RulesetError, load
from blockgame.authoring.export import export_game
from blockgame.authoring.export_layer import export_layer
from blockgame.authoring.lint import inspect
from blockgame.authoring.option_choice import OptionChoice, on_game
from blockgame.authoring.trials.options import option_problems
from blockgame.loader.options import options_of
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled, problems_in, write

RACE = """
kind = "mode"
goal.lines = 40

[options.length]
key = "goal.lines"
values = [20, 40, 100]
"""


def faults_of(text):
    name = str(write("mine.toml", text))
    return list(option_problems(name, inspect([name])))


def test_left_alone_a_file_plays_as_written():
    assert blockgame.load(write("mine.toml", RACE)).goal.lines == 40


def test_a_value_sets_its_key_and_joins_the_name():
    rules = blockgame.load(write("mine.toml", RACE), options={"length": 100})
    assert rules.goal.lines == 100
    assert rules.name == "mine · 100"


def test_a_setting_lies_on_top_of_an_option():
    rules = blockgame.load(write("mine.toml", RACE), options={"length": 100}, settings=["goal.lines=7"])
    assert rules.goal.lines == 7


@pytest.mark.parametrize(
    ("name", "options", "stack"),
    [
        ("sprint", {"length": 40}, "sprint"),
        ("sprint", {"length": 100}, "sprint-100"),
        ("sprint", {"length": 20, "rotation": "with 180"}, "modern-plus sprint-20"),
        ("dig", {"rows": 18}, "dig-18"),
        ("rubble", {"rows": 12}, "rubble-12"),
        ("modern", {"rotation": "modern-plus"}, "modern-plus"),
    ],
)
def test_an_option_shares_the_records_of_the_stack_that_it_stands_for(name, options, stack):
    assert fingerprint(blockgame.load(name, options=options), 1) == fingerprint(bundled(stack), 1)


def test_a_start_level_shares_the_records_of_that_level():
    rules = blockgame.load("nes", options={"level": 18})
    assert fingerprint(rules, rules.levels.start) == fingerprint(bundled("nes"), 18)


def test_a_layer_is_found_beside_its_file():
    write("pack/narrow.toml", 'kind = "mode"\nboard.width = 6')
    path = write("pack/mine.toml", 'kind = "mode"\noptions.well.layers = { Narrow = "narrow.toml" }')
    assert blockgame.load(path, options={"well": "Narrow"}).board.width == 6


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("sprint", {"lenght": 100}, 'did you mean "length"'),
        ("sprint", {"length": 50}, 'length cannot be "50"; choose from "20", "40", "100", "1000"'),
        ("zen", {"length": 50}, "this ruleset has no options"),
    ],
)
def test_a_choice_that_is_not_offered_says_what_is(name, options, message):
    with pytest.raises(RulesetError, match=message):
        blockgame.load(name, options=options)


def test_a_value_that_breaks_the_rules_is_found_at_its_place():
    (fault,) = faults_of('kind = "mode"\n[options.well]\nkey = "board.width"\nvalues = [10,\n  0]')
    assert (fault.line, fault.column) == (5, 3)
    assert 'with "0", the rules do not load' in fault.message


def test_an_unknown_key_is_reported_once():
    (fault,) = faults_of('kind = "mode"\n[options.well]\nkey = "board.widht"\nvalues = [8, 10]')
    assert fault.line == 3


def test_a_missing_layer_is_found_at_its_place():
    (fault,) = faults_of('kind = "mode"\n[options.game.layers]\nOne = "modern"\nTwo = "nothing-here"')
    assert fault.line == 4


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ('key = "goal.lines"', "an option needs"),
        ('key = "goal.lines"\nvalues = [1]\nlayers.A = "nes"', "keep one of the two"),
        ('key = "goal.lines"\nvalues = [1, 1]', "listed twice"),
    ],
)
def test_an_option_must_be_declared_whole(option, message):
    (problem,) = problems_in(f'kind = "mode"\n[options.length]\n{option}')
    assert message in problem.message


def test_an_export_keeps_the_options_that_need_no_other_file():
    exported = write("out.toml", export_game(inspect(["nes"])).text)
    assert blockgame.load(exported, options={"level": 18}).levels.start == 18


def test_an_export_names_the_options_that_it_leaves_out():
    export = export_layer(inspect(["sprint"]))
    assert [option.name for option in options_of(inspect([str(write("out.toml", export.text))]))] == ["rotation"]
    assert 'left out the option "length", which chooses among other files' in export.notes


def test_a_remembered_value_that_is_no_longer_offered_is_passed_over():
    assert OptionChoice(["sprint"], {"length": "77", "gone": "1"}).chosen.names == ("sprint",)


def test_stepping_comes_back_to_a_value_that_the_option_does_not_list():
    name = str(write("mine.toml", RACE.replace("lines = 40", "lines = 30")))
    choice = OptionChoice([name], {"length": "100"})
    assert choice.labels_after_step(choice.options[0], 1) == {}


@pytest.mark.parametrize(
    ("name", "game", "stack"),
    [
        ("sprint", "modern-plus", ("modern-plus", "sprint")),
        ("sprint", "modern", ("sprint",)),
        ("nes", "modern-plus", ("nes",)),
        ("twists", "blobs", ("twists",)),
        ("sprint", "deleted", ("sprint",)),
    ],
)
def test_the_chosen_game_lies_only_under_a_mode_that_it_suits(name, game, stack):
    assert on_game(name, game) == stack


TWO_OPTIONS = """
kind = "mode"
options.game.layers = { Modern = "modern", Wide = "wide", Old = "nes" }
options.width = { key = "board.width", values = [10, 12] }
options.pieces.layers = { SRS = "srs", ARS = "ars" }
"""


@pytest.mark.parametrize("order", [1, -1])
def test_a_chosen_value_applies_though_another_choice_would_change_it(order):
    path = write("two.toml", TWO_OPTIONS)
    assert load(path, options=dict([("game", "Wide"), ("width", 10)][::order])).board.width == 10
    assert load(path, options=dict([("game", "Old"), ("pieces", "SRS")][::order])).pieces == load("srs").pieces
    assert load(path, options={"game": "Wide"}).board.width == 20


def test_a_card_shows_the_value_that_it_plays_when_another_option_changes_it():
    names = [str(write("mine.toml", TWO_OPTIONS))]
    choice = OptionChoice(names, {"game": "Wide"})
    width = choice.options[1]
    assert (choice.value_of(width), choice.loaded.rules.board.width) == (None, 20)
    choice = OptionChoice(names, choice.labels_with(width, width.find("10")))
    assert (choice.value_of(choice.options[1]).label, choice.loaded.rules.board.width) == ("10", 10)
