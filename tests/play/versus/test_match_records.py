"""Matches are recorded, with the stats of each round."""

import csv
import io
import json
import sqlite3
from dataclasses import replace
from fractions import Fraction

import pytest

import blockgame
from blockgame.engine.rules.button_event import ButtonEvent
from blockgame.engine.rules.inputs import Button
from blockgame.play.playback import Playback
from blockgame.play.results import export
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.record import local_record, online_record
from blockgame.play.versus.round_stats import MatchWithStats
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.records import Records
from tests.helpers import bundled

RULES = blockgame.load("modern")


def played(loser, *others, wins=1):
    lineup = Lineup((Person(), *others), RULES, RULES, wins)
    return local_record(lineup, after_a_top_out(lineup, loser))


def after_a_top_out(lineup, loser):
    """The seat `loser` drops its pieces until it is out, and nobody else moves."""
    match = MatchWithStats(lineup.seats(), 1, lineup.wins_needed)
    player = match.round.players[loser]
    while not player.game.over:
        player.send(ButtonEvent(Button.HARD_DROP, True))
        player.send(ButtonEvent(Button.HARD_DROP, False))
        match.tick()
    match.tick()
    return match


def test_each_match_is_kept_with_its_strength_and_its_rules(tmp_path):
    records = Records(tmp_path / "records.sqlite", print)
    for loser, strength in ((1, 2), (0, 2), (0, 5)):
        records.add_match(played(loser, Bot(strength)))
    assert [(match.strength, match.won) for match in records.matches()] == [(5, False), (2, False), (2, True)]
    assert {match.fingerprint for match in records.matches()} == {fingerprint(RULES, RULES.levels.start)}


def test_a_slowed_bot_is_not_its_strength():
    assert played(1, Bot(5, Fraction(1, 10))).strength is None


def test_an_undecided_match_is_neither_won_nor_lost():
    record = played(0, Bot(2), wins=2)
    assert (record.result, record.rounds_lost, record.counts_in_tally) == ("unfinished", 1, False)


def test_leaving_a_crowd_once_out_is_a_loss():
    record = played(0, Bot(2), Bot(2))
    assert record.result == "lost"
    assert record.pieces > 0
    assert [player.rounds[0].place for player in record.players] == [3, 0, 0]


def test_leaving_while_a_teammate_plays_on_is_no_loss():
    rules = bundled("modern teams")
    lineup = Lineup((Person(), *[Bot(1)] * 3), rules, rules, 1)
    assert local_record(lineup, after_a_top_out(lineup, 0)).result == "unfinished"


def test_leaving_a_race_after_finishing_first_is_a_win():
    rules = bundled("modern race goal.lines=2")
    lineup = Lineup((Person(), Bot(1), Bot(1)), rules, rules, 1)
    match = MatchWithStats(lineup.seats(), 1, 1)
    bot = Bot(3).in_this_process(match.round.players[0])
    while not bot.game.over:
        bot.act()
        match.tick()
    assert not match.round.over
    record = local_record(lineup, match)
    assert (record.result, record.rounds_won, record.rounds_lost) == ("won", 1, 0)


def test_only_one_person_against_bots_can_pass_a_campaigns_step(tmp_path):
    records = Records(tmp_path / "records.sqlite", print)
    lineup = Lineup((Person(), Person()), RULES, RULES, 1)
    match = after_a_top_out(lineup, 1)
    records.add_match(local_record(lineup, match))
    records.add_match(online_record(match, 0, was_ended_by_room=True))
    assert [record.won for record in records.matches()] == [True, True]
    assert records.achievements().victories == []


@pytest.mark.parametrize(
    ("seat", "was_ended_by_room", "result"),
    [(0, True, "won"), (1, True, "lost"), (None, True, "watched"), (0, False, "unfinished")],
)
def test_the_leader_wins_a_match_that_the_room_ends_early(seat, was_ended_by_room, result):
    match = after_a_top_out(Lineup((Person("Ann"), Person("Bo")), RULES, RULES, 2), 1)
    assert online_record(match, seat, was_ended_by_room=was_ended_by_room).result == result


def test_each_rounds_stats_are_those_of_its_replay(tmp_path):
    rules = bundled("modern duel top_out.seconds=30")
    match, replay = play_bots(Lineup((Bot(4), Bot(2)), rules, rules, 2), 2, 2, lambda _: None)
    records = Records(tmp_path / "records.sqlite", print)
    records.add_match(local_record(Lineup((Bot(4), Person()), rules, rules, 2), match))
    written, table = io.StringIO(), io.StringIO()
    export.write_json([], map(export.match_row, records.matches()), written)
    export.write_csv([], map(export.match_row, records.matches()), table)
    (row,) = json.loads(written.getvalue())["matches"]
    playback = Playback(replay)
    for index in range(2):
        playback.go_to_round(index)
        playback.seek(playback.recorded.frames)
        assert any(game.progress.garbage for game in playback.round.games)
        for game, player in zip(playback.round.games, row["players"], strict=True):
            attack, seconds = game.state.garbage_queue.made, game.frame / 60
            rates = [60 * attack / seconds, game.placed / seconds, (attack + game.progress.garbage) * 100 / seconds]
            assert [player["rounds"][index][rate] for rate in ("apm", "pps", "vs")] == pytest.approx(rates, abs=0.01)
    assert row["round_vs"] == [stats["vs"] for stats in row["players"][1]["rounds"]]
    (line,) = csv.DictReader(io.StringIO(table.getvalue()))
    assert line["round_vs"] == " | ".join(map(str, row["round_vs"]))


@pytest.mark.parametrize("text", ["", "{", "7", '[["a", 0, true, [["x"]]]]', '[["a", 0, true, [[1e999, 1, 1, 1, 1]]]]'])
def test_a_match_whose_rounds_cannot_be_read_keeps_its_totals(text):
    row = export.match_row(replace(played(0, Bot(1)), players_json=text))
    assert (row["players"], row["vs"]) == ([], None)
    assert row["pps"] > 0


def test_an_unreadable_row_is_passed_over(tmp_path):
    records = Records(tmp_path / "records.sqlite", print)
    lost = played(0, Bot(1))
    records.add_match(played(1, Bot(1)))
    records.add_match(lost)
    database = sqlite3.connect(records.path, isolation_level=None)
    database.execute("UPDATE matches SET attack = 'much' WHERE won")
    database.close()
    assert records.matches() == [lost]
