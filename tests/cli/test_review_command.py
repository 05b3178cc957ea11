import json

import pytest

from benchmarks.planting import bot_game
from blockgame.cli import main
from blockgame.storage.challenge import write_line
from blockgame.storage.replay import Replay
from blockgame.storage.replay_file import save_replay
from tests.helpers import bundled


@pytest.fixture(scope="module")
def planted():
    return bot_game(bundled("modern sprint"), 3, 1, pieces=14, mistakes=1)


def test_a_replay_and_its_challenge_give_the_same_json(planted, tmp_path, capsys):
    replay, numbers = planted
    outputs = []
    for given in (save_replay(replay, tmp_path), write_line(replay)):
        assert main(["review", str(given), "--json"]) == 0
        outputs.append(json.loads(capsys.readouterr().out))
    report = outputs[0]
    assert outputs[1] == report
    assert 0 < report["accuracy"] < 100
    [mistake] = report["mistakes"]
    assert [mistake["piece"]] == numbers
    assert len(mistake["cells"]) == 4
    assert mistake["cells"] != mistake["played"]


def test_the_text_draws_both_placements(planted, tmp_path, capsys):
    replay, [number] = planted
    assert main(["review", str(save_replay(replay, tmp_path))]) == 0
    text = capsys.readouterr().out
    assert text.startswith(f"Piece {number}, at 0:")
    assert text.count("@") == 8
    assert "with 1 mistake in 14 pieces. Judged for speed." in text


def test_any_seat_and_round_of_a_match(tmp_path, capsys):
    path = str(tmp_path / "duel.replay")
    match = ["versus", "modern", "duel", "--set", "board.height=6", "--bots", "1", "3", "--rounds", "2", "--seed", "1"]
    assert main([*match, "--replay", path]) == 0
    capsys.readouterr()
    reports = []
    for place in ([], ["--seat", "2"], ["--seat", "2", "--round", "2"]):
        assert main(["review", path, "--json", *place]) == 0
        reports.append(capsys.readouterr().out)
    assert len(set(reports)) == 3
    assert {json.loads(report)["aim"] for report in reports} == {"attack"}
    assert main(["review", path, "--round", "3"]) == 1
    assert "--round 3: this replay has only 2 rounds" in capsys.readouterr().err


def test_a_damaged_replay_is_refused(planted, tmp_path, capsys):
    replay, _ = planted
    altered = save_replay(Replay.alone(replay.seats[0], replay.seed + 1, replay.rounds[0].seats[0]), tmp_path)
    cut = tmp_path / "cut.replay"
    cut.write_bytes(altered.read_bytes()[:-40])
    for path in (altered, cut):
        assert main(["review", str(path), "--json"]) == 1
        printed = capsys.readouterr()
        assert not printed.out
        assert str(path) in printed.err
        assert "damaged" in printed.err
