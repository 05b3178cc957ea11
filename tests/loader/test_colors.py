import pytest

from blockgame import Game
from blockgame.authoring.export import export_game
from blockgame.authoring.lint import inspect
from blockgame.authoring.ruleset_tests import run_tests
from blockgame.cli import main
from blockgame.config.problems import Invalid
from blockgame.storage.fingerprint import fingerprint
from tests.helpers import bundled, problems_in, rules_from, sim, write


def test_letters_in_a_piece_mean_nothing_without_the_table():
    assert rules_from('pieces.P.shape = "b/a"') == rules_from('pieces.P.shape = "#/#"')


def test_only_the_order_of_a_pieces_letters_counts():
    assert rules_from('pieces.P.shape = "q/m"\n[match]') == rules_from('pieces.P.shape = "b/a"\n[match]')


def test_without_takes_the_table_away():
    assert bundled("blobs without=match").match is None


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('match.colors.red = "red"', "one capital letter"),
        ('match.colors.r = "red"', "one capital letter"),
        ('match.colors = { A = "red", C = "tan", D = "aqua", E = "white" }', "limit of 8"),
        ('match.colors.R = "tomatoe"', '"tomato"'),
        ('match.by = "groups"', '"group"'),
        ('match.dealt = "0 - level"', "negative"),
        ('board.start = "RQ.."', '"Q" is not a colour'),
        ('scoring.round = "size"', 'cannot use "size"'),
        ('scoring.group = "sise"', '"size"'),
    ],
)
def test_a_mistake_is_named_where_it_stands(line, advice):
    (error,) = (problem for problem in problems_in(f'extends = "blobs"\n{line}') if problem.severity == "error")
    assert error.line == 2
    assert advice in error.message


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"colors": "R"}, "2 letters"),
        ({"colors": "RX"}, "R, G, B, Y, P"),
        ({"board": "X....."}, "not a colour"),
        ({"board": "R.R...", "links": [[0, 0, 2, 0]]}, "touch"),
        ({"links": [[0, 0, 1, 0]]}, "give one"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_refused(fields, cause):
    with pytest.raises(Invalid, match=cause):
        sim("blobs", **fields)


@pytest.mark.parametrize("tables", [False, True])
@pytest.mark.parametrize("names", [["blobs"], ["capsules"], ["jewels"], ["modern", "colour-match"]])
def test_an_export_is_the_same_game(names, tables):
    loaded = inspect(names, ["board.start=Rr#/GBb"] if names == ["blobs"] else [])
    exported = rules_from(export_game(loaded, tables=tables).text)
    assert [piece.states for piece in exported.pieces] == [piece.states for piece in loaded.rules.pieces]
    assert exported.match == loaded.rules.match
    assert fingerprint(exported, 1) == fingerprint(loaded.rules, 1)


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ("match.colors.R=pink", True),
        ("match.size=5", False),
        ("match.colors.O=tan", False),
        ("pieces.Pair.shape=a/a", False),
    ],
)
def test_what_starts_a_new_table_of_records(change, same):
    assert (fingerprint(bundled(f"blobs {change}"), 1) == fingerprint(bundled("blobs"), 1)) is same


def test_a_failed_test_shows_the_letters():
    text = 'extends = "blobs"\n[[tests]]\ncolors = "RG"\ndo = "place"\nexpect.board = "..R.../..G..."'
    loaded = inspect([str(write("mine.toml", text))])
    (failure,) = run_tests(loaded.stack.named[0], loaded.rules)
    assert failure.details[1].split() == ["..R...", "..G...", "<"]


def test_show_draws_a_pieces_letters(capsys):
    main(["show", "capsules"])
    shown = capsys.readouterr().out
    assert "clears by line, 4 of one colour: R Y B" in shown
    assert "bbaa" in shown


def test_the_first_pieces_come_in_the_colours_that_are_given():
    game = Game(rules_from('extends = "blobs"\nrandomizer.colors = ["RG", "B", "YP"]'))
    game.wait_for_piece()
    assert [piece.colors for piece in (game.active.piece, *game.previews)] == ["RG", "BB", "YP"]


def test_a_given_colour_must_be_one_of_the_games():
    (problem,) = problems_in('extends = "blobs"\nrandomizer.colors = ["RQ"]')
    assert problem.summary == 'randomizer.colors: "Q" is not a colour; write R, G, B, Y, P'
