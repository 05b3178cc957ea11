import contextlib
import dataclasses
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from blockgame.engine.rules.declare import key
from blockgame.engine.rules.tables import LockRules
from blockgame.storage import StorageError, records_file
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.records import Record, Records, is_race
from tests.helpers import bundled, rules_from

PATH = Path("records.sqlite")
PLAIN = Record("A", "Title", 1, False, "2026-01-01T00:00:00", False, 60.0, 100, 4, 20, None, None, ((1.0, 1, 9),))
WRITER = f"""
from pathlib import Path
from blockgame.storage.records import Record, Records
for _ in range({{count}}):
    Records(Path("records.sqlite"), print).add({PLAIN!r})
    print(flush=True)
"""


def store(notices=None):
    return Records(PATH, pytest.fail if notices is None else notices.append)


def add(**changes):
    store().add(dataclasses.replace(PLAIN, **changes))


def test_each_set_of_rules_keeps_its_own_table():
    add(score=5)
    add(score=9)
    add(fingerprint="B", score=7)
    assert [[record.score for record in store().best(name)] for name in "ABC"] == [[9, 5], [7], []]
    assert [record.fingerprint for record in store().latest_of_each()] == ["B", "A"]


def test_a_race_is_ranked_by_time_among_those_who_finished():
    add(race=True, seconds=5.0, score=999)
    add(race=True, won=True, seconds=70.0)
    add(race=True, won=True, seconds=50.0)
    assert [record.seconds for record in store().best("A")] == [50, 70, 5]
    assert is_race(bundled("sprint"))
    assert is_race(bundled("dig"))
    assert not is_race(bundled("marathon"))
    assert not is_race(bundled("master ultra"))


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ('name = "Other"  # and a comment', True),
        ('pieces.T.color = "red"\ntheme.accent = "red"', True),
        ("board.width = 10", True),
        ('rotation.method = "table"', True),
        ('gravity.seconds_per_row = "(0.8-(level-1)*0.007)**(level-1)"', True),
        ("gravity.seconds_per_row = 1", False),
        ("pieces.T.weight = 2", False),
        ('rotation.kicks = "none"', False),
        ('spins.corners = ["L"]', False),
        ("goal.lines = 40", False),
    ],
)
def test_what_starts_a_new_table(change, same):
    assert (fingerprint(rules_from(f'extends = "modern"\n{change}'), 1) == fingerprint(bundled("modern"), 1)) == same


def test_the_starting_level_counts_however_it_is_set():
    chosen_in_the_menu = fingerprint(bundled("nes"), 18)
    assert chosen_in_the_menu == fingerprint(bundled("nes levels.start=18"), 18)
    assert chosen_in_the_menu != fingerprint(bundled("nes"), 0)


def test_a_key_that_a_later_release_adds_changes_nothing():
    later = dataclasses.make_dataclass("Later", [("new", int, key(7, "New."))], bases=(LockRules,), frozen=True)
    for rules in (bundled("modern"), bundled("nes lock.delay=30")):
        assert fingerprint(dataclasses.replace(rules, lock=later(**vars(rules.lock))), 1) == fingerprint(rules, 1)


@pytest.mark.parametrize("damage", [lambda raw: b"not a database" * 99, lambda raw: raw[:4096] + b"\xff" * 8192])
def test_a_damaged_file_is_reported_and_set_aside(damage):
    add()
    for number in (1, 2):
        damaged = damage(PATH.read_bytes())
        notices = []
        PATH.write_bytes(damaged)
        store(notices).add(PLAIN)
        assert Path(f"records.sqlite.damaged-{number}").read_bytes() == damaged
        assert len(notices) == 1
        assert store().best("A") == [PLAIN]


def test_a_newer_file_is_left_alone():
    with contextlib.closing(sqlite3.connect(PATH)) as database:
        database.execute("PRAGMA user_version = 99")
    before = PATH.read_bytes()
    with pytest.raises(StorageError, match="newer"):
        add()
    assert PATH.read_bytes() == before


def test_a_locked_file_is_not_taken_for_a_damaged_one(monkeypatch):
    add()
    monkeypatch.setattr("blockgame.storage.records_format._BUSY_SECONDS", 0.01)
    with contextlib.closing(sqlite3.connect(PATH, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="locked"):
            add()
    assert store().best("A") == [PLAIN]


def test_a_full_disk_spoils_no_earlier_record(monkeypatch):
    def connect_without_room(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    add()
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", connect_without_room)
    with pytest.raises(StorageError, match="full"):
        add(title="long" * 9999)
    assert store().best("A") == [PLAIN]


def test_two_games_at_once():
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER.format(count=15)], stdout=subprocess.DEVNULL) for _ in "ab"
    ]
    assert [writer.wait(60) for writer in writers] == [0, 0]
    assert len(store().best("A", count=99)) == 30


def test_a_killed_game_spoils_no_earlier_record():
    with subprocess.Popen([sys.executable, "-c", WRITER.format(count=9999)], stdout=subprocess.PIPE) as writer:
        for _ in range(5):
            writer.stdout.readline()
        writer.kill()
    assert store().best("A", count=5) == [PLAIN] * 5


COLUMNS = [field.name.replace("flags", "marks") for field in dataclasses.fields(Record)]
UNREADABLE = ["x'00ff'", "CAST(x'b7bdbfe9' AS TEXT)", "'words'", "''", "9e999", "-1.5", "'a' || char(0)"]
UNREADABLE_PACES = ["[[1, 2]]", "7", "null", "[[NaN, 1, 1]]", "[[1, Infinity, 1]]", f"[[1, 1, {10**400}]]", "[" * 9999]


def spoil_the_last_row(column, value):
    """As if it had been spoilt before rows had checksums."""
    with contextlib.closing(sqlite3.connect(PATH, isolation_level=None)) as database:
        database.execute(f"UPDATE games SET {column} = {value}, checksum = NULL WHERE id = (SELECT max(id) FROM games)")


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("value", UNREADABLE)
def test_one_unreadable_field_leaves_the_other_records_and_the_file(column, value):
    add()
    add(score=5)
    spoil_the_last_row(column, value)
    before = PATH.read_bytes()
    assert PLAIN in store().best("A")
    assert "A" in [record.fingerprint for record in store().latest_of_each()]
    assert PATH.read_bytes() == before


def test_an_unreadable_row_takes_no_place_among_the_best():
    add()
    add()
    spoil_the_last_row("score", "'words'")
    assert store().best("A", count=1) == [PLAIN]
    assert store().latest_of_each() == [PLAIN]


@pytest.mark.parametrize("pace", UNREADABLE_PACES, ids=lambda pace: pace[:20])
def test_a_record_does_without_an_unreadable_pace(pace):
    add()
    spoil_the_last_row("pace", f"'{pace}'")
    assert store().best("A") == [dataclasses.replace(PLAIN, pace=())]


@pytest.mark.parametrize("spoil", [lambda byte: byte | 0x80, lambda byte: byte ^ 0x20], ids=["not UTF-8", "case"])
def test_play_goes_on_whichever_byte_of_the_schema_is_damaged(spoil):
    add()
    sound = PATH.read_bytes()
    start = sound.index(b"CREATE TABLE")
    for place in range(start, sound.index(b")", start), 3):
        PATH.write_bytes(sound[:place] + bytes([spoil(sound[place])]) + sound[place + 1 :])
        notices = []
        store(notices).add(PLAIN)
        assert len(notices) == len(list(Path().glob("*.damaged-*"))), place
        for aside in Path().glob("*.damaged-*"):
            aside.unlink()


def test_every_game_is_read_a_batch_at_a_time(monkeypatch):
    monkeypatch.setattr("blockgame.storage.records._BATCH", 2)
    for score in range(3):
        add(score=score)
    games = store().all_games()
    assert next(games).score == 0
    add(score=3)
    assert [record.score for record in games] == [1, 2, 3]


def damage_one_of_two_rows():
    add()
    add(score=5)
    with contextlib.closing(sqlite3.connect(PATH, isolation_level=None)) as database:
        database.execute("UPDATE games SET score = 7 WHERE score = 5")


def test_a_game_that_waited_for_another_to_repair_the_file_does_not_repair_it_again(monkeypatch):
    @contextlib.contextmanager
    def after_the_other_game(path):
        monkeypatch.setattr(records_file, "exclusively", exclusively)
        store([]).add(dataclasses.replace(PLAIN, score=1))
        yield

    damage_one_of_two_rows()
    exclusively = records_file.exclusively
    monkeypatch.setattr(records_file, "exclusively", after_the_other_game)
    add(score=2)
    assert [record.score for record in store().all_games()] == [100, 1, 2]
    assert len(list(Path().glob("*.damaged-*"))) == 1


def test_a_damaged_file_that_cannot_be_written_is_read_and_left_as_it_is(monkeypatch):
    damage_one_of_two_rows()
    before = PATH.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)
    notices = []
    records = store(notices)
    assert list(records.all_games()) == records.best("A") == [PLAIN]
    assert (len(notices), PATH.read_bytes(), list(Path().glob("*.damaged-*"))) == (1, before, [])
