"""Files that the third release wrote. Every later release must open them: never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from blockgame import Game
from blockgame.bot.player import play_piece
from blockgame.bot.strengths import STRENGTHS
from blockgame.loader.campaign.reading import default_campaign
from blockgame.play.campaign.progress import Progress
from blockgame.play.campaign.targets import targets_of
from blockgame.play.challenge import open_challenge
from blockgame.play.playback import Playback
from blockgame.play.saving import continued
from blockgame.play.verify import rerun_match
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.record_tables import table_of
from blockgame.storage.records import Records
from blockgame.storage.replay_file import load_replay
from blockgame.storage.saved_games import load_saved
from blockgame.storage.settings import SettingsFile
from tests.frozen.hashing import hash_of, picture_with_cells, pictures_of_match, pictures_of_playback
from tests.frozen.test_release_1_files import EveryName
from tests.helpers import bundled

FIXTURES = Path(__file__).parent / "release-3"
HASHES, TABLES, BOTS, SCORES = (
    json.loads((FIXTURES / f"{name}.json").read_bytes()) for name in ("hashes", "tables", "bots", "scores")
)
MATCHES, REPLAYS, SAVED, CHALLENGES = (
    [name for name in HASHES if name.startswith(folder)] for folder in ("matches/", "replays/", "saved/", "challenges/")
)


def copy_of(name):
    return Path(shutil.copy(FIXTURES / name, "."))


def hash_of_replay(replay):
    return hash_of(pictures_of_playback(Playback(replay), picture_with_cells))


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_plays_every_frame_as_it_did(name):
    playback = Playback(load_replay(FIXTURES / name))
    assert hash_of(pictures_of_match(playback, picture_with_cells)) == HASHES[name]


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_verifies_with_its_scores(name):
    match, wrong_rounds = rerun_match(load_replay(FIXTURES / name))
    assert wrong_rounds == []
    assert list(match.wins) == SCORES[name]["wins"]
    assert [score.attack for score in match.scores] == SCORES[name]["attack"]


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_plays_every_frame_as_it_did(name):
    assert hash_of_replay(load_replay(FIXTURES / name)) == HASHES[name]


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_finds_its_record(name):
    replay = load_replay(FIXTURES / name)
    (record,) = Records(copy_of("records.sqlite"), pytest.fail).history(fingerprint(replay.rules, replay.level))
    assert (record.replay, record.score) == (Path(name).name, replay.result.score)


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_plays_every_frame_as_it_did(name):
    assert hash_of_replay(open_challenge(str(FIXTURES / name))) == HASHES[name]


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_game_plays_every_frame_as_it_did(name):
    assert hash_of_replay(load_saved(copy_of(name)).replay) == HASHES[name]


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_game_can_be_continued(name):
    assert continued(load_saved(copy_of(name))).game.placed == 12


def test_the_records_of_matches():
    matches = Records(copy_of("records.sqlite"), pytest.fail).matches()
    assert [(match.title, match.seats, match.won) for match in matches] == [
        ("Modern · Royale", 16, True),
        ("Modern · Teams", 4, True),
        ("Modern · Duel", 2, True),
    ]


def test_the_progress_in_the_campaign():
    campaign = default_campaign()
    achievements = Records(copy_of("records.sqlite"), pytest.fail).achievements()
    progress = Progress(campaign, targets_of(campaign), achievements)
    assert {key: progress.medals[key] for key in progress.passed} == {
        "blast": 1,
        "blobs": 1,
        "dig-10": 3,
        "gem-hunt": 1,
        "novice-bot": 0,
        "sprint-20": 4,
    }


def test_the_settings():
    file = SettingsFile(FIXTURES / "settings.toml", EveryName())
    settings = file.current
    assert file.problems == []
    assert (settings.online.name, settings.online.bind, settings.online.private) == ("小明", "127.0.0.1", True)
    assert (settings.cards.favourites, settings.cards.options) == (("blast",), {"sprint": {"length": "20"}})
    assert (settings.versus.mode, settings.versus.seats, settings.versus.crowd) == ("royale", 30, 2)
    assert (settings.handling.das_ms, settings.handling.soft_drop_factor) == (95, 12)
    assert settings.keys.button_1 == ("Q",)
    assert settings.panel.apm


def test_an_old_record_is_still_found_under_its_game():
    def table_now(stack):
        return table_of(bundled(stack), bundled(stack).levels.start, stack.split())

    assert [stack for stack, old in TABLES.items() if old not in table_now(stack)] == []


@pytest.mark.parametrize("name", BOTS)
def test_each_bot_plays_its_seeded_game(name):
    stack, strength = name.split()
    game = Game(bundled(stack), 4)
    pictures = []
    for _ in range(20):
        play_piece(game, STRENGTHS[int(strength)].chooser)
        pictures.append(picture_with_cells(game))
    assert hash_of(pictures) == BOTS[name]
