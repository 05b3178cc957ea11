from functools import cache

import pytest

from blockgame.authoring.lint import inspect
from blockgame.cli import main
from blockgame.play.rating import games, wording
from blockgame.play.rating.games import Outcome
from blockgame.play.rating.rating import Rating, are_clearly_longer
from blockgame.play.rating.variants import OWN, Recipe, Variant
from tests.helpers import bundled, write

RING = "###/#.#/###"


def only(*shapes):
    return ('without=["pieces"]', *(f'pieces.P{number}.shape="{shape}"' for number, shape in enumerate(shapes)))


def rated(names, settings=(), *, count=3, seed=0, kinds=("own",)):
    """A rating that is played in this process, with only some kinds of variant."""
    loaded = inspect(names.split(), settings)
    games.prepare(Recipe.of(loaded, names.split(), settings))
    rating = Rating(loaded.rules, count, seed)
    rating.survey = games.survey()
    while job := next((job for job in rating.jobs() if job[0].kind in kinds), None):
        rating.add(job, games.play(*job))
    return rating


@cache
def modern():
    return rated("modern", kinds=("own", "reference"))


def test_larger_pieces_are_harder():
    assert main(["new", "six.toml", "--polyominoes", "6"]) == 0
    scale = modern().scale
    assert scale["dominoes"] > scale["tetrominoes"] > scale["pentominoes"] > rated("six.toml").median
    assert scale["tetrominoes"] == modern().median


def test_s_and_z_alone_are_far_harder_than_all_seven():
    without = 'without=["pieces.I", "pieces.O", "pieces.T", "pieces.L", "pieces.J"]'
    assert rated("modern", [without]).median < modern().median / 2.5


def test_another_seed_plays_other_games_with_a_like_median():
    other = rated("modern", seed=1)
    assert other.lengths != modern().lengths
    assert other.median == pytest.approx(modern().median, rel=0.25)


@pytest.mark.parametrize(("game", "shape"), [("pentomino", RING), ("modern", "#.#/.#./#.#"), ("nes", "#.#/###/#.#")])
def test_one_bad_piece_in_a_good_set_is_named_first(game, shape):
    small = "board.height=10"
    rating = rated(game, [small, f'pieces."Bad one".shape="{shape}"'], count=14, kinds=("own", "without"))
    first = rating.worst[0]
    assert first.piece.name == "Bad one"
    assert first.without > rating.median


def test_no_piece_is_blamed_from_a_few_placements():
    rating = rated("pentomino", count=1)
    assert rating.worst == []
    assert "20 times" in wording.why_no_worst(rating)


def test_a_piece_that_clearly_hurts_goes_before_one_with_more_holes():
    rating = Rating(bundled("modern"), 20)
    holes = {"S": 9, "Z": 6, "T": 3}
    while job := next(rating.jobs(), None):
        length = 100 + job[1] + (50 if job[0] == Variant("without", "T") else 0)
        rating.add(job, Outcome(length, True, dict.fromkeys("SZT", 10), holes))
    assert [(blame.piece.name, blame.hurts) for blame in rating.worst] == [("T", True), ("S", False), ("Z", False)]


def test_games_that_overlap_are_not_clearly_longer():
    usual = list(range(100, 140))
    assert are_clearly_longer(list(range(135, 147)), usual)
    assert not are_clearly_longer(list(range(118, 130)), usual)
    assert not are_clearly_longer([100] * 12, [100] * 40)


@pytest.mark.parametrize("shape", [RING, ".#./###/.#."])
def test_a_set_that_clears_nothing_or_only_garbage_never_cleared_a_row(shape):
    assert wording.impossibilities(rated("modern", only(shape))) == ["It never cleared a row."]
    assert wording.impossibilities(modern()) == []


def test_a_width_is_left_out_if_a_piece_does_not_fit_it():
    rating = rated("modern", [*only("#######", RING), "board.height=8"], kinds=("own", "width"))
    assert list(rating.by_width) == [8, 10, 12, 14]
    assert rating.by_width[10] == rating.median


def test_the_longest_wait_is_the_bags():
    assert modern().longest_wait[1] == 12
    assert rated("modern", ["randomizer.kind=uniform", "board.height=8"]).longest_wait[1] > 12


def test_pieces_that_cannot_spawn_or_rotate_are_named():
    low = rated("modern", [*only("#", "######"), "board.height=4", "board.hidden=0", "spawn.at=top"], kinds=())
    assert wording.impossibilities(low) == ["P1 cannot rotate anywhere."]
    roof = 'board.start="###..#..##/#........./#........./#........."'
    blocked = rated("modern", [*only("#", "###"), "board.height=4", "spawn.at=top", "spawn.drop=false", roof], kinds=())
    assert blocked.survey.cannot_spawn == ["P1"]


def test_instant_gravity_does_not_make_a_piece_count_as_unable_to_rotate():
    assert rated("phantom", kinds=()).survey.cannot_rotate == []


def test_time_passes_where_it_changes_the_board():
    melt = 'triggers.melt = { on = "frame", every = 30, if = "frames < 600", remove = "filled" }'
    still, melting = (rated("modern", [*only(RING), "board.height=4", *extra], count=1) for extra in ([], [melt]))
    assert melting.median > 3 * still.median
    assert wording.impossibilities(melting) == []


def test_a_goal_is_tried_without_garbage_and_does_not_shorten_the_other_games():
    mode = write(
        "few.toml",
        'kind = "mode"\nboard.height = 8\ncounters.locks = {}\n'
        'triggers.count = { on = "lock", set.locks = "locks + 1" }\n'
        'triggers.done = { on = "lock", if = "locks >= 6", end = "win" }',
    )
    rating = rated(f"modern {mode.name}", kinds=("own", "goal"))
    assert (rating.goal.won, rating.counters) == (3, {"locks": 6})
    assert rating.goal.seconds == pytest.approx(3, abs=0.5)
    assert rating.median > 50


def test_a_goal_that_is_never_reached_is_reported():
    rating = rated("modern", ["goal.lines=40", "top_out.seconds=3"], kinds=("goal",))
    assert wording.impossibilities(rating)[0].startswith("The goal was never reached")


def test_a_colour_game_ends_and_has_no_scale():
    rating = rated("blobs", ["board.height=5"], count=1, kinds=("own", "reference"))
    assert 10 < rating.median < 200
    assert rating.scale == {}


def test_a_users_file_does_not_take_the_place_of_a_well_known_set(home):
    write(home / "rulesets/pentomino.toml", 'kind = "pieces"\npieces.Dot.shape = "#"')
    recipe = Recipe.of(inspect(["modern"]), ["modern"])
    assert len(recipe.load(Variant("reference", "pentominoes")).pieces) == 18


def test_saving_the_file_does_not_disturb_its_rating():
    path = write("mine.toml", 'pieces.Dot.shape = "#"')
    recipe = Recipe.of(inspect(["mine.toml"]), ["mine.toml"])
    write(path, "broken [")
    assert [piece.name for piece in recipe.load(OWN).pieces] == ["Dot"]


def test_the_scale_is_taken_over_only_where_the_other_rules_are_the_same():
    fewer = Rating(bundled('modern without=["pieces.S"]'), 3)
    wider = Rating(bundled("modern board.width=12"), 3)
    for rating in (fewer, wider):
        rating.take_scale_from(modern())
    assert fewer.scale["dominoes"] == modern().scale["dominoes"]
    assert wider.scale == {}


def test_triggers_that_fired_in_no_game_are_named_with_the_counters():
    drops = 'triggers.drop={on="lock", set.drops="drops + 1"}'
    huge = 'triggers.huge={on="clear", if="score < 0", say="Never"}'
    rating = rated("modern", ["counters.drops={}", drops, huge])
    assert rating.never_fired == ["huge"]
    assert rating.counters == {"drops": rating.median}
