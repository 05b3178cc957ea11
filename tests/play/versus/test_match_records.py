"""Matches against bots are recorded."""

import sqlite3
from fractions import Fraction

import blockgame
from blockgame.engine.rules.button_event import ButtonEvent
from blockgame.engine.rules.inputs import Button
from blockgame.engine.versus.match import Match
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.record import record_of
from blockgame.storage.fingerprint import fingerprint
from blockgame.storage.records import Records

RULES = blockgame.load("modern")


def played(loser, *others, wins=1):
    """The seat `loser` drops its pieces until it is out, and nobody else moves."""
    lineup = Lineup((Person(), *others), RULES, RULES, wins)
    match = Match(lineup.seats(), 1, wins)
    player = match.round.players[loser]
    while not player.game.over:
        player.send(ButtonEvent(Button.HARD_DROP, True))
        player.send(ButtonEvent(Button.HARD_DROP, False))
        match.tick()
    match.tick()
    return record_of(lineup, match, None)


def test_each_match_is_kept_with_its_strength_and_its_rules(tmp_path):
    records = Records(tmp_path / "records.sqlite", print)
    for loser, strength in ((1, 2), (0, 2), (0, 5)):
        records.add_match(played(loser, Bot(strength)))
    assert [(match.strength, match.won) for match in records.matches()] == [(5, False), (2, False), (2, True)]
    assert {match.fingerprint for match in records.matches()} == {fingerprint(RULES, RULES.levels.start)}


def test_a_slowed_bot_is_not_its_strength():
    assert played(1, Bot(5, Fraction(1, 10))).strength is None


def test_an_undecided_match_has_no_record():
    assert played(0, Bot(2), wins=2) is None


def test_leaving_a_crowd_once_out_is_a_loss():
    record = played(0, Bot(2), Bot(2))
    assert not record.won
    assert record.pieces > 0


def test_an_unreadable_row_is_passed_over(tmp_path):
    records = Records(tmp_path / "records.sqlite", print)
    lost = played(0, Bot(1))
    records.add_match(played(1, Bot(1)))
    records.add_match(lost)
    database = sqlite3.connect(records.path, isolation_level=None)
    database.execute("UPDATE matches SET attack = 'much' WHERE won")
    database.close()
    assert records.matches() == [lost]
