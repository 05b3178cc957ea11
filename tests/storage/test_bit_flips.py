"""One bit of a stored file is flipped. The file opens unchanged, or is called damaged and keeps what can be read."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from blockgame import Button, paths
from blockgame.engine.stream import Input
from blockgame.play.challenge import open_replay
from blockgame.play.run import Run
from blockgame.play.saving import RunSaver
from blockgame.storage import StorageError, challenge
from blockgame.storage.journal import Journal
from blockgame.storage.records import Records
from blockgame.storage.replay_file import load_replay
from blockgame.storage.saved_games import Origin, load_saved, saved_files
from blockgame.storage.settings import SettingsFile
from tests.frozen.test_release_1_files import EveryName
from tests.helpers import ROOT, tick

FROZEN = ROOT / "tests/frozen/release-3"
FLIPS = 3000 if os.environ.get("HYPOTHESIS_PROFILE") == "deep" else 120
RECORDS = Path("records.sqlite")


def flipped(content, bit):
    return content[: bit // 8] + bytes([content[bit // 8] ^ 1 << bit % 8]) + content[bit // 8 + 1 :]


def flips_of(content, *also):
    """At seeded places, and in every bit of the bytes at `also`."""
    bits = random.Random(len(content)).sample(range(8 * len(content)), FLIPS)
    for bit in [*bits, *(8 * (place % len(content)) + bit for place in also for bit in range(8))]:
        yield bit // 8, flipped(content, bit)


def assert_opens_unchanged_or_is_refused(original, *also):
    sound = open_replay(str(original))
    path = Path(f"copy{original.suffix}")
    refused = 0
    for place, content in flips_of(original.read_bytes(), *also):
        path.write_bytes(content)
        try:
            assert open_replay(str(path)) == sound, place
        except StorageError as error:
            refused += 1
            assert "newer" not in str(error), place
            assert path.read_bytes() == content
    assert refused > FLIPS // 2


@pytest.mark.parametrize("name", ["replays/*blobs*", "matches/two-rates.replay"])
def test_a_replay(name):
    assert_opens_unchanged_or_is_refused(next(FROZEN.glob(name)), 0, 1, 2, 3, -1)


def test_the_replay_of_a_match_that_was_cut_short():
    Journal(Path("cut.replay")).catch_up(load_replay(FROZEN / "matches/duel.replay"))
    assert_opens_unchanged_or_is_refused(Path("cut.replay"), 0, -1)


def test_a_challenge():
    path = Path("sent.challenge")
    path.write_text(challenge.write_line(load_replay(next(FROZEN.glob("replays/*ten-lines*")))))
    assert_opens_unchanged_or_is_refused(path, *range(len("blockgame-1-1000-")), -1)


def saved_game():
    """A file of today's format, with a line for each of three parts of a game."""
    replay = load_saved(Path(shutil.copy(FROZEN / "saved/modern-dig.jsonl", "old.jsonl"))).replay
    session = Run.at_end_of(replay)
    saver = RunSaver(session, Origin(("modern", "dig")), pytest.fail)
    for _ in range(3):
        saver.save()
        tick(session.game, 10)
        session.player.apply(Input(session.game.frame, Button.HARD_DROP, pressed=True))
        session.player.apply(Input(session.game.frame, Button.HARD_DROP, pressed=False))
    (path,) = saved_files(paths.saved_games())
    return path


def test_a_saved_game():
    path = saved_game()
    whole = path.read_bytes()
    sound = load_saved(path)
    endings = [place for place, byte in enumerate(whole) if byte == ord("\n")]
    for place, content in flips_of(whole, whole.index(b'"format":') + 9, *endings, endings[0] - 12, len(whole) - 40):
        shutil.rmtree(path.parent)
        path.parent.mkdir()
        path.write_bytes(content)
        try:
            saved = load_saved(path)
        except StorageError as error:
            assert "damaged" in str(error)
            assert place <= endings[1], "what came before the damage is kept"
        else:
            if not saved.damage:
                assert saved == sound
                continue
            assert saved.replay.result.pieces == 12 + sum(ending < place for ending in endings[2:])
            assert saved.replay.stream == sound.replay.stream[: len(saved.replay.stream)]
            assert load_saved(path) == replace(saved, damage=""), "it is reported once"
        assert content in [kept.read_bytes() for kept in path.parent.glob("*.damaged*")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"[-1, 2]]", b"[-9, 2]]"),
        (b"previews", b"qreviews"),
        (b'"format": 1', b'"format": 3'),
        (b'"edition": 3', b'"edition": 7'),
    ],
    ids=["a kick", "a key", "the format", "the edition"],
)
def test_a_saved_game_from_before_the_checks(old, new):
    path = Path("old.jsonl")
    whole = (FROZEN / "saved/modern-dig.jsonl").read_bytes()
    assert old in whole
    path.write_bytes(whole.replace(old, new, 1))
    with pytest.raises(StorageError, match="damaged"):
        load_saved(path)


def rows_in(records):
    return [*records.all_games(), *records.matches()]


def records_of_today():
    shutil.copy(FROZEN / "records.sqlite", RECORDS)
    rows = rows_in(Records(RECORDS, pytest.fail))
    return RECORDS.read_bytes(), rows


def test_the_records():
    whole, rows = records_of_today()
    tables = {row.fingerprint: Records(RECORDS, pytest.fail).best(row.fingerprint) for row in rows}
    kept = []
    for place, content in flips_of(whole, 63, whole.index(b"CREATE TABLE games") + 30):
        RECORDS.write_bytes(content)
        notices = []
        records = Records(RECORDS, notices.append)
        found = rows_in(records)
        if not notices:
            assert found == rows, place
            assert {table: records.best(table) for table in tables} == tables, place
            continue
        aside = Path("records.sqlite.damaged-1")
        assert aside.read_bytes() == content
        aside.unlink()
        assert set(found) <= set(rows), place
        kept.append(len(found))
    assert len(kept) > FLIPS // 10
    assert sum(count >= len(rows) - 1 for count in kept) > 0.95 * len(kept)


def page_of(name):
    with closing(sqlite3.connect(RECORDS)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,))
    return 4096 * (page - 1)


def test_a_damaged_index_from_before_the_checksums_loses_nothing():
    _, rows = records_of_today()
    whole = Path(shutil.copy(FROZEN / "records.sqlite", RECORDS)).read_bytes()
    RECORDS.write_bytes(flipped(whole, 8 * whole.index(rows[0].fingerprint.encode(), page_of("games_by_rules"))))
    notices = []
    records = Records(RECORDS, notices.append)
    assert records.best(rows[0].fingerprint) == [rows[0]]
    assert rows_in(records) == rows
    assert notices[0].endswith("carried over: 15.")


def test_a_lost_page_of_matches_loses_no_game():
    _, rows = records_of_today()
    whole = Path(shutil.copy(FROZEN / "records.sqlite", RECORDS)).read_bytes()
    start = page_of("matches")
    RECORDS.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
    assert rows_in(Records(RECORDS, lambda _: None)) == rows[:12]


def test_the_settings():
    """The player may edit them, so a flip that leaves a sound value is an edit. It changes no other value."""
    path = Path("settings.toml")
    whole = (FROZEN / "settings.toml").read_bytes()
    sound = SettingsFile(FROZEN / "settings.toml", EveryName()).current

    def values(settings):
        return [value for table in vars(settings).values() if table != 1 for value in vars(table).values()]

    for place, content in flips_of(whole):
        path.write_bytes(content)
        file = SettingsFile(path, EveryName())
        changed = sum(new != old for new, old in zip(values(file.current), values(sound), strict=True))
        assert file.problems or changed <= 1, place
        assert path.read_bytes() == content
