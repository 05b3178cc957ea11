import dataclasses
from pathlib import Path

import pytest

from blockgame import load, paths
from blockgame.loader import catalog
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.record_tables import table_of
from blockgame.storage.records import Records
from tests.helpers import bundled, rules_from, write
from tests.storage.test_records import PLAIN

EARLIER_FILES = sorted((paths.ASSETS / "earlier-rulesets").glob("*/*.toml"))
EARLIER_DIG = paths.ASSETS / "earlier-rulesets/release-2/dig.toml"


@pytest.mark.parametrize("path", EARLIER_FILES, ids=lambda path: path.stem)
def test_each_earlier_file_loads_and_differs_in_play_from_the_bundled_one(path):
    assert fingerprint(load(path), 1) != fingerprint(load(catalog.bundled_files()[path.stem]), 1)


@pytest.mark.parametrize("under", [["modern"], ["nes", "pentomino"], ["mine.toml"]])
def test_an_improved_file_keeps_its_records_on_any_stack(under):
    write("mine.toml", 'extends = "modern"\nboard.width = 7')
    settings = ["queue.previews=2"]
    names = [*under, "dig"]
    before = load(*under, EARLIER_DIG, settings=settings)
    now = load(*names, settings=settings)
    assert table_of(now, 3, names, settings) == (fingerprint(now, 3), fingerprint(before, 3))


def test_a_game_saved_before_the_improvement_joins_the_same_table():
    before = load(EARLIER_DIG)
    assert set(table_of(before, 1, ["dig"])) == set(table_of(bundled("dig"), 1, ["dig"]))


def test_rules_that_are_not_the_stacks_stand_alone():
    rules = bundled("dig board.width=7")
    assert table_of(rules, 1, ["dig"]) == (fingerprint(rules, 1),)


def test_the_versions_of_a_game_are_listed_once_and_ranked_together():
    records = Records(Path("records.sqlite"), pytest.fail)
    records.add(dataclasses.replace(PLAIN, fingerprint="old", score=9))
    records.add(dataclasses.replace(PLAIN, fingerprint="new", other_versions=("old",), score=5))
    (latest,) = records.latest_of_each()
    assert [record.score for record in records.best(*latest.table)] == [9, 5]


def test_old_records_stay_with_a_game_whose_boxes_now_tell_colours_apart():
    boxes = 'extends = "modern"\nboxes.mono = { sizes = [[2, 2]], same = "color" }\n'
    shared = rules_from(boxes + 'pieces.S.color = "red"\npieces.Z.color = "red"')
    assert table_of(shared, 1) == (fingerprint(shared, 1), fingerprint(rules_from(boxes), 1))
