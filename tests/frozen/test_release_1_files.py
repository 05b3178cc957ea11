"""Files that the first release wrote, under Python 3.11. Every later release must open them: never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from blockgame.play.playback import Playback
from blockgame.play.verify import rerun
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.records import Records
from blockgame.storage.replay_file import load_replay
from blockgame.storage.settings import SettingsFile
from tests.frozen.hashing import hash_of, pictures_of_playback

FIXTURES = Path(__file__).parent / "release-1"
REPLAYS = sorted((FIXTURES / "replays").glob("*.replay"))
RELOADED = json.loads((FIXTURES / "reloaded/hashes.json").read_text(encoding="utf-8"))


class EveryName:
    def __contains__(self, _):
        return True


def test_the_settings():
    file = SettingsFile(FIXTURES / "settings.toml", EveryName())
    settings = file.current
    assert file.problems == []
    assert settings.handling.das_ms == 95
    assert settings.keys.hold == ("C", "Ö@47")
    assert settings.gamepad.hint == ("x",)
    assert settings.display.patterns
    assert settings.menu.game == "nes"


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_replay_verifies_and_finds_its_record(path):
    replay = load_replay(path)
    assert rerun(replay) == replay.result
    records = Records(Path(shutil.copy(FIXTURES / "records.sqlite", ".")), pytest.fail)
    (record,) = records.history(fingerprint(replay.rules, replay.level))
    assert record.replay == path.name
    assert record.score == replay.result.score
    assert record.pace[-1][2] == replay.result.score


def test_all_of_them_are_there():
    assert len(REPLAYS) == 16


@pytest.mark.parametrize("name", RELOADED)
def test_a_replay_with_reloads_plays_every_frame_as_it_did(name):
    playback = Playback(load_replay(FIXTURES / f"reloaded/{name}.replay"))
    assert hash_of(pictures_of_playback(playback)) == RELOADED[name]


def test_an_old_unfinished_race_stays_in_the_history_but_does_not_rank():
    records = Records(Path(shutil.copy(FIXTURES / "records.sqlite", ".")), pytest.fail)
    replay = load_replay(next(path for path in REPLAYS if path.stem == "modern-mixed-dig"))
    table = fingerprint(replay.rules, replay.level)
    assert len(records.history(table)) == 1
    assert records.best(table) == []
