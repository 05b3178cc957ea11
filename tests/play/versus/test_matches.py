import gzip
import json
import threading
from collections import Counter
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from blockgame import Button
from blockgame.bot.paced import BOT_HANDLING
from blockgame.cli import main
from blockgame.engine.game import Game
from blockgame.engine.seat import Seat
from blockgame.engine.stream import Input
from blockgame.play.playback import Playback
from blockgame.play.verify import rerun_match
from blockgame.play.versus.among_bots import play_bots
from blockgame.play.versus.lineup import Bot, Lineup, Person
from blockgame.play.versus.pool import BotPool
from blockgame.play.versus.session import MatchSession
from blockgame.storage import StorageError
from blockgame.storage.replay_file import load_replay, write_replay
from tests.helpers import bundled, left_edge

QUICK = ["big", "--set", "attack.clear=[0,2,3]", "--set", "attack.cancel=false", "--pace", "4"]


def written(replay):
    path = Path("match.replay")
    write_replay(replay, path)
    return path


def two_people(wins=2):
    return MatchSession(Lineup((Person(), Person()), bundled("modern"), bundled("nes"), wins), 5)


@pytest.fixture(scope="module")
def replay():
    """The right player holds soft drop, and so loses each round."""
    session = two_people()
    step = 0
    while not session.finished:
        step += 1
        session.controls[0].press(Button.LEFT if step % 2 else Button.CW, step / 10)
        session.controls[1].press(Button.SOFT_DROP, step / 10)
    return session.replay


@pytest.fixture(scope="module")
def crowd():
    rules = bundled("modern royale attack.clear=[0,1,2,3,4] attack.delay=20")
    return play_bots(Lineup(tuple(map(Bot, (2, 1, 1, 2, 1))), rules, rules, 1), 2, 1, lambda _: None)


def checksums(round_):
    return [game.checksum() for game in round_.games]


def test_a_match_is_one_replay_that_verifies(replay, capsys):
    path = written(replay)
    assert load_replay(path) == replay
    assert main(["replay", str(path), "--verify"]) == 0
    assert "2 to 0 in 2 rounds" in capsys.readouterr().out


@pytest.mark.parametrize(
    "spoil",
    [
        lambda round_: replace(round_, seats=round_.seats[::-1]),
        lambda round_: replace(round_, places=(2, 1)),
        lambda round_: replace(round_, seats=(replace(round_.seats[0], checksum="0"), round_.seats[1])),
    ],
)
def test_an_altered_replay_does_not(replay, spoil):
    first, second = replay.rounds
    assert rerun_match(replace(replay, rounds=(first, spoil(second))))[1] == [2]


def with_first_stream(data, text):
    data["rounds"][0]["inputs"][0] = text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.update(format=9), "newer"),
        (lambda data: data.update(edition=9), "newer"),
        (lambda data: data.update(seats=[]), "seats"),
        (lambda data: data["seats"][0].update(rules=5), "ruleset is missing"),
        (lambda data: data["seats"].append(data["seats"][0]), "an entry for each seat"),
        *(
            (lambda data, word=word: with_first_stream(data, word), "input 1")
            for word in ("1*1", "1<4:2", "1@7", "1xx")
        ),
    ],
)
def test_a_damaged_match_is_refused(replay, spoil, cause):
    path = written(replay)
    data = json.loads(gzip.decompress(path.read_bytes()))
    spoil(data)
    path.write_bytes(gzip.compress(json.dumps(data).encode()))
    with pytest.raises(StorageError, match=cause):
        load_replay(path)


def test_a_match_of_145_long_rounds_can_be_read(replay):
    long = replace(replay, rounds=(replace(replay.rounds[0], frames=36_000),) * 145)
    assert load_replay(written(long)) == long


def test_a_crowds_replay_verifies_with_its_knockouts(crowd):
    match, replay = crowd
    again, wrong = rerun_match(load_replay(written(replay)))
    assert wrong == []
    assert again.scores == match.scores
    assert sum(score.knockouts for score in match.scores) > 0


def test_seeking_in_a_crowds_replay_gives_what_playing_does(crowd):
    match, replay = crowd
    played = Playback(replay)
    for _ in range(1500):
        played.step()
    sought = Playback(replay)
    while not sought.seek(replay.rounds[0].frames, most_frames=500):
        pass
    assert sought.round.places == match.round.places
    assert sought.round.targets.of == match.round.targets.of
    sought.seek(1500)
    assert checksums(sought.round) == checksums(played.round)
    assert sought.round.targets.of == played.round.targets.of


def test_going_to_a_round_brings_the_wins_before_it(replay):
    playback = Playback(replay)
    playback.go_to_round(1)
    assert playback.wins == (1, 0)


def test_a_direction_held_through_the_countdown_is_charged():
    session = two_people()
    session.controls[0].press_ahead(Button.LEFT)
    start = left_edge(session.match.round.games[0])
    for step in range(1, 97):  # 1.5 s, and then less than a DAS
        session.advance(step / 60)
    assert session.match.round.players[0].stream == [Input(0, Button.LEFT, True, charged=True)]
    assert left_edge(session.match.round.games[0]) < start - 1


def versus_json(capsys, *arguments):
    assert main(["versus", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_bots_play_the_same_match_from_the_same_seed(capsys):
    arguments = [*QUICK, "--bots", "0", "1", "1", "--rounds", "2", "--seed", "3", "--replay", "bots.replay"]
    result = versus_json(capsys, *arguments)
    assert versus_json(capsys, *arguments) == result
    assert sum(result["wins"]) + result["draws"] == 2
    assert {len(result[name]) for name in ("wins", "attack", "pieces", "knockouts", "places")} == {3}
    assert main(["replay", "bots.replay", "--verify"]) == 0


def test_two_bots_of_one_strength_do_not_mirror_each_other(capsys):
    result = versus_json(capsys, *QUICK, "--bots", "1", "1", "--rounds", "2")
    assert (sum(result["wins"]), result["draws"]) == (2, 0)


def test_a_crowd_of_equal_bots_does_not_lock_in_one_frame():
    def first_lock(seat):
        player = Seat(bundled("modern royale"), BOT_HANDLING).new_game(seed=1, in_match=True)
        bot = Bot(1).in_this_process(player, seat)
        while not player.game.placed:
            bot.tick()
        return player.game.frame

    assert max(Counter(map(first_lock, range(40))).values()) <= 6


def test_a_timed_match_goes_to_the_better_score(capsys):
    timed = ["modern", "ultra", "--set", "attack.total=0", "--set", "goal.seconds=15"]
    assert versus_json(capsys, *timed, "--bots", "3", "1", "--rounds", "2")["wins"] == [2, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bots", "1"], "2 to 100 seats, and this has 1"),
        (["--bots", *["1"] * 101], "2 to 100 seats, and this has 101"),
        (["--bots", "1", "1", "--set", "versus.teams=3"], "2 seats cannot make 3 teams"),
        (["--bots", "1", "1", "--set", "versus.teams=1"], "One team has nobody to play against"),
        (["--two", "--opponents", "3"], "--opponents counts the bots"),
    ],
)
def test_seats_that_cannot_play_are_refused(arguments, message, capsys):
    assert main(["versus", "modern", *arguments]) == 1
    assert message in capsys.readouterr().err


def test_gem_fighters_bury_each_other_in_timed_gems():
    rules = bundled("fighter")
    match, replay = play_bots(Lineup((Bot(2, Fraction(2)), Bot(1, Fraction(2))), rules, rules, 1), 1, 1, lambda _: None)
    loser = next(game for game in match.round.games if game.over)
    assert all(game.state.garbage_queue.sent for game in match.round.games)
    assert any(block.kind == "timed" for row in loser.board.rows for block in row.values())
    assert rerun_match(replay)[1] == []


def test_games_are_pickled_for_the_workers_before_play_can_change_their_rules_caches(monkeypatch):
    threads = []
    reduce = Game.__reduce__
    monkeypatch.setattr(Game, "__reduce__", lambda game: threads.append(threading.current_thread()) or reduce(game))
    with closing(BotPool(1)) as pool:
        pool.seat({0: (Seat(bundled("modern"), BOT_HANDLING).new_game(seed=1, in_match=True), Bot(1))})
        assert threads == [threading.current_thread()]
