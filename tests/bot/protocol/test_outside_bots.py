import json
import subprocess
import sys
from pathlib import Path

import pytest

from blockgame import Game
from blockgame.bot.protocol import front_end, runner
from blockgame.cli import main
from blockgame.play.verify import rerun_match
from blockgame.play.versus.lineup import Lineup, OutsideBot, Person
from blockgame.play.versus.session import MatchSession
from tests.bot.protocol.mocks import all_have_ended, command, heard, mock, wait_for
from tests.helpers import bundled

with_process_groups = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups")


def run(capsys, *words):
    status = main([*words, "--json", "--think", "0"])
    out, err = capsys.readouterr()
    return status, json.loads(out), err


def alone(capsys, engine, *words):
    return run(capsys, "bot", "modern", "--engine", engine, "--pieces", "25", *words)


def of_type(kind):
    return [message for message in heard() if message["type"] == kind]


def test_our_bot_plays_the_same_game_through_the_protocol(capsys):
    engine = command(sys.executable, "-m", "blockgame", "engine", "--strength", "4")
    _, outside, _ = run(capsys, "bot", "modern", "--pieces", "40", "--engine", engine, "--replay", "game.replay")
    _, inside, _ = run(capsys, "bot", "modern", "--pieces", "40", "--strength", "4", "--pace", "2")
    assert outside == inside
    assert outside["attack"] > 10
    assert main(["replay", "game.replay", "--verify"]) == 0


@pytest.mark.parametrize("manner", ["plain", "cold-clear", "misamino", "second-best"])
def test_bots_play_whatever_their_habits(capsys, manner):
    status, result, _ = alone(capsys, mock(manner))
    assert status == 0
    assert result["pieces"] == 25
    assert result["lines"] >= 3
    assert len(of_type("start")) == 1
    assert all_have_ended()


def test_the_spin_is_ours_to_judge(capsys):
    alone(capsys, mock("misamino"))
    assert {play["move"]["spin"] for play in of_type("play")} == {"none"}


def test_a_bot_is_told_what_a_player_sees(capsys):
    alone(capsys, mock("plain"), "--set", "queue.previews=2")
    game = Game(bundled("modern"))
    seen = [game.active.piece.name, *(piece.name for piece in game.previews[:2])]
    (start,) = of_type("start")
    assert start["queue"] == seen
    assert start["randomizer"] == {"type": "seven_bag", "bag_state": sorted(set("IJLOSTZ") - set(seen))}
    assert len(of_type("new_piece")) == len(of_type("play")) - 1


def test_garbage_brings_a_fresh_start(capsys):
    status, result, _ = run(capsys, "versus", "modern", "--bots", "4", "--engine", mock("misamino"), "--rounds", "1")
    _, restart, *_ = of_type("start")
    assert status == 0
    assert result["wins"] == [1, 0]
    assert restart["board"][0].count("G") == 9


@pytest.mark.parametrize(
    ("manner", "reason"),
    [
        ("dying", 'It ended, with exit status 1. It last wrote "out of \ufffd[31m[bold]memory".'),
        ("refusing", 'It refused to play: "unsupported_rules".'),
        ("babbling", 'It wrote what the protocol does not allow: "hello \ufffd[2J{there}".'),
        ("nesting", 'It wrote what the protocol does not allow: "[[[['),
        ("misspelling", r'It wrote what the protocol does not allow: "{\"location\": {\"type\": \"Q\"}}".'),
        ("endless-line", 'It wrote a line that is too long: "xxxx'),
        ("flooding-stdout", "It flooded its output"),
        ("flooding-stderr", 'It flooded its output: "thinking thinking'),
    ],
)
def test_a_bot_that_misbehaves_loses_its_seat(capsys, manner, reason):
    status, result, err = alone(capsys, mock(manner))
    assert status == 1
    assert result["ending"] == "forfeit"
    assert f'mock_bot.py" loses its seat. {reason}' in err
    assert all_have_ended()


def test_the_cause_of_a_crash_is_quoted_with_the_lines_after_it(capsys):
    _, _, err = alone(capsys, mock("panicking"))
    assert 'wrote "loading", "loading", "panicked at queue.rs:", "the queue is empty", "note: see a backtrace".' in err


@with_process_groups
@pytest.mark.parametrize("original", [None, "/opt/mine"])
def test_a_bot_gets_none_of_the_downloads_libraries(capsys, monkeypatch, original):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", "/download/_internal")
    if original:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", original)
    alone(capsys, mock("plain"))
    assert Path("libraries").read_text(encoding="utf-8") == f"{original}\n"


@pytest.mark.parametrize("manner", ["slow", "deaf"])
def test_a_bot_that_does_not_answer_loses_its_seat(capsys, monkeypatch, manner):
    monkeypatch.setattr(front_end, "ANSWER_SECONDS", 0.1)
    _, _, err = alone(capsys, mock(manner))
    assert 'loses its seat. It sent no "suggestion" in 0.1 s.' in err
    assert all_have_ended()


@pytest.mark.parametrize(("manner", "reason"), [("floating", "Its move cannot be reached"), ("resigning", "no move")])
def test_a_bot_without_a_move_loses_only_the_round(capsys, monkeypatch, manner, reason):
    monkeypatch.setattr(front_end, "FIRST_MOVE_SECONDS", 0.1)
    _, result, err = run(capsys, "versus", "modern", "--bots", "1", "--engine", mock(manner))
    assert result["wins"] == [2, 0]
    assert result["pieces"][1] == 0
    assert err.count(reason) == 2


def test_a_missing_program_loses_every_round_and_no_shell_reads_its_command(capsys):
    status, result, err = run(capsys, "versus", "modern", "--bots", "1", "--engine", "./absent > written")
    assert status == 1
    assert result["wins"] == [2, 0]
    assert err.count('"./absent" could not be started') == 1
    assert not Path("written").exists()


def test_outside_bots_can_play_each_other_and_the_replay_holds_no_command(capsys):
    engines = ["--engine", mock("plain"), "--engine", mock("dying")]
    _, result, _ = run(capsys, "versus", "modern", "--bots", *engines, "--replay", "match.replay")
    assert result["wins"] == [2, 0]
    assert main(["replay", "match.replay", "--verify"]) == 0
    assert sys.executable.encode() not in Path("match.replay").read_bytes()


@with_process_groups
def test_a_bot_that_will_not_quit_is_ended_with_its_child(capsys):
    alone(capsys, mock("parent"))
    assert all_have_ended()


@with_process_groups
def test_a_bot_ends_when_the_game_is_killed_even_where_the_game_has_no_python_to_run():
    code = "import sys; from blockgame.cli import main; sys.executable = 'false'; main()"
    game = subprocess.Popen([sys.executable, "-c", code, "bot", "modern", "--engine", mock("parent")])
    has_begun = wait_for(Path("heard").exists)
    game.kill()
    game.wait()
    assert has_begun
    assert all_have_ended()


@pytest.mark.parametrize(
    ("stack", "reason"),
    [
        ("blobs", "colour games"),
        ("modern pentomino", "seven tetrominoes"),
        ("modern --set board.width=12", "10 columns"),
        ("nes", "hold"),
        ("modern --set queue.previews=0", "at least one preview"),
        ("squares", "kinds of cell"),
        ("modern --set board.fade_after=0", "no longer see"),
    ],
)
@pytest.mark.parametrize("words", [["bot"], ["versus", "--bots", "1", "--json"], ["versus"]], ids=" ".join)
def test_rules_that_do_not_fit_are_refused_before_anything_starts(capsys, words, stack, reason):
    assert main([*words, "--engine", mock("plain"), *stack.split()]) == 1
    assert reason in capsys.readouterr().err
    assert not Path("pids").exists()


@pytest.mark.parametrize(("engine", "reason"), [("", "names no program"), ('"open', "not closed")])
def test_a_command_that_is_none_is_refused(capsys, engine, reason):
    assert main(["bot", "modern", "--engine", engine]) == 1
    assert reason in capsys.readouterr().err


class RealTimeMatch:
    def __init__(self, manner):
        rules = bundled("modern")
        lineup = Lineup((Person(), OutsideBot(mock(manner), think_ms=0)), rules, rules, 1)
        self.session = MatchSession(lineup, 1)
        self.now = 0

    def run_until(self, is_done):
        def step():
            self.now += 0.05
            self.session.advance(self.now)
            return is_done()

        return wait_for(step)


def test_frames_go_on_while_a_bot_thinks_and_leaving_ends_it(monkeypatch):
    monkeypatch.setattr(front_end, "ANSWER_SECONDS", 60)
    match = RealTimeMatch("slow")
    assert match.run_until(lambda: match.session.match.round.frame > 60)
    assert match.session.notices == []
    match.session.close()
    assert all_have_ended()


@pytest.mark.parametrize("is_paused", [True, False], ids=["paused", "left waiting"])
def test_a_bot_that_will_not_be_asked_soon_is_stopped_and_later_starts_afresh(monkeypatch, is_paused):
    monkeypatch.setattr(runner, "IDLE_SECONDS", 600 if is_paused else 0.05)
    match = RealTimeMatch("plain")
    game = match.session.match.round.games[1]
    assert match.run_until(lambda: game.placed >= 1)
    if is_paused:
        match.session.pause()
    assert wait_for(lambda: heard()[-1]["type"] == "stop")
    assert match.run_until(lambda: game.placed >= 4)
    match.session.close()
    match.session.pause()
    kinds = [message["type"] for message in heard()]
    assert kinds[kinds.index("stop") + 1] == "start"
    assert match.session.notices == []


def test_a_bot_that_dies_in_real_time_forfeits():
    match = RealTimeMatch("dying")
    assert match.run_until(lambda: match.session.finished)
    (notice,) = match.session.notices
    assert "loses its seat" in notice
    assert match.session.match.wins == (1, 0)
    assert rerun_match(match.session.replay)[1] == []


def test_a_bot_plays_on_when_garbage_rises_under_its_piece():
    match = RealTimeMatch("plain")
    game = match.session.match.round.games[1]
    game.receive(2)
    assert match.run_until(lambda: game.frame >= 22)
    game.let_garbage_enter()
    assert match.run_until(lambda: game.placed >= 4)
    match.session.close()
    assert match.session.notices == []
    assert len(of_type("start")) >= 2
