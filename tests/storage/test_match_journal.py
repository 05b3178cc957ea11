from pathlib import Path

import pytest

from blockgame.engine.versus.match import Match
from blockgame.play.verify import rerun_match
from blockgame.play.versus.lineup import Bot, Lineup
from blockgame.storage import StorageError
from blockgame.storage.journal import Journal
from blockgame.storage.replay import Replay
from blockgame.storage.replay_file import load_replay
from tests.helpers import bundled

PATH = Path("match.replay")


@pytest.fixture(scope="module")
def moments():
    """The replay of one match at every third second."""
    rules = bundled("modern duel")
    match = Match(Lineup((Bot(3), Bot(0)), rules, rules, 1).seats(), 1, 1)
    bots = [Bot(3).in_this_process(player) for player in match.round.players]
    replays = []
    for _ in range(4):
        for _ in range(180):
            for bot in bots:
                bot.act()
            match.tick()
        replays.append(Replay.of_match(match).with_round_under_way(match.round.frame, match.round.players))
    return replays


def journal_of(replays):
    journal = Journal(PATH)
    for replay in replays:
        journal.catch_up(replay)
    return journal


def test_a_journal_opens_as_the_match_so_far(moments):
    journal_of(moments)
    assert load_replay(PATH) == moments[-1]
    assert rerun_match(load_replay(PATH))[1] == []


def test_a_line_that_was_half_written_is_left_out(moments):
    journal_of(moments)
    PATH.write_bytes(PATH.read_bytes()[:-9])
    assert load_replay(PATH) == moments[-2]


def test_a_round_that_is_followed_again_from_its_start_is_written_once(moments):
    journal = journal_of([moments[2], moments[0], moments[1]])
    assert load_replay(PATH) == moments[2]
    journal.catch_up(moments[3])
    assert load_replay(PATH) == moments[3]


def test_what_could_not_be_written_goes_with_the_next_line(moments):
    journal = journal_of(moments[:1])
    PATH.rename("aside")
    PATH.mkdir()
    with pytest.raises(StorageError, match="not saved"):
        journal.catch_up(moments[1])
    PATH.rmdir()
    Path("aside").rename(PATH)
    journal.catch_up(moments[2])
    assert load_replay(PATH) == moments[2]


@pytest.mark.parametrize("line", [b"nonsense", b"[0, 7]", b"[[], {}]", b'[0, {"inputs": ["1+left"]}]', b"3"])
def test_a_damaged_journal_is_called_damaged(moments, line):
    journal_of(moments)
    PATH.write_bytes(PATH.read_bytes() + line + b"\n")
    with pytest.raises(StorageError, match="damaged"):
        load_replay(PATH)
