"""Whole games as the first release played them, hashed frame by frame. Never record them again."""

import gzip
import json
from pathlib import Path

import pytest

from blockgame import Game, Handling
from blockgame.engine import editions
from tests.frozen.hashing import hash_of, pictures_of_game
from tests.helpers import bundled

FROZEN = json.loads(gzip.decompress(Path(__file__).with_name("games.json.gz").read_bytes()))
# In these a correction of `engine/editions.py` comes into play, so only their own edition gives the same game.
CORRECTED = ("modern, instant handling", "modern instant, instant handling", "modern-plus sprint, instant handling")


def hash_now(frozen, **options):
    game = Game(bundled(frozen["stack"]), frozen["seed"], handling=Handling(**frozen["handling"]), **options)
    return hash_of(pictures_of_game(game, frozen["inputs"]))


@pytest.mark.parametrize("name", FROZEN)
def test_a_frozen_game_plays_as_it_did(name):
    edition = editions.FIRST if name in CORRECTED else editions.CURRENT
    assert hash_now(FROZEN[name], edition=edition) == FROZEN[name]["hash"]


@pytest.mark.parametrize("name", CORRECTED)
def test_a_corrected_game_no_longer_does(name):
    assert hash_now(FROZEN[name]) != FROZEN[name]["hash"]
