"""Whole games as each release played them, hashed frame by frame. Never record them again.

Each has its rules as text, so that a bundled file can be improved without touching them.
"""

import gzip
import json
from pathlib import Path

import pytest

from blockgame import Game, Handling
from blockgame.engine.rules import editions
from blockgame.storage.replay_layout import all_rules_from
from tests.frozen.hashing import full_picture, hash_of, picture, picture_with_cells, pictures_of_game


def unpacked(name):
    return json.loads(gzip.decompress((Path(__file__).parent / name).read_bytes()))


FIRST_RULES = unpacked("release-1/rules.json.gz")
FIRST = {
    name: game | {"rules": FIRST_RULES[game["stack"]]} for name, game in unpacked("release-1/games.json.gz").items()
}
SECOND = unpacked("release-2/games.json.gz")
THIRD = unpacked("release-3/games.json.gz")
# In these a correction of a later edition comes into play, so only their own edition gives the same game.
CORRECTED_FIRST = (
    "modern, instant handling",
    "modern instant, instant handling",
    "modern-plus sprint, instant handling",
)
CORRECTED_SECOND = ("a goal under a frame trigger", "random in triggers")
CORRECTED_THIRD = ("boxes of one colour",)


@pytest.fixture
def whole_frames(monkeypatch):
    """Timed handling changes nearly every game with held keys, and would hide what else has changed."""
    monkeypatch.setattr(editions.Edition, "times_inputs", False)


def new_game(frozen, edition):
    rules = all_rules_from([frozen["rules"]])[0]
    return Game(rules, frozen["seed"], handling=Handling(**frozen["handling"]), edition=edition)


def hash_now(frozen, edition, picture):
    return hash_of(pictures_of_game(new_game(frozen, edition), frozen["inputs"], picture))


@pytest.mark.parametrize("name", FIRST)
def test_a_game_of_the_first_release_plays_as_it_did(name):
    assert hash_now(FIRST[name], editions.FIRST, picture) == FIRST[name]["hash"]


@pytest.mark.parametrize("name", SECOND)
def test_a_game_of_the_second_release_plays_as_it_did(name):
    assert hash_now(SECOND[name], editions.SECOND, full_picture) == SECOND[name]["hash"]


@pytest.mark.parametrize("name", FIRST)
def test_a_game_of_the_first_release_changes_only_by_a_correction(name, whole_frames):
    has_changed = hash_now(FIRST[name], editions.CURRENT, picture) != FIRST[name]["hash"]
    assert has_changed == (name in CORRECTED_FIRST)


@pytest.mark.parametrize("name", SECOND)
def test_a_game_of_the_second_release_changes_only_by_a_correction(name, whole_frames):
    has_changed = hash_now(SECOND[name], editions.CURRENT, full_picture) != SECOND[name]["hash"]
    assert has_changed == (name in CORRECTED_SECOND)


@pytest.mark.parametrize("name", THIRD)
def test_a_game_of_the_third_release_plays_as_it_did(name):
    game = new_game(THIRD[name], editions.THIRD)
    assert hash_of(pictures_of_game(game, THIRD[name]["inputs"], picture_with_cells)) == THIRD[name]["hash"]
    assert game.checksum() == THIRD[name]["checksum"]


@pytest.mark.parametrize("name", THIRD)
def test_a_game_of_the_third_release_changes_only_by_a_correction(name, whole_frames):
    has_changed = hash_now(THIRD[name], editions.CURRENT, picture_with_cells) != THIRD[name]["hash"]
    assert has_changed == (name in CORRECTED_THIRD)
