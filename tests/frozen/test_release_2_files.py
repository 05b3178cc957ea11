"""Files that the second release wrote. Every later release must open them: never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from blockgame import Game
from blockgame.bot.player import play_piece
from blockgame.bot.strengths import STRENGTHS
from blockgame.play.playback import Playback
from blockgame.play.saving import continued
from blockgame.play.verify import rerun_match
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.record_tables import table_of
from blockgame.storage.records import Records
from blockgame.storage.replay_file import load_replay
from blockgame.storage.saved_games import load_saved
from blockgame.storage.settings import SettingsFile
from tests.frozen.hashing import full_picture, hash_of, pictures_of_match, pictures_of_playback
from tests.frozen.test_release_1_files import EveryName
from tests.helpers import bundled

FIXTURES = Path(__file__).parent / "release-2"
HASHES, TABLES, BOTS = (json.loads((FIXTURES / f"{name}.json").read_bytes()) for name in ("hashes", "tables", "bots"))
MATCHES, REPLAYS, SAVED = (
    [name for name in HASHES if name.startswith(folder)] for folder in ("matches/", "replays/", "saved/")
)


def copy_of(name):
    return Path(shutil.copy(FIXTURES / name, "."))


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_plays_every_frame_as_it_did(name):
    assert hash_of(pictures_of_match(Playback(load_replay(FIXTURES / name)))) == HASHES[name]


@pytest.mark.parametrize("name", MATCHES)
def test_a_match_verifies(name):
    _, wrong_rounds = rerun_match(load_replay(FIXTURES / name))
    assert wrong_rounds == []


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_plays_every_frame_as_it_did(name):
    playback = Playback(load_replay(FIXTURES / name))
    assert hash_of(pictures_of_playback(playback, full_picture)) == HASHES[name]


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_finds_its_record(name):
    replay = load_replay(FIXTURES / name)
    (record,) = Records(copy_of("records.sqlite"), pytest.fail).history(fingerprint(replay.rules, replay.level))
    assert record.replay == Path(name).name


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_game_plays_every_frame_as_it_did(name):
    playback = Playback(load_saved(copy_of(name)).replay)
    assert hash_of(pictures_of_playback(playback, full_picture)) == HASHES[name]


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_game_can_be_continued(name):
    assert continued(load_saved(copy_of(name))).game.placed == 6


def test_the_settings():
    file = SettingsFile(FIXTURES / "settings.toml", EveryName())
    settings = file.current
    assert file.problems == []
    assert (settings.versus.opponent, settings.versus.wins) == (0, 3)
    assert (settings.versus.left, settings.versus.right) == ("blobs", "nes")
    assert settings.display.language == "zh_CN"
    assert settings.left_keys.hold == ("Q",)
    assert settings.right_handling.das_ms == 70


def test_an_old_record_is_still_found_under_its_game():
    def table_now(stack):
        return table_of(bundled(stack), bundled(stack).levels.start, stack.split())

    assert [stack for stack, old in TABLES.items() if old not in table_now(stack)] == []


@pytest.mark.parametrize("name", BOTS)
def test_each_strength_of_bot_plays_its_seeded_game(name):
    stack, strength = name.split()
    game = Game(bundled(stack), 4)
    pictures = []
    for _ in range(30):
        play_piece(game, STRENGTHS[int(strength)].chooser)
        pictures.append(full_picture(game))
    assert hash_of(pictures) == BOTS[name]
