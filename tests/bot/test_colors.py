import pytest

from blockgame import Game
from blockgame.bot.choice import all_choices
from blockgame.bot.color_model import ColorModel
from blockgame.bot.paced import BOT_HANDLING
from blockgame.bot.player import choose, play_piece
from blockgame.bot.rehearsal import InputStyle, Rehearsal, Route
from blockgame.bot.trial import Trial
from tests.helpers import bundled


def tried(stack, pieces, seed=0):
    trial = Trial(bundled(stack), seed)
    while trial.game.placed < pieces and not trial.game.over:
        play_piece(trial.game)
    return trial


def test_it_builds_chains_of_groups():
    trial = tried("blobs", 80)
    assert trial.game.over is False
    assert trial.longest_chain >= 3


@pytest.mark.parametrize("seed", range(3))
def test_it_clears_the_targets(seed):
    assert tried("capsules", 100, seed).game.won


@pytest.mark.parametrize("stack", ["jewels", "modern colour-match"])
def test_it_outlasts_the_room_on_the_board(stack):
    assert tried(stack, 70).game.over is False


@pytest.mark.parametrize(
    "stack",
    [
        "blobs garbage.start=3",
        "blobs board.collapse=sticky",
        "blobs board.collapse=rows match.rows=true",
        "blobs match.targets=8",
        "capsules levels.start=10",
        "jewels",
    ],
)
def test_the_model_foresees_what_the_engine_does(stack):
    game = Game(bundled(stack), 1)
    model = ColorModel(game.rules)
    while game.placed < 25 and not game.over:
        choice = choose(game)
        x, y, shape, *_ = choice.placement
        foreseen, _ = model.locked(model.heap_of(game.board), model.stamp(choice.search.piece, shape), x, y)
        play_piece(game, lambda _, choice=choice: choice)
        assert model.heap_of(game.board) == foreseen


def test_a_rehearsal_with_the_colours_in_the_wrong_order_is_off_target():
    game = Game(bundled("jewels"), 1, handling=BOT_HANDLING)
    cycled = next(
        choice for choice in all_choices(game) if choice.placement.inputs == 1 and choice.placement.orientation
    )
    steps = cycled.search.steps_to(cycled.placement)
    assert Rehearsal(game, Route(False, steps, cycled.marked), InputStyle()).is_on_target
    assert not Rehearsal(game, Route(False, [], cycled.marked), InputStyle()).is_on_target
