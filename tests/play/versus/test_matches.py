import gzip
import json
import time
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from blockgame import Button
from blockgame.bot.paced import BOT_HANDLING
from blockgame.cli import main
from blockgame.engine.versus.match import Seat
from blockgame.play.versus.playback import rerun_match
from blockgame.play.versus.session import Lineup, MatchSession
from blockgame.storage import StorageError
from blockgame.storage.match_file import load_any_replay, save_match
from tests.helpers import bundled

QUICK = ["big", "--set", "attack.clear=[0,2,3]", "--set", "attack.cancel=false", "--pace", "4", "--bots", "0", "1"]


def two_people(stack="modern"):
    """The right player drops pieces twice as fast, and so loses each round."""
    session = MatchSession(Lineup((Seat(bundled(stack)), Seat(bundled("nes"))), 2, None), 5, lambda *_: None)
    step = 0
    while not session.finished:
        step += 1
        session.press(0, Button.LEFT if step % 2 else Button.CW, step / 10)
        session.press(1, Button.SOFT_DROP, step / 10)
    return session


@pytest.fixture(scope="module")
def replay():
    return two_people().replay()


def test_a_match_is_one_replay_that_verifies(replay, capsys):
    path = save_match(replay, Path())
    assert load_any_replay(path) == replay
    assert main(["replay", str(path), "--verify"]) == 0
    assert "2 to 0 in 2 rounds" in capsys.readouterr().out


def test_a_replay_with_other_inputs_does_not(replay):
    first, second = replay.rounds
    swapped = replace(replay, rounds=(first, replace(second, inputs=second.inputs[::-1])))
    assert rerun_match(swapped)[1] == [2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 9}, "newer"), ({"seats": []}, "seats"), ({"rounds": [{"inputs": ["1*1", ""]}]}, "input 1")],
)
def test_a_damaged_match_is_refused(replay, change, cause):
    path = save_match(replay, Path())
    path.write_bytes(gzip.compress(json.dumps(json.loads(gzip.decompress(path.read_bytes())) | change).encode()))
    with pytest.raises(StorageError, match=cause):
        load_any_replay(path)


def test_bots_play_the_same_match_from_the_same_seed(capsys):
    answers = []
    for _ in range(2):
        assert main(["versus", *QUICK, "--rounds", "2", "--seed", "3", "--json", "--replay", "bots.replay"]) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0] == answers[1]
    assert sum(answers[0]["wins"]) + answers[0]["draws"] == 2
    assert main(["replay", "bots.replay", "--verify"]) == 0


@pytest.mark.parametrize("is_killed", [False, True])
def test_the_opponent_plays_from_a_process_that_ends_with_the_match(is_killed):
    seats = (Seat(bundled("modern")), Seat(bundled("modern"), BOT_HANDLING))
    session = MatchSession(Lineup(seats, 1, 1, Fraction(5)), 1, lambda *_: None)
    process = session.opponent.process
    if is_killed:
        process.kill()
    now = 0
    while not session.finished:
        now += 1 / 60
        session.advance(now)
        if session.match.round.games[1].placed >= 8:
            session.press(0, Button.HARD_DROP, now)
        else:
            time.sleep(0.002)
    assert session.match.winner == 1
    assert not process.is_alive()
    assert rerun_match(session.replay())[1] == []
