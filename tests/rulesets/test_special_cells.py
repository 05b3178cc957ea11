import json
import random

import pytest

from blockgame import Button, Game
from blockgame.engine.rules.work import STEP_BUDGET
from blockgame.net.online_rules import rules_from, text_of
from tests.helpers import GAMES, MODES, bundled

SEEING = [name for name in (*GAMES, *MODES) if bundled(name).sees_board]
FRAMES = 1500


def random_play(game, seed):
    """Gives the game after each frame."""
    roll = random.Random(seed)
    for _ in range(FRAMES):
        if roll.random() < 0.3:
            button = roll.choice(list(Button))
            game.press(button)
            game.release(button)
        game.tick()
        yield game


@pytest.mark.parametrize("name", SEEING)
def test_a_game_that_is_stored_and_read_again_and_again_plays_as_one_that_is_not(name):
    straight = Game(bundled(name), 1)
    stored = Game(bundled(name), 1)
    for frame, _ in enumerate(zip(random_play(straight, name), random_play(stored, name), strict=True)):
        if frame % 97 == 0:
            stored.state = Game.from_data(stored.rules, json.loads(json.dumps(stored.to_data()))).state
    assert stored.checksum() == straight.checksum()


@pytest.mark.parametrize("name", SEEING)
def test_no_step_takes_a_tenth_of_the_budget(name):
    assert max(game.state.work for game in random_play(Game(bundled(name), 2), name)) < STEP_BUDGET / 10


@pytest.mark.parametrize("name", SEEING)
def test_it_travels_to_a_room(name):
    assert rules_from(text_of(bundled(name))) == bundled(name)
