"""The review: what it marks, what it leaves alone, and what it refuses."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from benchmarks.planting import bot_game
from blockgame import Game
from blockgame.bot.beam import finished
from blockgame.bot.choice import all_choices
from blockgame.bot.paced import BOT_HANDLING, PacedPlayer
from blockgame.bot.twists import with_best_spin
from blockgame.engine.state.dice import Dice
from blockgame.engine.stream import Cursor, Receive
from blockgame.play.bot_session import BotSession
from blockgame.play.review.aims import Aim, aim_of
from blockgame.play.review.judging import judge
from blockgame.play.review.mistakes import Kind
from blockgame.play.review.review import Review
from blockgame.play.review.turns import TurnReader
from blockgame.storage.replay import Replay, Result
from tests.helpers import bundled, play_to_the_end, rules_from


def reviewed(replay, *place):
    review = Review(replay, *place)
    review.work()
    return review


@cache
def game_of(stack, strength, pieces, mistakes=0):
    return bot_game(bundled(stack), strength, 1, pieces, mistakes)


def scripted(rules, *placements, level=None):
    """The replay of a game in which each piece goes to the cells given, as in "3,0 4,0 4,1 5,1"."""

    def choose(game):
        if game.placed == len(placements):
            return None
        cells = {tuple(map(int, cell.split(","))) for cell in placements[game.placed].split()}
        return with_best_spin(game, next(one for one in all_choices(game) if set(one.placement.cells) == cells))

    game = Game(rules, level=level, handling=BOT_HANDLING)
    session = BotSession(game, len(placements), lambda player: PacedPlayer(game, Fraction(2), choose, player.send))
    while not session.finished:
        session.tick()
    return session.replay()


def position(board, order, extends='"modern"', more=""):
    randomizer = f'{{ kind = "sequence", order = {list(order)} }}'
    return rules_from(f'extends = {extends}\nboard.start = "{board}"\nrandomizer = {randomizer}\n{more}')


@pytest.mark.parametrize("stack", ["modern sprint", "nes", "capsules levels.start=10"])
def test_ten_planted_mistakes_are_found(stack):
    replay, planted = game_of(stack, 4, 88, 10)
    marked = {mistake.turn.number for mistake in reviewed(replay).mistakes}
    assert len(planted) == 10
    assert len(marked.intersection(planted)) >= 8
    assert len(marked.difference(planted)) <= 2


@pytest.mark.parametrize("stack", ["modern sprint", "blobs"])
def test_a_weak_bot_is_less_accurate_than_a_strong_one(stack):
    weak, strong = (reviewed(game_of(stack, strength, 30)[0]) for strength in (1, 5))
    assert weak.accuracy < strong.accuracy - 3
    assert len(weak.ratings) == len(strong.ratings) == 30


@pytest.mark.parametrize(("stack", "strength"), [("modern sprint", 3), ("modern sprint", 6), ("modern ultra", 6)])
def test_stacking_for_quads_and_building_spins_are_no_mistakes(stack, strength):
    assert reviewed(game_of(stack, strength, 30)[0]).mistakes == []


def test_the_dt_cannon_is_no_mistake():
    first_bag = "6,0 7,0 8,0 9,0", "3,0 4,0 4,1 5,1", "2,0 2,1 2,2 3,1", "0,0 0,1 1,0 1,1"
    assert reviewed(scripted(position("", "ISTOJLZ", '["modern", "ultra"]'), *first_bag)).mistakes == []


WELL = "/".join(["#########."] * 4)
SLOT = "##......../#...######/##.#######"
TWO_QUADS = "/".join(["######....", *["#########."] * 8])


@pytest.mark.parametrize(
    ("board", "order", "placements", "kind", "better"),
    [
        ("........#./" + WELL, "IOIOO", ["6,5 7,5 8,5 9,5"], Kind.WELL, None),
        ("#...#...../#...#.....", "ILJLJ", ["0,2 1,2 2,2 3,2"], Kind.HOLE, None),
        ("####..####/####..####", "OLJLJ", ["5,2 6,2 5,3 6,3"], Kind.MISDROP, "4,0 5,0 4,1 5,1"),
        (SLOT, "TOOOO", ["5,2 6,2 7,2 6,3"], Kind.SPIN, "1,1 2,1 3,1 2,0"),
        (TWO_QUADS, "IIOOO", ["9,0 9,1 9,2 9,3", "6,4 7,4 8,4 9,4"], Kind.BACK_TO_BACK, None),
    ],
)
def test_each_kind_of_mistake_has_its_name(board, order, placements, kind, better):
    rules = position(board, order, more="queue.hold = false")
    [mistake] = reviewed(scripted(rules, *placements)).mistakes
    assert (mistake.kind, mistake.turn.number) == (kind, len(placements))
    if better:
        assert {f"{x},{y}" for x, y in mistake.better.placement.cells} == set(better.split())


def test_a_sprint_does_not_ask_for_back_to_back():
    rules = position(TWO_QUADS, "IIOOO", '["modern", "sprint"]', "queue.hold = false")
    review = reviewed(scripted(rules, "9,0 9,1 9,2 9,3", "6,4 7,4 8,4 9,4"))
    assert len(review.ratings) == 2
    assert Kind.BACK_TO_BACK not in [mistake.kind for mistake in review.mistakes]


def test_setting_off_a_chain_too_early_cuts_it_short():
    stairs = 'board.start = "..BYG./.BYGR./.BYGR./.BYGR."'
    rules = rules_from(f'extends = "blobs"\nrandomizer.colors = ["BR", "PP", "PP", "PP"]\n{stairs}')
    [mistake] = reviewed(scripted(rules, "0,0 0,1")).mistakes
    assert mistake.kind is Kind.CHAIN


def test_the_better_placement_is_one_that_gravity_leaves_time_for():
    board = "/".join([".###......"] * 9 + [".#########"] * 4)
    rules = position(board, "IOOOO", '"nes"')
    slow, fast = (reviewed(scripted(rules, "5,4 6,4 7,4 8,4", level=level)) for level in (0, 29))
    assert [mistake.better.placement.x for mistake in slow.mistakes] == [0]
    assert fast.mistakes == []


def test_the_mode_decides_the_aim():
    stacks = "modern sprint", "modern dig", "modern ultra", "nes", "modern survival", "gem-hunt", "dustpan"
    aims = [aim_of(bundled(stack), in_match=False) for stack in stacks]
    assert aims == [Aim.SPEED, Aim.SPEED, Aim.SCORE, Aim.SCORE, Aim.SURVIVAL, Aim.GOAL, Aim.PUZZLE]
    assert [aim_of(bundled(f"modern {mode}"), in_match=True) for mode in ("duel", "race")] == [Aim.ATTACK, Aim.SPEED]


@pytest.mark.parametrize("stack", ["modern dig", "blobs", "blast", "modern queue.previews=0"])
def test_a_verdict_does_not_depend_on_what_is_still_to_be_drawn(stack):
    turns = list(filter(None, TurnReader(game_of(stack, 1, 6, 1)[0])))
    losses = []
    for seed in (100, 200):
        for turn in turns:
            state = turn.game.state
            del state.queue.coming[len(turn.game.previews) :]
            state.queue.memory = []
            for owner in (state.queue, state.queue.painter, state.garbage, state.garbage_queue, state.trigger_state):
                if owner:
                    owner.dice = Dice(seed)
            state.queue.color_dice = Dice(seed)
        losses.append([finished(judge(turn, [], Aim.SCORE)).loss for turn in turns])
    assert losses[0] == losses[1]
    assert any(losses[0])


def test_a_turn_knows_nothing_of_garbage_that_is_announced_later():
    replay, _ = game_of("modern duel", 1, 12)
    calm = reviewed(replay)
    frame = calm.ratings[-1].frame + 1
    [part] = replay.rounds[0].seats
    stream = sorted([*part.stream, Receive(frame, 12, 1)], key=lambda entry: entry.frame)
    player = replay.seats[0].new_game(replay.seed, in_match=False)
    player.play_to(part.result.frames, Cursor(stream))
    assert player.game.state.garbage_queue.received == 12
    assert reviewed(Replay.of_game(player)).ratings == calm.ratings


def test_slicing_the_work_changes_nothing():
    replay = play_to_the_end("modern").replay()
    sliced = Review(replay)
    while not sliced.is_done:
        sliced.work(0)
    assert sliced.ratings == reviewed(replay).ratings
    assert sliced.mistakes


def test_a_puzzle_is_judged_by_the_solver():
    rules = bundled("dustpan")
    [mistake] = reviewed(scripted(rules, "6,2 7,2 8,2 6,3", "0,2 1,2 0,3 1,3")).mistakes
    assert (mistake.kind, mistake.turn.number) == (Kind.PUZZLE, 1)
    assert sorted(mistake.better.placement.cells) == [(1, 1), (2, 1), (3, 0), (3, 1)]
    assert reviewed(scripted(rules, "1,1 2,1 3,1 3,0", "4,0 5,0 4,1 5,1")).accuracy == 100


def test_what_cannot_be_reviewed_says_why():
    replay, _ = game_of("modern sprint", 1, 30)
    [part] = replay.rounds[0].seats
    damaged = Replay.alone(replay.seats[0], replay.seed + 1, part)
    unplayed = Replay.alone(replay.seats[0], 1, replace(part, stream=(), result=Result(level=1)))
    no_choice = game_of("modern board.width=4 rotation.turns=[] randomizer.kind=sequence randomizer.order=I", 0, 3)[0]
    trainer = game_of("modern opener-dt", 0, 3)[0]
    reviews = [reviewed(one) for one in (damaged, unplayed, no_choice, trainer)]
    for review, words in zip(reviews, ("is damaged", "no piece", "no choice", "a given shape"), strict=True):
        assert words in review.problem
        assert (review.accuracy, review.mistakes) == (None, [])
