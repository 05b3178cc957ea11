import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import blockgame
from blockgame.cli import main
from blockgame.cli.running import MAX_LINE_BYTES
from tests.helpers import BUNDLED, DOT, bundled, write


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*argv, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main([str(word) for word in argv])
        except SystemExit as stop:
            status = stop.code
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.mark.parametrize("command", ["check", "show", "export", "sim", "bot", "play"])
def test_every_command_reports_all_problems_and_exits_1(run, command):
    status, text = run(command, write("bad.toml", f"[board]\nwidht = 1\nheight = 0{DOT}"))
    assert status == 1
    assert text.count("bad.toml:2:1: error") == 1
    assert text.count("bad.toml:3:1: error") == 1


@pytest.mark.parametrize("argv", [["nope"], ["play"], ["show", "nes", "--wat"], ["bot", "nes", "--pieces", "0"]])
def test_wrong_usage_exits_2(run, argv):
    assert run(*argv)[0] == 2


def test_version_and_help(run):
    status, text = run("--version")
    assert status == 0
    assert text == "blockgame 1.0.0\n"
    assert "play at once" in run("--help")[1]


def test_a_level_above_the_highest(run):
    status, text = run("play", "modern", "--level", 16)
    assert status == 1
    assert text == "blockgame: --level 16 is above this ruleset's highest level, 15 (levels.max)\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_no_display_is_one_sentence():
    env = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "ARCADE_HEADLESS")}
    done = subprocess.run([sys.executable, "-m", "blockgame"], env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert done.stderr[:11] == "blockgame: "


def test_list_shows_own_and_broken_files(run, home):
    write(home / "rulesets/broken.toml", "[board")
    status, text = run("list")
    assert status == 0
    assert "broken.toml:1" in text
    assert str(home / "rulesets") in text
    assert all(f"  {name} " in text for name in BUNDLED)


def test_sim_answers_every_line(run):
    lines = [{"id": 1.5, "piece": "O", "do": ["left 9", "place"], "note": 1}, {"id": "b", "do": ["lfet"]}, []]
    status, text = run("sim", "textbook", "--set", "board.width=4", stdin="\n".join([*map(json.dumps, lines), "{"]))
    good, bad, *worse = map(json.loads, text.splitlines())
    assert status == 1
    assert good["id"] == 1.5
    assert good["board"] == ["##..", "##.."]
    assert good["placed"] == 1
    assert bad == {"id": "b", "error": 'do[0]: "lfet" is not a step; did you mean "left"?'}
    assert [sorted(answer) for answer in worse] == [["error", "id"]] * 2


@pytest.mark.parametrize(
    "scenario",
    [
        {"piece": "Q"},
        {"board": ["##"]},
        {"level": 99},
        {"seed": "x"},
        {"do": ["wait 99999999999"]},
        {"do": ["press down"]},
        {"piece": "O", "cells": [[0, 0]]},
        {"piece": "O", "cells": [[0, 0], [0, 1], [1, 0], [1, 1]], "board": ["#........."]},
    ],
)
def test_sim_refuses_what_makes_no_sense(run, scenario):
    status, text = run("sim", "modern", stdin=json.dumps(scenario))
    assert status == 1
    assert sorted(json.loads(text)) == ["error", "id"]


def test_sim_refuses_a_line_past_the_limit_and_goes_on(run):
    longest = '{"id": 1}'.ljust(MAX_LINE_BYTES)
    status, text = run("sim", "modern", stdin=f'{longest}\n{longest * 3}\n{{"id": 3}}')
    first, second, third = map(json.loads, text.splitlines())
    assert status == 1
    assert first["id"] == 1
    assert second == {"id": None, "error": "line 2 is longer than the limit of 2 MiB"}
    assert third["id"] == 3


@pytest.mark.parametrize("identifier", ["1e999", "-1e999", "NaN", "[Infinity]", '{"a": 1e400}', "9" * 5000], ids=len)
def test_sim_answers_in_valid_json_whatever_the_id(run, identifier):
    _, text = run("sim", "modern", stdin=f'{{"id": {identifier}}}')
    answer = json.loads(text, parse_constant=pytest.fail)
    assert answer["id"] is None
    assert "error" in answer


@pytest.mark.parametrize("command", [["list"], ["export", "mine"], ["show", "mine"]])
@pytest.mark.parametrize("name", ["👩\u200d🚀", "می\u200cخواهم", "🏴\U000e0067\U000e007f", "ก\u200bข", "方\u3000块"])
def test_a_name_is_printed_as_it_is_spelt(run, home, command, name):
    write(home / "rulesets/mine.toml", f'name = "{name}"\ndescription = "{name}"{DOT}')
    _, text = run(*command)
    assert name in text
    assert "\ufffd" not in text


def test_list_names_an_extra_ending(run, home):
    write(home / "rulesets/mine.toml.txt", DOT)
    _, text = run("list")
    assert 'extra ending ".txt"' in text


def test_a_failed_test_shows_both_boards(run):
    test = '[[tests]]\nname = "drop"\ndo = "place"\nexpect = { board = "..#.", lines = 0 }'
    status, text = run("check", write("t.toml", f"board.width = 4{DOT}{test}"))
    assert status == 1
    assert 't.toml:7:12: error: tests[0].expect.board: "drop" failed' in text
    assert "expected   actual\n        ..#.       .#..  <" in text


def test_warnings_do_not_fail_a_check(run):
    status, text = run("check", write("w.toml", 'pieces.A.shape = "#.#"'), "nes")
    assert status == 0
    assert text.splitlines()[-2:] == ["w.toml: ok, 1 warning", "nes: ok, 1 test passed"]


def test_show(run):
    text = run("show", "modern")[1]
    for part in ("4 states, 2 looks", "state 2 lies 1 down from state 0", "columns 0-3", "kicks srs-i", "▇"):
        assert part in text
    shown = json.loads(run("show", "nes", "--json")[1])
    assert shown["pieces"]["S"]["looks"] == 2
    assert shown["gravity"][-1] == {"level": 29, "rows_per_frame": 1}


@pytest.mark.parametrize("command", ["check", "show", "bot", "export", "list"])
def test_text_from_a_ruleset_stays_text(run, home, command):
    name = r"[bold]\u001b[2J\u202e:smile:"
    path = write(home / "rulesets/x.toml", f'name = "{name}"\ndescription = "{name}"\npieces."{name}".shape = "#.#"')
    status, text = run(command) if command == "list" else run(command, path)
    assert status == 0
    assert "\x1b" not in text
    assert "\u202e" not in text
    assert "[bold]" in text
    assert ":smile:" in text


@pytest.mark.parametrize(("cells", "count"), list(enumerate([1, 1, 2, 7, 18, 60, 196], 1)))
def test_new_polyominoes(run, cells, count):
    assert run("new", "set.toml", "--polyominoes", cells)[0] == 0
    assert len(blockgame.load("set.toml").pieces) == count
    status, text = run("check", "set.toml")
    assert status == 0
    assert text == "set.toml: ok\n"


@pytest.mark.parametrize(("cells", "count"), list(enumerate([1, 1, 2, 5, 12, 35, 108], 1)))
def test_new_free_polyominoes(run, cells, count):
    assert run("new", "set.toml", "--polyominoes", cells, "--free")[0] == 0
    assert len(blockgame.load("set.toml").pieces) == count


def test_a_sample_of_polyominoes_follows_its_seed(run):
    def sample(name, seed):
        run("new", name, "--polyominoes", 6, "--free", "--sample", 5, "--seed", seed)
        return {piece.states[0] for piece in blockgame.load(name).pieces}

    assert sample("a.toml", 1) == sample("b.toml", 1) != sample("c.toml", 2)
    assert len(sample("d.toml", 3)) == 5


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--free", "like --polyominoes 5"),
        ("--sample 3", "like --polyominoes 5"),
        ("--polyominoes 5 --seed 1", "add --sample"),
        ("--polyominoes 5 --free --sample 13", "more than the 12 such pieces of 5 cells"),
    ],
)
def test_a_sample_that_cannot_be_taken_writes_nothing(run, flags, advice):
    status, text = run("new", "set.toml", *flags.split())
    assert status == 1
    assert advice in text
    assert not Path("set.toml").exists()


def test_new_plays_names_its_schema_and_never_overwrites(run):
    assert run("new", "mine.toml")[0] == 0
    status, text = run("check", "mine.toml")
    assert status == 0
    assert text == "mine.toml: ok\n"
    written = Path("mine.toml").read_text(encoding="utf-8")
    assert Path(written.split()[1]).read_text(encoding="utf-8") == run("schema")[1]
    assert run("new", "mine.toml", "--from", "nes")[0] == 1
    assert Path("mine.toml").read_text(encoding="utf-8") == written


@pytest.mark.parametrize("parent", ["nes", "tiny", "sprint"])
def test_new_from(run, parent):
    assert run("new", "a/one.toml", "--from", parent)[0] == 0
    assert run("new", "b/two.toml", "--from", "a/one.toml")[0] == 0
    assert blockgame.load("b/two.toml") == bundled(parent)


def test_bot(run):
    result = json.loads(run("bot", "modern", "--pieces", 30, "--json", "tiny")[1])
    assert result["pieces"] == 30
    assert result["over"] is False
    assert sorted(result["placed"]) == ["C", "I2", "I3", "O1"]


@pytest.mark.parametrize("argv", [["check", "modern", "--x\x1b[31m"], ["export", "nes", "--s=\x1b[31m"]])
def test_wrong_usage_cannot_send_an_escape_to_the_terminal(argv, capsys):
    with pytest.raises(SystemExit):
        main(argv)
    assert "\x1b[31m" not in capsys.readouterr().err


def test_a_bad_queue_for_practice_is_refused_before_a_window_opens(run):
    status, printed = run("practice", "modern", "--queue", "T,[SZ")
    assert status == 1
    assert "--queue: Character 3" in printed
