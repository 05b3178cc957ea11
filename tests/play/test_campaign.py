import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import blockgame
from benchmarks.campaign import pass_step
from blockgame.loader.campaign.reading import default_campaign
from blockgame.play.campaign.progress import Progress
from blockgame.play.campaign.targets import INDEX, index_text, targets_of
from blockgame.play.results.medals import distance_to
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.match_records import MatchRecord
from blockgame.storage.records import Record, Records
from tests.helpers import ROOT, bundled, tick

CAMPAIGN = default_campaign()
TARGETS = targets_of(CAMPAIGN)
QUICK_STEPS = [
    *(step.key for step in CAMPAIGN.branches["First steps"]),
    *("sprint-20", "sprint-gold", "dig-10", "rubble", "corkscrew", "dustpan", "capsules", "trapdoor", "novice-bot"),
]
"""`python -m benchmarks steps` passes them all."""


@pytest.fixture
def records(tmp_path):
    return Records(tmp_path / "records.sqlite", pytest.fail)


def progress(records):
    return Progress(CAMPAIGN, TARGETS, records.achievements())


def sprint(seconds, stack="sprint", **changes):
    table = fingerprint(bundled(stack), 1)
    record = Record(table, "Sprint", 1, True, "2026-01-01T12:00:00+00:00", True, seconds, 900, 40, 101, None, None, ())
    return replace(record, must_win=True, **changes)


def duel(strength, rounds, won=True):
    table = fingerprint(bundled("duel"), 1)
    return MatchRecord("2026-01-01", "Duel", table, table, 2, "", strength, won, rounds, 0, 60.0, 9, 90, None)


def test_the_index_is_current():
    assert INDEX.read_text(encoding="utf-8") == index_text(), "run: python assets/campaigns.py"


@pytest.mark.parametrize("key", QUICK_STEPS)
def test_the_bot_or_the_solver_passes_a_step(records, key):
    assert key not in progress(records).passed
    assert pass_step(CAMPAIGN, CAMPAIGN.steps[key], records)


def test_a_newcomer_begins_at_the_beginning(records):
    assert progress(records).next_step.key == "move"
    assert not records.path.exists()


@pytest.mark.parametrize(("seconds", "medal"), [(180.01, 0), (180.0, 1), (50.0, 3), (30.0, 4), (20.0, 5)])
def test_a_record_from_before_its_medal_is_judged_again(records, seconds, medal):
    records.add(sprint(seconds))
    assert progress(records).medals["sprint"] == medal
    assert ("sprint" in progress(records).passed) == (medal >= 1)
    assert ("sprint-gold" in progress(records).passed) == (medal >= 3)
    assert progress(records).medals_won() == ({medal: 1} if medal else {})


def test_a_race_that_was_lost_early_earns_nothing(records):
    records.add(sprint(5.0, won=False))
    assert progress(records).passed == set()


def test_another_rotation_counts_and_another_game_does_not(records):
    records.add(sprint(40.0, "nes sprint"))
    assert progress(records).passed == set()
    records.add(sprint(40.0, "modern-plus sprint"))
    assert progress(records).passed == {"sprint", "sprint-gold"}


def test_a_practised_player_is_not_sent_back_to_the_keys(records):
    records.add(sprint(100.0))
    assert progress(records).next_step.branch != "First steps"


def test_a_damaged_row_is_passed_over(records):
    records.add(sprint(100.0))
    records.add(sprint(10.0))
    with closing(sqlite3.connect(records.path)) as database, database:
        database.execute("UPDATE games SET score = 'x', medal = 'y' WHERE id = 2")
    assert progress(records).medals["sprint"] == 1


@pytest.mark.parametrize(
    ("match", "passed"),
    [
        (duel(1, 1), {"novice-bot"}),
        (duel(3, 1), {"novice-bot", "casual-bot"}),
        (duel(3, 2), {"novice-bot", "casual-bot", "skilled-bot"}),
        (duel(5, 1, won=False), set()),
        (duel(None, 2), set()),
        (replace(duel(5, 2), their_fingerprint="a handicap"), set()),
    ],
)
def test_a_match_passes_the_steps_of_that_bot_and_weaker_ones(records, match, passed):
    records.add_match(match)
    assert progress(records).passed == passed


def test_the_records_of_the_last_release_are_on_the_map(records):
    shutil.copy(ROOT / "tests/frozen/release-2/records.sqlite", records.path)
    assert {key: progress(records).medals[key] for key in progress(records).passed} == {"blobs": 1, "capsules": 3}


@pytest.mark.parametrize(
    ("condition", "distance"),
    [
        ("seconds <= 1", "1.500 s too slow"),
        ("seconds >= 4", "1.500 s short"),
        ("score >= 1_200", "1,200 short"),
        ("frames <= 100", "50 too many"),
        ("seconds <= 9", None),
        ("won and seconds <= 1", None),
        ("score * 2 > 9", None),
    ],
)
def test_the_distance_to_a_medal(condition, distance):
    rules = blockgame.load("zen", settings=[f'goal.medals=["{condition}"]'])
    game = blockgame.Game(rules)
    tick(game, 150)
    assert distance_to(1, game) == distance
