"""A game is one value: every way of taking it gives a game that plays on as the original does."""

import dataclasses
import json
import pickle
import random
from functools import cache

import pytest

import blockgame
from blockgame import Button, Game, Handling
from blockgame.bot.player import choose_by_shape, play_piece
from blockgame.engine.board.board import Board
from tests.frozen.hashing import picture
from tests.helpers import GAMES, MODES, bundled, tick

STACKS = [*GAMES, *(f"modern {mode}" for mode in MODES), "nes dig", "cascade tiny board.width=4 timing.round_delay=7"]
MOMENTS = 12


@cache
def loaded_again(stack):
    """Equal rules that share no object with the first."""
    return pickle.loads(pickle.dumps(bundled.__wrapped__(stack)))


WAYS = {
    "copy": lambda game, _: game.copy(),
    "pickle": lambda game, _: pickle.loads(pickle.dumps(game)),
    "plain data": lambda game, rules: Game.from_data(rules, json.loads(json.dumps(game.to_data()))),
    "reload": lambda game, rules: game.reloaded(rules),
}


def play_on(game, seed, inputs):
    """Random keys, with the bot's help now and then so that lines clear. Returns all that could be seen."""
    roll = random.Random(seed)
    seen = []
    for _ in range(inputs):
        if roll.random() < 0.15:
            play_piece(game, choose_by_shape)
        roll.choice([game.press, game.release, game.release])(roll.choice(list(Button)))
        for _ in range(roll.choice([0, 1, 2, 13])):
            game.tick()
            seen.append((picture(game), game.scene))
    return seen


@pytest.mark.parametrize("stack", STACKS)
def test_at_any_frame_each_way_plays_on_alike_and_leaves_the_original_alone(stack):
    roll = random.Random(stack)
    seed = roll.randrange(10**6)
    handling = roll.choice([Handling(), Handling(das_ms=40, arr_ms=0, guard_ms=30, initial_rotate="hold")])
    game = Game(bundled(stack), seed, handling=handling)
    untouched = Game(bundled(stack), seed, handling=handling)
    for moment in range(seed, seed + MOMENTS):
        others = {name: take(game, loaded_again(stack)) for name, take in WAYS.items()}
        futures = {name: play_on(other, moment, 12) for name, other in others.items()}
        wanted = play_on(untouched, moment, 12)
        assert play_on(game, moment, 12) == wanted
        for name, other in others.items():
            assert futures[name] == wanted, name
            assert other.state == game.state, name


def mutable_parts(value):
    """Every list, dict and changeable object in a state. Rows are replaced and never changed."""
    if isinstance(value, list | dict):
        yield value
    elif dataclasses.is_dataclass(value) and not value.__dataclass_params__.frozen:
        yield value
        for field in dataclasses.fields(value):
            yield from mutable_parts(getattr(value, field.name))


@pytest.mark.parametrize("hard_drop", [False, True])
def test_a_copy_shares_nothing_that_can_change(hard_drop):
    game = Game(bundled("master dig tiny board.width=3 drop.hard=lock timing.round_delay=5"), 1)
    game.press("left")
    while hard_drop and not game.state.lock:
        game.do("hard_drop")
        game.tick()
    copied = game.copy()
    assert {id(part) for part in mutable_parts(game.state)}.isdisjoint(map(id, mutable_parts(copied.state)))


def test_a_copied_board_keeps_its_rows():
    game = Game(bundled("modern"))
    game.do("hard_drop")
    copied = game.board.copy()
    rows = [dict(row) for row in copied.rows]
    for _ in range(12):
        play_piece(game)
    assert copied == Board(10, 40, rows, last_serial=1)


def test_a_copy_has_no_listener():
    heard = []
    copied = Game(bundled("modern"), listener=heard.append).copy()
    heard.clear()
    copied.do("hard_drop")
    assert heard == []


def test_a_listener_hears_of_a_step_only_when_it_is_done():
    phases = []
    game = Game(bundled("modern"))
    game.listener = lambda _: phases.append(game.state.phase)
    game.do("hard_drop")
    assert phases == ["falling"] * 5


@pytest.mark.parametrize("damage", [{"frame": "7"}, {"held": "Q"}, {"phase": "asleep"}, {"board": None}, {"queue": {}}])
def test_damaged_data_is_refused(damage):
    game = Game(bundled("modern"))
    with pytest.raises(ValueError, match="not the state of a game"):
        Game.from_data(game.rules, game.to_data() | damage)


def test_a_reload_keeps_the_entry_delay():
    game = Game(bundled("nes"))
    game.do("down")
    while game.active:
        game.tick()
    reloaded = game.reloaded(loaded_again("nes"))
    tick(reloaded, 9)
    assert reloaded.active is None


def test_a_reload_keeps_the_lock_timer():
    game = Game(bundled("modern"))
    while game.do("down"):
        pass
    tick(game, 25)
    reloaded = game.reloaded(bundled("modern board.width=12"))
    tick(reloaded, 5)
    assert reloaded.placed == 1


def test_a_reload_keeps_the_count_of_spawn_locks():
    game = Game(bundled("gameboy"))
    while not game.state.spawn_locks:
        game.do("place")
    reloaded = game.reloaded(bundled("gameboy scoring.soft_drop=2"))
    reloaded.do("place")
    assert reloaded.over


@pytest.mark.parametrize("argument", ["level", "seed", "handling"])
@pytest.mark.parametrize("value", [1.5, "2", [], float("nan")])
def test_an_argument_of_the_wrong_type_is_named(argument, value):
    with pytest.raises(ValueError, match=argument):
        Game(blockgame.load("modern"), **{argument: value})
