import csv
import io
import json
from dataclasses import replace

import pytest

import blockgame
from blockgame import Button, Game, paths
from blockgame.cli import main
from blockgame.play.practice.drill import Drill
from blockgame.play.practice.practice import Practice
from blockgame.play.results.splits import splits_of
from blockgame.play.results.stats import Effort, chosen_panel
from blockgame.play.results.trend import Trend
from blockgame.storage.records import Record, Records, Standing
from blockgame.storage.settings import Panel
from tests.helpers import new_run

PACE = ((4.0, 8, 0), (6.5, 12, 0), (9.0, 19, 0), (11.0, 20, 0))
SPRINT = Record(
    "f", "Sprint", 1, True, "2027-01-01T12:00:00", True, 50.0, 900, 40, 100, None, None, PACE, must_win=True
)


@pytest.fixture
def records():
    return Records(paths.home() / "records.sqlite", pytest.fail)


def test_a_split_ends_with_the_clear_that_reaches_its_line():
    assert splits_of(SPRINT) == [(10, 6.5, 6.5), (20, 11.0, 4.5)]


def test_a_long_game_keeps_its_splits_exactly():
    rules = blockgame.load("zen", settings=["board.width=4", 'randomizer={kind="sequence", order=["I"]}'])
    session = new_run(rules, 1)
    while session.game.lines < 450:
        session.game.wait_for_piece()
        session.game.tick()
        session.game.do("hard_drop")
    assert len(session.statistics.pace) < 300
    assert {lines for _, lines, _ in session.statistics.pace} >= set(range(10, 451, 10))


def test_an_average_drops_the_best_the_worst_and_unfinished_games(records):
    for seconds in (99.0, 50.0, 10.0, 52.0, 90.0, 57.0):
        records.add(replace(SPRINT, seconds=seconds))
    records.add(replace(SPRINT, seconds=3.0, won=False))
    trend = Trend(records.merits("f"), SPRINT)
    assert trend.text_of(trend.average(5)) == "0:53.000"
    assert trend.average(12) is None


def test_where_fewer_is_better_the_figure_is_shown_without_a_sign():
    thrift = replace(SPRINT, standings=(Standing(1, "", ""), Standing(-80, "Pieces", "80")))
    assert Trend([-80], thrift).text_of(-81.5) == "81.5"


def test_the_most_frequent_fault_is_drilled():
    rules = blockgame.load("zen", settings=['randomizer={kind="sequence", order=["O"]}'])
    session = new_run(rules, 1)
    for taps in ([Button.RIGHT, Button.LEFT], [Button.LEFT] * 4, [Button.RIGHT], [Button.LEFT] * 4):
        session.game.wait_for_piece()
        for button in [*taps, Button.HARD_DROP]:
            session.controls[0].press(button, 0)
            session.controls[0].release(button, 0)
    (fault, count), (rarer, _) = session.finesse.most_frequent(3)
    assert (fault.inputs, count) == (("slide_left",), 2)
    assert rarer.inputs == ()
    drill = Drill(Practice(Game(rules)), 1, [fault])
    assert set(drill.target.placement.cells) == {(0, 0), (1, 0), (0, 1), (1, 1)}


@pytest.mark.parametrize(
    ("choice", "captions"),
    [
        (Panel(), ["Time", "Lines", "PPS", "Pieces"]),
        (Panel(kpp=True), ["Time", "Lines", "PPS", "Pieces", "KPP"]),
        (Panel(pps=True, kpp=True, apm=True, finesse=True), ["Time", "Lines", "PPS", "KPP", "APM", "Faults"]),
        (Panel(finesse=True, usual=False), ["Time", "Lines", "Faults"]),
    ],
)
def test_the_player_chooses_the_panel(choice, captions):
    panel = chosen_panel(Game(blockgame.load("sprint")), choice, Effort(0, 0))
    assert [reading.caption for reading in panel] == captions


def test_the_records_come_out_as_text_and_json(records, capsys):
    records.add(replace(SPRINT, keys=300))
    assert main(["records"]) == 0
    assert capsys.readouterr().out == "Sprint, level 1: best 0:50.000 in 1 game\n"
    assert main(["records", "--json"]) == 0
    [game] = json.loads(capsys.readouterr().out)["games"]
    assert (game["pps"], game["kpp"], game["splits"]) == (2, 3, [6.5, 11])


@pytest.mark.parametrize("title", ["=1+1", '+"a", b', "-x", "@SUM(A1)", " =1"])
def test_in_csv_a_name_stays_text(records, capsys, title):
    records.add(replace(SPRINT, title=title, score=-5))
    assert main(["records", "--csv"]) == 0
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert row["title"] == f"'{title}"
    assert row["score"] == "-5"
